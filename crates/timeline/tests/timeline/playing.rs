//! A timeline under a playback, and poses mixed.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

/// The names of the events that fire.
fn run(playback: &mut Playback<Timeline>, ticks: std::ops::Range<u64>) -> Vec<String> {
    let mut names = Vec::new();
    for index in ticks {
        playback.advance(Tick::new(index, 60));
        names.extend(playback.events().map(|event| event.name().to_owned()));
    }
    names
}

fn head(playback: &Playback<Timeline>) -> f64 {
    playback.get().number("Body", "Head").unwrap()
}

#[test]
fn a_playback_samples_between_frames_loops_and_runs_backward() {
    let mut playback = Playback::new(load(file(8, [ramp(8, 8.0), events(&[(1, "a"), (5, "b")])])));
    assert_eq!(run(&mut playback, 0..19), ["a", "b", "a"]);
    assert_eq!(head(&playback), 1.5);
    playback.play_backward();
    assert_eq!(run(&mut playback, 19..30), ["a", "b"]);
    assert_eq!(head(&playback), 4.0);
}

#[test]
fn a_playback_waits_at_the_top_files_hold_safe_alone() {
    let folder = Folder::new();
    folder.write("part.keys", file(4, [events(&[(2, "HOLD_SAFE")])]));
    folder.write("top.keys", file(17, [ramp(16, 16.0), events(&[(8, "HOLD_SAFE")]), references(&[(0, "part", true)])]));
    let mut playback = Playback::new(folder.load("top.keys")).with_looping(Looping::Once);
    playback.wait_at("HOLD_SAFE");
    assert_eq!(run(&mut playback, 0..100), ["REFERENCED_HOLD_SAFE", "HOLD_SAFE"]);
    assert_eq!((playback.is_waiting(), head(&playback)), (true, 8.0));
    playback.release();
    run(&mut playback, 100..200);
    assert_eq!((playback.is_finished(), head(&playback)), (true, 16.0));
}

#[test]
fn key_skips_stop_at_the_keys_of_inserted_files_too() {
    let timeline = Folder::greeting(true).load("top.keys");
    let mut playback = Playback::new(timeline.clone());
    for frame in [4, 6, 9, 10, 20] {
        playback.skip_to_next_key();
        assert_eq!(playback.time(), timeline.frame_start(frame));
    }
    playback.skip_to_prev_key();
    assert_eq!(playback.time(), timeline.frame_start(10));
}

fn posed(layers: impl IntoIterator<Item = Json>) -> Pose {
    pose(&load(file(1, layers)), 0)
}

#[test]
fn a_cross_fade_moves_numbers_from_rest_fades_sprites_and_switches_strings_half_way() {
    let texture = |path| still("Eye Texture", json!({"Texture": path}));
    let cat = with(still("Sprite", json!({"Translate": [8, 8]})), "target", "cat");
    let from = posed([still("Body", json!({"Head": 40})), texture("a"), cat]);
    let to = posed([still("Eye", json!({"Scale": 5})), texture("b"), still("Body", json!({"Head": 80, "Torso": 8}))]);
    let expected = json!({"Body": {"Head": 50.0, "Torso": 2.0}, "Eye Texture": {"Texture": "a"},
        "cat": {"Translate": {"x": 8.0, "y": 8.0}, "Alpha": 0.75}, "Eye": {"Scale": {"x": 2.0, "y": 2.0}}});
    assert_eq!(from.interpolate(&to, 0.25).to_json(), expected);
    assert_eq!(from.interpolate(&to, 0.75).text("Eye Texture", "Texture"), Some("b"));
    assert_eq!([0.0, 1.0, f32::NAN].map(|t| from.interpolate(&to, t)), [from.clone(), to, from]);
}

#[test]
fn an_additive_pose_adds_its_difference_from_rest() {
    let base = posed([still("Body", json!({"Head": 10}))]);
    let value = posed([still("Body", json!({"Head": 9})), still("Eye", json!({"Alpha": 0.5}))]);
    let rest = posed([still("Body", json!({"Head": 1}))]);
    assert_eq!(base.add_offset(&value, &rest, 0.5).to_json(), json!({"Body": {"Head": 14.0}, "Eye": {"Alpha": 0.75}}));
}

#[test]
fn a_mixer_blends_timelines_by_weight() {
    let playback =
        |head: i32, weight| Playback::new(load(file(9, [still("Body", json!({"Head": head}))]))).with_weight(weight);
    let mixer = Mixer::new().with("nod", playback(10, 0.75)).with("bow", playback(50, 0.25));
    assert_eq!(mixer.get().unwrap().number("Body", "Head"), Some(20.0));
}
