//! Packets to samples, in any order.

use kira::Frame;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error as Failure;
use symphonia::core::packet::PacketRef;
use symphonia::core::units::{Duration, Timestamp};

use super::{Encoded, Fault, Stream, explain, unless_panicked};
use crate::audio::sample::frame;

/// For one file. A packet gives the same samples whichever was decoded before it.
#[derive(Default)]
pub(in crate::audio) struct Decoder {
    codec: Option<Codec>,
    interleaved: Vec<f32>,
}

struct Codec {
    inner: Box<dyn AudioDecoder>,
    stream: usize,
    next_packet: usize,
}

impl Decoder {
    /// Adds exactly the samples that the index gives `packet`. If it is damaged, they are silent.
    pub(in crate::audio) fn append(
        &mut self,
        file: &Encoded,
        packet: usize,
        frames: &mut Vec<Frame>,
    ) -> Result<(), Fault> {
        let samples = file.samples_of(packet);
        let count = samples.end.min(file.length).saturating_sub(samples.start);
        let end = frames.len() + count;
        let channels = match unless_panicked(|| self.decode(file, packet)) {
            Some(outcome) => outcome.map_err(|failure| explain(&failure)),
            None => Err("it is damaged".into()),
        };
        if let Ok(channels) = channels {
            let moments = self.interleaved.chunks_exact(channels).skip(file.packets[packet].delay.into()).take(count);
            frames.extend(moments.map(|moment| frame([moment[0], moment[channels - 1]])));
        }
        frames.resize(end, Frame::ZERO);
        channels.map(drop).map_err(|cause| file.fault_at(samples.start, cause))
    }

    /// Fills `interleaved`, and tells how many channels that has.
    fn decode(&mut self, file: &Encoded, packet: usize) -> Result<usize, Failure> {
        let stream = file.streams.partition_point(|stream| stream.first_packet <= packet) - 1;
        let Stream { codec: ref parameters, first_packet, open } = file.streams[stream];
        let codec = match &mut self.codec {
            Some(codec) if codec.stream == stream => codec,
            other => other.insert(Codec { inner: open(parameters)?, stream, next_packet: first_packet }),
        };
        if std::mem::replace(&mut codec.next_packet, packet + 1) != packet {
            codec.inner.reset();
            for earlier in packet.saturating_sub(pre_roll(parameters)).max(first_packet)..packet {
                // The first of them lack what they depend on in turn.
                let _ = codec.inner.decode_ref(&packet_ref(file, earlier));
            }
        }
        let block = codec.inner.decode_ref(&packet_ref(file, packet))?;
        block.copy_to_vec_interleaved(&mut self.interleaved);
        Ok(block.num_planes().max(1))
    }
}

/// It trims nothing, since the index does that.
pub(super) fn for_codec(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Failure> {
    symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default().gapless(false))
}

/// How many packets before it a packet can depend on.
fn pre_roll(codec: &AudioCodecParameters) -> usize {
    match codec.codec {
        CODEC_ID_VORBIS => 1,
        // A frame's data can start 511 bytes back, which at a low bit rate is many frames.
        CODEC_ID_MP3 => 32,
        _ => 0,
    }
}

fn packet_ref(file: &Encoded, packet: usize) -> PacketRef<'_> {
    let length = Duration::new(file.samples_of(packet).len() as u64);
    PacketRef::new(0, Timestamp::ZERO, length, file.bytes_of(packet))
}
