//! The sound files in `cases`.

use truetick::prelude::*;

fn assets() -> Assets {
    Assets::new(crate::shared().join("cases"))
}

#[test]
#[ignore = "needs ../shared"]
fn each_odd_sound_file_gives_all_of_its_samples() {
    let cases = [
        // Ten seconds, and what the encoder added.
        ("vbr_no_xing.mp3", 441_000..=441_000 + 3 * 1152),
        ("joined.mp3", 44_100..=44_100),
        ("no_end_flag.ogg", 441_000..=441_000),
        ("data_2_bytes_short.wav", 22_049..=22_049),
    ];
    let plain = [
        "streamed_by_ffmpeg.wav",
        "riff_size_4_short.wav",
        "pcm_fmt20.wav",
        "streamed_riff36_data0.wav",
        "plain.flac",
        "flac_in.ogg",
        "adpcm_ms.wav",
    ];
    for (name, expected) in cases.into_iter().chain(plain.map(|name| (name, 22_050..=22_050))) {
        let sound: Sound = assets().load(name).unwrap();
        assert!(expected.contains(&sound.samples().len()), "{sound:?}");
        assert_eq!(assets().load::<Music>(name).unwrap().length(), sound.length());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn opus_is_named() {
    assert!(assets().load::<Sound>("opus.ogg").unwrap_err().to_string().contains("it is Opus"));
}

#[test]
#[ignore = "needs ../shared"]
fn music_with_an_intro_loops_samples_11_000_to_20_999() {
    for name in ["intro_smpl.wav", "intro_tags.ogg"] {
        let music: Music = assets().load(name).unwrap();
        assert_eq!(music.loop_range(), Time::from_secs(11_000) / 44_100..Time::from_secs(21_000) / 44_100, "{name}");
    }
}
