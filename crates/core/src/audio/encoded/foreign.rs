//! Formats that are not read, so that an error can name them.

use symphonia::core::codecs::audio::AudioCodecId;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_OPUS};

use super::Fault;

/// The offset of a signature, its bytes, and the format.
const SIGNATURES: &[(usize, &[u8], &str)] = &[
    (8, b"AIF", "AIFF"),
    (4, b"ftyp", "MP4 or M4A (AAC, ALAC)"),
    (0, b"\xFF\xF1", "AAC"),
    (0, b"\xFF\xF9", "AAC"),
    (0, b"\x0B\x77", "AC-3"),
    (0, b"\x30\x26\xB2\x75", "WMA"),
    (0, b"\x1A\x45\xDF\xA3", "WebM or Matroska"),
    (0, b"caff", "CAF"),
    (0, b".snd", "Sun AU"),
    (0, b"RF64", "RF64, a WAV with 64-bit sizes"),
    (0, b"riff", "Wave64"),
    (0, b"RIFX", "RIFX, a big-endian WAV"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (0, b"#!AMR", "AMR"),
    (0, b"qoaf", "QOA"),
    (0, b"FSB", "an FMOD bank"),
    (0, b"BKHD", "a Wwise bank"),
    (0, b"MThd", "MIDI"),
    (0, b"Extended Module:", "an XM tracker module"),
    (0, b"IMPM", "an IT tracker module"),
    (44, b"SCRM", "an S3M tracker module"),
    (1080, b"M.K.", "a MOD tracker module"),
];

pub(super) fn check_signature(file: &[u8]) -> Result<(), Fault> {
    let has = |offset: usize, signature: &[u8]| file.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    if has(0, b"version https://git-lfs") {
        return Err(Fault::in_header("it is a Git LFS pointer, not the sound itself; run `git lfs pull`"));
    }
    if has(0, b"OggS") && has(28, b"Speex") {
        return Err(refuse("Speex"));
    }
    if !cfg!(feature = "flac") && (has(0, b"fLaC") || has(28, b"\x7fFLAC")) {
        return Err(needs_feature("flac"));
    }
    if !cfg!(feature = "mp3") && matches!(file, [0xff, second, ..] if second & 0xe6 == 0xe2) {
        return Err(needs_feature("mp3"));
    }
    // Samples can spell anything.
    if has(0, b"RIFF") || has(0, b"OggS") || has(0, b"fLaC") {
        return Ok(());
    }
    match SIGNATURES.iter().find(|(offset, signature, _)| has(*offset, signature)) {
        Some((_, _, format)) => Err(refuse(format)),
        None => Ok(()),
    }
}

pub(super) fn check_codec(codec: AudioCodecId) -> Result<(), Fault> {
    match codec {
        CODEC_ID_OPUS => Err(refuse("Opus")),
        CODEC_ID_MP1 => Err(refuse("MP1")),
        CODEC_ID_MP2 => Err(refuse("MP2")),
        _ => Ok(()),
    }
}

/// For a WAV file with that format tag.
pub(super) fn refuse_wav(tag: u16) -> Fault {
    let codec = match tag {
        0x31 => "GSM 6.10",
        0x50 => "MP2",
        0x55 => "MP3",
        0x160..=0x163 => "WMA",
        0x165 | 0x166 => "XMA",
        0xFFFF => "Wwise Vorbis",
        _ => &format!("the codec {tag:#06x}"),
    };
    refuse(&format!("a WAV file that holds {codec}"))
}

fn refuse(format: &str) -> Fault {
    Fault::in_header(format!("it is {format}, which is not read; export it as OGG Vorbis, FLAC, MP3 or PCM WAV"))
}

fn needs_feature(feature: &str) -> Fault {
    Fault::in_header(format!("the game was built without truetick's feature `{feature}`"))
}
