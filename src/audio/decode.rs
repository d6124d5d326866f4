//! Files to samples. This calls symphonia, as kira's own loader does, since that one cannot stop at a limit.

use std::io::{Cursor, ErrorKind};

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error as Failure;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::sound::{check_rate, frame};
use crate::limits::Limit;

/// A place in the file, and what is wrong there.
pub(crate) type Fault = (String, String);

/// The sample rate, and the samples.
pub(super) fn decode(bytes: &[u8], limit: &Limit) -> Result<(u32, Vec<Frame>), Fault> {
    // symphonia asserts on some damaged headers.
    std::panic::catch_unwind(|| read(without_tag(bytes), limit))
        .unwrap_or_else(|_| Err(("its samples".into(), "it is damaged".into())))
}

fn read(bytes: &[u8], limit: &Limit) -> Result<(u32, Vec<Frame>), Fault> {
    let header = |cause: String| ("its header".to_owned(), cause);
    let unknown = |why: String| header(format!("it is not a PCM WAV, OGG Vorbis or MP3 file, or it is damaged: {why}"));
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probed =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
    let mut file = probed.map_err(|failure| unknown(explain(&failure)))?;
    let track = file.default_track(TrackType::Audio).map(|track| (track.id, &track.codec_params));
    let Some((track, Some(CodecParameters::Audio(codec)))) = track else {
        return Err(unknown("it has no sound track".into()));
    };
    let rate = codec.sample_rate.unwrap_or(0);
    check_rate(rate).map_err(header)?;
    let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
    if !(1..=2).contains(&channels) {
        return Err(header(format!("it has {channels} channels; save it as mono or stereo")));
    }
    let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default());
    let mut decoder = decoder.map_err(|failure| unknown(explain(&failure)))?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    loop {
        let done = frames.len();
        let here = |cause: String| (format!("{:.3} s", done as f64 / f64::from(rate)), cause);
        let packet = match file.next_packet().map_err(|failure| here(explain(&failure)))? {
            Some(packet) if packet.track_id == track => packet,
            Some(_) => continue,
            None => return Ok((rate, frames)),
        };
        let block = decoder.decode(&packet).map_err(|failure| here(explain(&failure)))?;
        limit.check((done + block.frames()) as u64).map_err(here)?;
        block.copy_to_vec_interleaved(&mut samples);
        let moments = samples.chunks_exact(block.num_planes().max(1));
        frames.extend(moments.map(|moment| frame([moment[0], moment[moment.len() - 1]])));
    }
}

fn explain(failure: &Failure) -> String {
    match failure {
        Failure::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => "it ends too soon".into(),
        Failure::ResetRequired => "a second stream follows the first; save them as one".into(),
        other => other.to_string(),
    }
}

/// Skips an MP3's ID3v2 tag, whose cover picture could be taken for sound.
fn without_tag(bytes: &[u8]) -> &[u8] {
    let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = bytes else { return bytes };
    let size = [a, b, c, d].into_iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7F));
    rest.get(size..).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::ATTRIBUTES;

    #[test]
    fn decoding_stops_at_the_first_block_past_the_limit() {
        let (_, cause) = decode(include_bytes!("../../tests/sound/tones.ogg"), &ATTRIBUTES).unwrap_err();
        let count: u64 = cause.split(' ').next().unwrap().parse().unwrap();
        assert!(cause.ends_with("the limit is 256") && count < 4096, "{cause}");
    }
}
