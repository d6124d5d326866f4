//! scripts/test_sounds.py makes the OGG and the MP3.

use truetick::prelude::*;

use crate::amplitude;

const OGG: &[u8] = include_bytes!("tones.ogg");
const MP3: &[u8] = include_bytes!("tones.mp3");

/// `format` is 1 for integers and 3 for floats.
pub fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (size, block) = (data.len() as u32, channels * bits / 8);
    let short = |values: [u16; 2]| values.map(u16::to_le_bytes).concat();
    let long = |value: u32| value.to_le_bytes().to_vec();
    let fields = [long(16), short([format, channels]), long(rate), long(rate * u32::from(block)), short([block, bits])];
    [b"RIFF", &long(36 + size)[..], b"WAVEfmt ", &fields.concat(), b"data", &long(size), data].concat()
}

fn load(name: &str, bytes: &[u8]) -> Result<Sound, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Assets::new(folder.path()).load(name)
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
fn an_ogg_and_an_mp3_give_their_tones_with_no_padding() {
    for (name, bytes) in [("tones.ogg", OGG), ("tones.mp3", MP3)] {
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
    let whole = wav(1, 1, 8000, 16, &[0; 20_000]);
    let cases = [
        (vec![], "not a PCM WAV, OGG Vorbis or MP3"),
        (b"no sound here".to_vec(), "not a PCM WAV, OGG Vorbis or MP3"),
        (wav(1, 6, 8000, 16, &[0; 12]), "6 channels"),
        (wav(1, 1, 0, 16, &[0; 12]), "its header"),
        (wav(1, 1, 1_000_000, 16, &[0; 12]), "1000000 Hz"),
        (whole[..10_000].to_vec(), "ends too soon"),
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
fn damaged_files_load_or_give_an_error() {
    crate::caps::capped(|| {
        let (mut rng, mut refused) = (Rng::new(6), 0);
        for whole in [OGG, MP3, &wav(1, 2, 8000, 16, &[9; 400])] {
            for _ in 0..300 {
                let mut bytes = whole.to_vec();
                let reach = if rng.chance(0.5) { 64 } else { bytes.len() };
                (0..3).for_each(|_| bytes[rng.range(0..reach)] = rng.u32() as u8);
                bytes.truncate(rng.range(0..4 * whole.len()));
                match Sound::from_bytes(&bytes) {
                    Ok(sound) => assert!(sound.samples().flatten().all(f32::is_finite)),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!((100..800).contains(&refused), "{refused}");
    });
}
