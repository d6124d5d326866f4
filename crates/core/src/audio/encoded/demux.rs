//! Takes a file apart into its packets.

use std::io::Read;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadBytes, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::in_place::InPlace;
use super::loop_points::LoopPoints;
use super::wav::Wav;
use super::{Encoded, Entry, Fault, Stream, decoder, explain, foreign, is_end_of_file, mp3, ogg};
use crate::audio::sound::check_rate;
use crate::limits::{FILE_BYTES, MUSIC_SAMPLES, SOUND_PACKETS, SOUND_STREAMS};

/// A smaller jump in the timestamps, in samples, is an encoder's rounding.
const SMALLEST_GAP: i64 = 4096;

type Container<'a> = Box<dyn FormatReader + 'a>;

/// The packets, and why samples are missing, if some are.
pub(super) fn read(file: Vec<u8>) -> Result<(Encoded, Option<String>), Fault> {
    FILE_BYTES.check(file.len() as u64).map_err(Fault::in_header)?;
    let start = mp3::after_tags(&file, 0);
    foreign::check_signature(&file[start..])?;
    let loss = ogg::is_cut_short(&file[start..]).then(|| "it is cut short".to_owned());
    let wav = Wav::parse(&file, start)?;

    let file = InPlace::new(file);
    let mut demuxer = Demuxer { file: &file, encoded: Encoded::default(), loss };
    match wav {
        Some(wav) => demuxer.read_wav(wav)?,
        None => demuxer.read_streams(start)?,
    }
    let Demuxer { mut encoded, loss, .. } = demuxer;
    encoded.bytes = file.take(encoded.entry_before(encoded.packet_count()).bytes_end as usize);
    encoded.packets.shrink_to_fit();
    Ok((encoded, loss))
}

struct Demuxer<'a> {
    file: &'a InPlace,
    encoded: Encoded,
    loss: Option<String>,
}

/// What comes after a stream.
enum Sequel {
    Nothing,
    /// The container has begun another.
    Chained,
    /// An MP3's header counts no more frames, but another file may have been joined to it.
    Unknown,
}

impl Demuxer<'_> {
    fn read_wav(&mut self, wav: Wav) -> Result<(), Fault> {
        let samples = self.file.reader(wav.data_start);
        self.read_stream(&mut open(wav.mended(samples))?)?;
        self.encoded.length = wav.without_padding(self.encoded.length);
        self.encoded.loop_points = wav.loop_points;
        self.loss = wav.loss;
        Ok(())
    }

    fn read_streams(&mut self, mut start: usize) -> Result<(), Fault> {
        let file = self.file;
        let mut container = open(file.reader(start))?;
        let tags = container.metadata().current().map(|revision| revision.media.tags.clone());
        loop {
            match self.read_stream(&mut container)? {
                Sequel::Nothing => break,
                Sequel::Chained => {}
                Sequel::Unknown => {
                    let end = start + container.into_inner().pos() as usize;
                    let Some(next) = mp3::joined_file(&file.bytes(), end) else { break };
                    let Ok(joined) = open(file.reader(next)) else { break };
                    (start, container) = (next, joined);
                }
            }
        }
        self.encoded.loop_points = LoopPoints::from_tags(&tags.unwrap_or_default(), self.encoded.sample_rate);
        Ok(())
    }

    fn read_stream(&mut self, container: &mut Container<'_>) -> Result<Sequel, Fault> {
        let track = container.default_track(TrackType::Audio).cloned();
        let Some(track @ Track { codec_params: Some(CodecParameters::Audio(codec)), .. }) = &track else {
            return Err(unreadable("it has no sound track"));
        };
        self.begin_stream(codec)?;
        let mut mp3 = (codec.codec == CODEC_ID_MP3).then(|| mp3::Frames::new(track, self.encoded.sample_rate));
        let first_sample = self.encoded.length;
        let mut due = None;
        let sequel = loop {
            let mut packet = match container.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => break Sequel::Nothing,
                Err(Failure::ResetRequired) => break Sequel::Chained,
                Err(failure) if is_end_of_file(&failure) => break Sequel::Nothing,
                Err(failure) => return Err(self.fault(explain(&failure))),
            };
            if let Some(frames) = &mut mp3 {
                frames.count(&mut packet);
            }
            if due.is_some_and(|due| packet.pts.saturating_delta(due).get() >= SMALLEST_GAP) {
                self.loss = Some(format!("a damaged part near {} is left out", self.fault(String::new()).place));
            }
            due = Some(packet.pts.saturating_add(packet.block_dur()));
            self.keep(&packet).map_err(|cause| self.fault(cause))?;
            if mp3.as_ref().is_some_and(mp3::Frames::are_all_counted) {
                break Sequel::Unknown;
            }
        };
        let found = (self.encoded.length - first_sample) as u64;
        if let Some(promised) = track.num_frames.filter(|&promised| promised > found) {
            self.loss = Some(format!("it is cut short of {promised} samples"));
        }
        Ok(sequel)
    }

    fn begin_stream(&mut self, codec: &AudioCodecParameters) -> Result<(), Fault> {
        foreign::check_codec(codec.codec)?;
        let rate = codec.sample_rate.unwrap_or(0);
        check_rate(rate).map_err(Fault::in_header)?;
        let first_rate = self.encoded.sample_rate;
        if !self.encoded.streams.is_empty() && rate != first_rate {
            return Err(self.fault(format!("a stream at {rate} Hz follows one at {first_rate} Hz; save them as one")));
        }
        let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
        if !(1..=2).contains(&channels) {
            return Err(Fault::in_header(format!("it has {channels} channels; save it as mono or stereo")));
        }
        // Music must be refused when it loads, and not be silent when it plays.
        decoder::for_codec(codec).map_err(|failure| unreadable(&explain(&failure)))?;
        self.encoded.sample_rate = rate;
        let first_packet = self.encoded.packet_count();
        self.encoded.streams.push(Stream { codec: codec.clone(), first_packet, open: decoder::for_codec });
        SOUND_STREAMS.check(self.encoded.streams.len() as u64).map_err(|cause| self.fault(cause))
    }

    fn keep(&mut self, packet: &Packet) -> Result<(), String> {
        if packet.block_dur().is_zero() {
            return Ok(());
        }
        let before = self.encoded.entry_before(self.encoded.packet_count());
        let length = u64::from(before.samples_end).saturating_add(packet.dur.get());
        MUSIC_SAMPLES.check(length)?;
        SOUND_PACKETS.check(self.encoded.packet_count() as u64 + 1)?;
        self.file.write(before.bytes_end as usize, &packet.data);
        self.encoded.length = length as usize;
        self.encoded.packets.push(Entry {
            bytes_end: before.bytes_end + packet.data.len() as u32,
            samples_end: length as u32,
            delay: packet.trim_start.get().try_into().unwrap_or(u16::MAX),
        });
        Ok(())
    }

    /// A fault where the packets so far end.
    fn fault(&self, cause: String) -> Fault {
        self.encoded.fault_at(self.encoded.length, cause)
    }
}

/// The source cannot seek, which also keeps symphonia from guessing an MP3's length and cutting it off there.
fn open<'a>(source: impl Read + Send + Sync + 'a) -> Result<Container<'a>, Fault> {
    let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(source)), Default::default());
    let probe = symphonia::default::get_probe();
    let container = probe.probe(&Default::default(), stream, Default::default(), Default::default());
    container.map_err(|failure| unreadable(&explain(&failure)))
}

fn unreadable(why: &str) -> Fault {
    Fault::in_header(format!("it is not a WAV, OGG Vorbis, FLAC or MP3 file, or it is damaged: {why}"))
}
