//! Files as programs write them.

use truetick::prelude::*;

use crate::build::{self, FLAC, IMA_ADPCM, MP3, MS_ADPCM, OGG, SONG, VBR_MP3, chunk, wav};
use crate::{amplitude, warnings};

fn load(name: &str, bytes: &[u8]) -> Result<Sound, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Assets::new(folder.path()).load(name)
}

/// Its samples and its warnings. As music it must be as long, and warn as often.
fn samples(bytes: &[u8]) -> (Vec<[f32; 2]>, Vec<String>) {
    let mut sound = None;
    let logged = warnings(|| sound = Some(load("file", bytes).unwrap()));
    let sound = sound.unwrap();
    let as_music = warnings(|| assert_eq!(Music::from_bytes(bytes).unwrap().length(), sound.length()));
    assert_eq!(as_music.len(), logged.len());
    (sound.samples().collect(), logged)
}

#[track_caller]
fn whole(bytes: &[u8]) -> Vec<[f32; 2]> {
    let (samples, logged) = samples(bytes);
    assert_eq!(logged, [""; 0]);
    samples
}

#[track_caller]
fn with_warning(bytes: &[u8], cause: &str) -> Vec<[f32; 2]> {
    let (samples, logged) = samples(bytes);
    assert!(matches!(&logged[..], [only] if only.contains("file: ") && only.contains(cause)), "{logged:?}");
    samples
}

/// 3,000 samples, and a file of them.
fn counting() -> (Vec<[f32; 2]>, Vec<u8>) {
    let data: Vec<u8> = (0..3000).flat_map(i16::to_le_bytes).collect();
    ((0..3000_i16).map(|index| [f32::from(index) / 32768.0; 2]).collect(), wav(1, 1, 8000, 16, &data))
}

#[test]
fn a_wav_of_any_depth_gives_its_samples() {
    let floats = [0.5_f32, -0.25].map(f32::to_le_bytes).concat();
    for (format, bits, data) in
        [(1, 8, &[192, 96][..]), (1, 16, &[0, 64, 0, 224]), (1, 24, &[0, 0, 64, 0, 0, 224]), (3, 32, &floats)]
    {
        let mono = load("hit.wav", &wav(format, 1, 8000, bits, data)).unwrap();
        assert_eq!((mono.name(), mono.length()), ("hit.wav", Time::from_secs(2) / 8000));
        assert_eq!(mono.samples().collect::<Vec<_>>(), [[0.5; 2], [-0.25; 2]]);
        let stereo = Sound::from_bytes(&wav(format, 2, 8000, bits, data)).unwrap();
        assert_eq!(stereo.samples().collect::<Vec<_>>(), [[0.5, -0.25]]);
    }
}

