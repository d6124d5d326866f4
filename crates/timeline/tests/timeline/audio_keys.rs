//! A timeline's audio keys.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use test_support::sounds::wav;
use test_support::{scene, warnings};
use truetick::prelude::*;

type Step = fn(&mut Playback<Timeline>, Tick);

/// A looping timeline of ten frames, each ten ticks long, with a key for each file from frame 0 on.
fn timeline(files: &[&str]) -> (TempDir, Playback<Timeline>) {
    let folder = tempfile::tempdir().unwrap();
    let keys =
        files.iter().enumerate().map(|(time, file)| json!({"time": time, "value": {"AudioEvent": {"file": file}}}));
    let top = json!({"framerate": 10, "duration": 10, "layers": [{"type": "Audio Event", "keyframes": Json::from_iter(keys)}]});
    let sound = wav(1, 1, 8000, 8, &[192; 8]);
    let contents = [
        ("top.keys", top.to_string().into_bytes()),
        ("audio/pop.wav", sound.clone()),
        ("woods/audio/owl.wav", sound),
        ("audio/bad.wav", vec![]),
    ];
    for (name, bytes) in contents {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let timeline = Assets::new(folder.path()).with_pack("woods", "woods").load("top.keys").unwrap();
    (folder, Playback::new(timeline))
}

/// The names played in two seconds, each with the tenth of a second that is nearest to its tick.
fn played(files: &[&str], step: Step) -> String {
    let (_folder, playback) = timeline(files);
    let update = |(playback, step): &mut (_, Step), ctx: &mut Context| {
        step(playback, ctx.tick());
        ctx.play_audio_keys(playback);
    };
    let mut game = scene(Config::new("Keys").tick_rate(100), (playback, step), update, |_, _, _| {});
    game.step(195).unwrap();
    game.sounds().iter().map(|sound| format!("{}@{} ", sound.name(), (sound.tick() + 1) / 10)).collect()
}

#[test]
fn audio_keys_play_on_every_lap_and_from_other_packs() {
    assert_eq!(
        played(&["pop.wav", "woods://owl.wav"], Playback::advance),
        "pop.wav@0 owl.wav@1 pop.wav@10 owl.wav@11 "
    );
}

#[test]
fn a_key_does_not_repeat_while_its_playback_is_not_advanced() {
    assert_eq!(
        played(&["pop.wav"], |playback, tick| if tick.index() == 0 {
            playback.advance(tick)
        }),
        "pop.wav@0 "
    );
}

#[test]
fn skipped_keys_stay_silent() {
    let skip = |playback: &mut Playback<Timeline>, tick: Tick| {
        if tick.index() == 3 {
            playback.skip_remaining();
        }
        playback.advance(tick);
        assert_eq!(playback.events().count(), usize::from(tick.index() == 0 || tick.index() == 3));
    };
    assert_eq!(played(&["pop.wav", "woods://owl.wav"], skip), "pop.wav@0 ");
}

#[test]
fn a_missing_or_damaged_file_warns_once_and_the_rest_play() {
    let logged = warnings(|| {
        assert_eq!(played(&["gone.wav", "bad.wav", "pop.wav", "gone.wav"], Playback::advance), "pop.wav@2 pop.wav@12 ");
    });
    assert!(logged.len() == 2 && logged[0].contains("gone.wav") && logged[1].contains("bad.wav"), "{logged:?}");
}

/// Plays a timeline of 30 frames a second, whose frame 1 starts a song that lasts that many seconds. It returns how many
/// milliseconds into the song is heard at each of `millis`, or 0 for silence.
fn heard<const N: usize>(seconds: u32, step: Step, millis: [usize; N]) -> [u32; N] {
    let folder = crate::folder::Folder::new();
    let ramp: Vec<u8> = (0..seconds * 3000).flat_map(|index| (index as f32 / 120_000.0).to_le_bytes()).collect();
    let key = crate::folder::layer("Audio Event", [(1, json!({"AudioEvent": {"file": "song.wav"}}))]);
    folder.write_bytes("audio/song.wav", wav(3, 1, 3000, 32, &ramp)).write("top.keys", crate::folder::file(600, [key]));
    let playback = Playback::new(folder.load("top.keys"));
    // The file is not needed once the timeline has loaded.
    fs::remove_file(folder.path("audio/song.wav")).unwrap();
    let update = |(playback, step): &mut (_, Step), ctx: &mut Context| {
        step(playback, ctx.tick());
        ctx.play_audio_keys(playback);
    };
    let mut game = scene(Config::new("Keys").tick_rate(10), (playback, step), update, |_, _, _| {});
    game.step(30).unwrap();
    let samples: Vec<_> = game.mix(3000).unwrap().samples().collect();
    // Each is a third of a millisecond later, where the song is at a whole one.
    millis.map(|millis| (samples[3 * millis + 1][0] * 40_000.0).round() as u32)
}

#[test]
fn a_song_starts_at_its_keys_own_time_and_follows_a_seek_a_pause_and_a_rate() {
    let step: Step = |playback, tick| {
        match tick.index() {
            5 => playback.seek(Time::from_secs(3)),
            10 => playback.pause(),
            15 => playback.play_forward(),
            20 => playback.set_rate(2.0),
            25 => playback.seek(Time::ZERO),
            _ => {}
        }
        playback.advance(tick);
    };
    // A short song is decoded, and a long one is streamed.
    for seconds in [8, 20] {
        let heard = heard(seconds, step, [33, 50, 700, 1200, 1700, 2200, 2600]);
        assert_eq!(heard, [0, 17, 3167, 0, 3667, 4367, 167]);
    }
}
