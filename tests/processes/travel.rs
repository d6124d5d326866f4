//! The rewind key and the replay's bar, in a real window.

use std::fs;
use std::process::Command;

use truetick::prelude::*;

use test_support::desktop::{Desktop, Game, wait_for};
use test_support::example;

fn assets() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("speed.json"), "1").unwrap();
    folder
}

fn launch<'a>(desktop: &'a Desktop, assets: &tempfile::TempDir, args: &[&str]) -> Game<'a> {
    desktop.launch(&example("travel_probe"), args, &[("ASSETS", assets.path().to_str().unwrap())])
}

/// The moment and the speed of each frame so far.
fn shown(game: &Game<'_>) -> Vec<(f32, u32)> {
    let frame = |line: &String| {
        let (moment, speed) = line.strip_prefix("shown ")?.split_once(' ')?;
        Some((moment.parse().ok()?, speed.parse().ok()?))
    };
    game.lines().iter().filter_map(frame).collect()
}

fn wait_until(game: &Game<'_>, what: &str, test: impl Fn(f32, u32) -> bool) -> f32 {
    wait_for(what, || shown(game).last().copied().filter(|&(moment, speed)| test(moment, speed))).0
}

/// Waits until ten frames in a row show one moment.
fn still(game: &Game<'_>) -> f32 {
    let from = shown(game).len();
    wait_for("a still picture", || shown(game)[from..].last_chunk::<10>().filter(|it| it[0] == it[9]).map(|it| it[0].0))
}

#[test]
#[ignore = "needs a display"]
fn f4_runs_the_game_backward_between_ticks_and_its_recording_forgets_the_future() {
    let (desktop, assets) = (Desktop::start(), assets());
    let file = assets.path().join("run.replay");
    let mut game = launch(&desktop, &assets, &["--record", file.to_str().unwrap()]);
    wait_until(&game, "tick 60", |moment, _| moment > 60.0);
    desktop.xdotool(&["keydown", "F4"]);
    wait_until(&game, "the start", |moment, _| moment == 0.0);
    let frames = shown(&game);
    let turn = frames.windows(2).position(|pair| pair[1].0 < pair[0].0).unwrap();
    assert!(frames[turn..].is_sorted_by(|one, next| one.0 >= next.0), "{frames:?}");
    assert!(frames[turn..].iter().filter(|frame| frame.0.fract() != 0.0).count() > 10, "{frames:?}");

    desktop.xdotool(&["keyup", "F4"]);
    wait_until(&game, "tick 5", |moment, _| moment > 5.0);
    desktop.xdotool(&["key", "F5", "F6"]);
    let paused = still(&game);
    desktop.xdotool(&["key", "F4", "F4"]);
    wait_until(&game, "two steps back", |moment, _| moment == paused - 2.0);
    game.close();
    assert!(game.wait().success() && game.count("logic saw F4") == 0);
    assert_eq!(Recording::open(&file).unwrap().ticks(), paused as u64 - 2);
}

#[test]
#[ignore = "needs a display"]
fn a_tuning_file_that_was_saved_is_reloaded_again_after_a_rewind() {
    let (desktop, assets) = (Desktop::start(), assets());
    let game = launch(&desktop, &assets, &[]);
    wait_until(&game, "tick 30", |moment, _| moment > 30.0);
    fs::write(assets.path().join("speed.json"), "2").unwrap();
    wait_until(&game, "the new speed", |_, speed| speed == 2);
    desktop.xdotool(&["keydown", "F4"]);
    wait_until(&game, "the old speed", |moment, speed| moment < 20.0 && speed == 1);
    desktop.xdotool(&["keyup", "F4"]);
    let tick: u32 = game.line("reloaded", 1)["reloaded ".len()..].parse().unwrap();
    assert!(tick <= 20, "{tick}");
    wait_until(&game, "the new speed again", |moment, speed| moment > 45.0 && speed == 2);
    assert_eq!(game.count("reloaded"), 2);
}

#[test]
#[ignore = "needs a display"]
fn f4_belongs_to_a_game_that_has_no_snapshot() {
    let (desktop, assets) = (Desktop::start(), assets());
    let env = [("ASSETS", assets.path().to_str().unwrap()), ("NO_SNAPSHOT", "1")];
    let game = desktop.launch(&example("travel_probe"), &[], &env);
    game.key("F4");
    game.line("logic saw F4", 0);
}

#[test]
#[ignore = "needs a display"]
fn a_replay_starts_where_it_is_told_and_follows_its_bar_both_ways() {
    let (desktop, assets) = (Desktop::start(), assets());
    let file = assets.path().join("run.replay");
    let mut record = Command::new(example("travel_probe"));
    record.args(["--headless", "--ticks", "40000", "--record"]).arg(&file).env("ASSETS", assets.path());
    assert!(record.status().unwrap().success());
    let game = launch(&desktop, &assets, &["--replay", file.to_str().unwrap(), "--seek", "500"]);
    wait_until(&game, "a frame", |_, _| true);
    assert!((499.0..502.0).contains(&shown(&game)[0].0));
    // The track is 400 pixels long, from 16.
    desktop.xdotool(&["mousemove", "--window", &game.window, "316", "228", "mousedown", "1"]);
    wait_until(&game, "three quarters", |moment, _| moment == 30_000.0);
    desktop.xdotool(&["mousemove", "--window", &game.window, "116", "100"]);
    wait_until(&game, "one quarter", |moment, _| moment == 10_000.0);
    assert_eq!(still(&game), 10_000.0);
    assert_eq!(game.screenshot().unwrap().pixel(60, 228), [0xff, 0xc8, 0x57, 255]);
    desktop.xdotool(&["mouseup", "1"]);
    wait_until(&game, "playing on", |moment, _| (10_010.0..20_000.0).contains(&moment));
}