#[test]
fn every_format_gives_its_tones_with_no_padding() {
    for (name, bytes) in build::TONES {
        let sound = load(name, bytes).unwrap();
        assert_eq!((sound.sample_rate(), sound.length()), (32_000, Time::from_millis(500)), "{name}");
        for (side, hertz, expected) in [(0, 440.0, 0.5), (0, 660.0, 0.0), (1, 440.0, 0.0), (1, 660.0, 0.5)] {
            let found = amplitude(sound.samples().map(|sample| sample[side]), 32_000, hertz);
            assert!((found - expected).abs() < 0.03, "{name}: {found} at {hertz} Hz on side {side}");
        }
    }
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    let cases = [
        (vec![], "not a WAV, OGG Vorbis, FLAC or MP3"),
        (b"no sound here".to_vec(), "not a WAV, OGG Vorbis, FLAC or MP3"),
        (wav(1, 6, 8000, 16, &[0; 12]), "6 channels"),
        (wav(1, 1, 0, 16, &[0; 12]), "its header"),
        (wav(1, 1, 1_000_000, 16, &[0; 12]), "1000000 Hz"),
        (wav(1, 1, 8000, 16, &[])[..16].to_vec(), "no `fmt` chunk"),
        (wav(1, 1, 8000, 16, &[])[..36].to_vec(), "no `data` chunk"),
        (OGG[..1000].to_vec(), "ends too soon"),
        ([OGG, SONG].concat(), "0.500 s: a stream at 48000 Hz follows one at 32000 Hz"),
        (MP3.repeat(257), "257 streams joined in one file; the limit is 256"),
        (b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "git lfs pull"),
    ];
    for (bytes, cause) in cases {
        let error = load("bad.wav", &bytes).unwrap_err();
        let message = error.to_string();
        assert!(
            matches!(error, Error::BadFile { .. }) && message.contains("bad.wav") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn endless_samples_are_refused() {
    let error = Sound::from_mono(8000, std::iter::repeat(0.0)).unwrap_err();
    assert!(error.to_string().contains("the limit is 67108864"));
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_export() {
    let cases = [
        ("Opus", test_support::sounds::OPUS.to_vec()),
        ("MP2", [&[0xFF, 0xFD, 0x18, 0xC0][..], &[0; 140]].concat().repeat(8)),
        ("AIFF", b"FORM\0\0\0\x2EAIFFCOMM".to_vec()),
        ("M4A", b"\0\0\0\x1CftypM4A ".to_vec()),
        ("AAC", b"ID3\x04\0\0\0\0\0\x01\0\xFF\xF1\x50\x80".to_vec()),
        ("MIDI", b"MThd\0\0\0\x06".to_vec()),
        ("XM tracker module", b"Extended Module: song".to_vec()),
        ("WAV file that holds GSM", wav(0x31, 1, 8000, 0, &[0; 65])),
    ];
    for (format, bytes) in cases {
        for error in [load("odd.ogg", &bytes).unwrap_err(), Music::from_bytes(&bytes).unwrap_err()] {
            let message = error.to_string();
            assert!(message.contains(format) && message.contains("export it as OGG Vorbis"), "{message}");
        }
    }
}

#[test]
fn a_wav_whose_sizes_were_never_filled_in_or_are_a_little_off_loads_whole() {
    let (expected, file) = counting();
    for (riff, data) in [(u32::MAX, u32::MAX), (0x7FFF_F024, 0x7FFF_F000), (36, 0), (0, 0), (6032, 6000), (6044, 6000)]
    {
        let mut file = file.clone();
        file[4..8].copy_from_slice(&riff.to_le_bytes());
        file[40..44].copy_from_slice(&data.to_le_bytes());
        assert_eq!(whole(&file), expected, "{riff} and {data}");
    }
}

#[test]
fn a_wav_loads_whatever_its_other_chunks_are_and_wherever_they_lie() {
    let (expected, file) = counting();
    let (head, format, data) = (&file[..12], &file[12..36], &file[36..]);
    let long_format = chunk(b"fmt ", &[&format[8..], &[2, 0, 0, 0]].concat());
    let odd = chunk(b"note", b"odd");
    let layouts: [&[&[u8]]; 5] = [
        &[head, &long_format, data],
        &[head, format, &odd, &[0], data],
        &[head, format, &odd, data],
        &[head, data, format],
        &[head, format, data, &chunk(b"LIST", b"INFOjunk")],
    ];
    for (index, layout) in layouts.into_iter().enumerate() {
        assert_eq!(whole(&layout.concat()), expected, "{index}");
    }
    assert_eq!(whole(&[head, format, &chunk(b"data", b""), &odd].concat()).len(), 0);
}

#[test]
fn a_file_that_is_cut_short_gives_what_is_there_and_one_warning() {
    let (expected, file) = counting();
    assert_eq!(with_warning(&file[..file.len() - 2], "cut short by 2 bytes"), expected[..2999]);
    for (index, file) in [SONG, MP3, FLAC, MS_ADPCM, IMA_ADPCM].into_iter().enumerate() {
        let (all, part) = (whole(file), with_warning(&file[..file.len() * 3 / 4], "cut short"));
        assert!(all.starts_with(&part) && (all.len() / 3..all.len()).contains(&part.len()), "{index}: {}", part.len());
    }
}

#[test]
fn adpcm_that_ends_inside_its_first_block_gives_the_samples_that_it_has() {
    let data = MS_ADPCM.windows(4).position(|name| name == b"data").unwrap();
    // A stereo block starts with 14 bytes for two samples, and then has a byte for each.
    let file = [&MS_ADPCM[..data], &chunk(b"data", &MS_ADPCM[data + 8..][..114])].concat();
    assert_eq!(whole(&file), whole(MS_ADPCM)[..102]);
}

#[test]
fn an_ogg_with_a_damaged_page_loads_the_rest_and_warns() {
    let mut file = SONG.to_vec();
    file[SONG.len() / 3] ^= 1;
    assert!((48_000..72_000).contains(&with_warning(&file, "a damaged part near 0.").len()));
}

#[test]
fn an_ogg_with_no_last_page_marked_loads_whole() {
    let mut pages = build::pages(SONG);
    pages.last_mut().unwrap().flags &= !build::LAST_PAGE;
    let samples = whole(&build::ogg(&pages));
    assert!(samples.len() == 72_000 && samples == whole(SONG));
}

#[test]
fn an_mp3_with_a_varying_bit_rate_and_no_header_loads_to_its_end() {
    let samples = whole(VBR_MP3);
    // Its three seconds begin with noise and end in a tone. The encoder adds up to three frames.
    assert!((96_000..=96_000 + 3 * 1152).contains(&samples.len()), "{}", samples.len());
    let found = amplitude(samples[92_000..95_200].iter().map(|sample| sample[0]), 32_000, 440.0);
    assert!((found - 0.5).abs() < 0.03, "{found}");
}

#[test]
fn files_that_were_joined_play_one_after_another_with_no_gap() {
    let id3v1 = [&b"TAG"[..], &[0xFF; 125]].concat();
    for (file, between) in [(MP3, &[][..]), (MP3, &id3v1), (OGG, &[])] {
        assert!(whole(&[file, between, file, between].concat()) == whole(file).repeat(2), "{between:?}");
    }
}
