//! Runs in a real window, under Xvfb with keys from xdotool.

#[allow(dead_code)]
#[path = "../../crates/core/tests/replay/game.rs"]
mod game;

use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::rc::Rc;

use game::Script;
use game::*;
use test_support::desktop::{Desktop, wait_for};
use test_support::example;
use truetick::prelude::*;

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn recorded_ticks(path: &Path) -> u64 {
    Recording::open(path).map_or(0, |recording| recording.ticks())
}

/// Whether `key` goes down in the recording so far.
fn has_press(path: &Path, key: Key) -> bool {
    Recording::open(path).is_ok_and(|recording| recording.pressed_keys().any(|pressed| pressed == key))
}

fn replay_headless(name: &str, path: &Path, flags: &[&str]) -> Output {
    Command::new(example(name)).args(["--headless", "--replay", text(path)]).args(flags).output().unwrap()
}

/// The game asks about both `keys`. The first is held for a while, and the other is the last to be pressed.
fn replays_to_the_same_checksums_and_picture(name: &str, [held, last]: [Key; 2]) {
    let ((folder, path), desktop) = (scratch(), Desktop::start());
    let [seen, replayed, again] = ["seen.png", "replayed.png", "again.replay"].map(|file| folder.path().join(file));
    let mut game = desktop.launch(&example(name), &["--record", text(&path), "--screenshot", text(&seen)], &[]);
    let [held_name, last_name] = [held, last].map(|key| key.to_string());
    desktop.xdotool(&["keydown", &held_name, "sleep", "0.3", "key", "space", "a", "keyup", &held_name]);
    desktop.xdotool(&["mousemove", "--window", &game.window, "50", "60", "click", "1"]);
    // Fast forward, a pause and a step must leave no trace.
    desktop.xdotool(&["key", "F8", "sleep", "0.2", "key", "F5", "F6", "F5", "F7", &last_name]);
    wait_for("the last key", || has_press(&path, last).then_some(()));
    game.close();
    assert!(game.wait().success());

    let recording = Recording::open(&path).unwrap();
    assert!(recording.is_complete() && has_press(&path, held));
    assert_eq!(recording.checked_ticks(), recording.ticks());
    let output = replay_headless(name, &path, &["--screenshot", text(&replayed), "--record", text(&again)]);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(Recording::open(&again).unwrap().checked_ticks(), recording.ticks());
    assert!(fs::read(seen).unwrap() == fs::read(replayed).unwrap(), "the last pictures differ");
}

#[test]
#[ignore = "needs a display"]
fn a_run_in_a_window_replays_headless() {
    replays_to_the_same_checksums_and_picture("probe", [Key::A, Key::I]);
}

#[test]
#[ignore = "needs a display"]
fn a_run_of_bouncing_in_a_window_replays_headless() {
    replays_to_the_same_checksums_and_picture("bouncing", [Key::Down, Key::Up]);
}

#[test]
#[ignore = "needs a display"]
fn a_window_that_is_killed_leaves_a_recording_that_replays() {
    let ((_folder, path), desktop) = (scratch(), Desktop::start());
    let mut game = desktop.launch(&example("probe"), &["--record", text(&path)], &[]);
    game.key("a");
    game.line("released A", 0);
    game.key("F5");
    wait_for("the key", || has_press(&path, Key::A).then_some(()));
    let ticks = recorded_ticks(&path);
    game.child.kill().unwrap();
    game.wait();

    let output = replay_headless("probe", &path, &[]);
    assert!(output.status.success() && recorded_ticks(&path) >= ticks, "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("pressed A"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut short"));
}

#[test]
#[ignore = "needs a display"]
fn the_player_takes_over_when_a_replay_in_a_window_ends() {
    let ((_folder, path), desktop) = (scratch(), Desktop::start());
    let mut recorded = start(Config::new("Probe").size(320, 200).record(&path), |_| Ok(None));
    recorded.press(Key::A);
    recorded.step(120).unwrap();
    assert!(recorded.app().input.held(Key::A));
    recorded.finish().unwrap();

    let mut game = desktop.launch(&example("probe"), &["--replay", text(&path)], &[]);
    game.line("released A", 0);
    let lines = game.lines();
    let before_release = lines.iter().take_while(|line| !line.contains("released A"));
    assert!(before_release.filter(|line| line.starts_with("tick")).last().unwrap().starts_with("tick 120 "));
    game.key("q");
    assert!(game.wait().success());
}

#[test]
#[ignore = "needs a display"]
fn a_run_that_is_recorded_says_that_hot_reload_is_off() {
    let ((_folder, path), desktop) = (scratch(), Desktop::start());
    let game = desktop.launch(&example("bouncing"), &["--record", text(&path)], &[]);
    assert!(game.line("hot reload is off", 0).contains("recorded"));
}

#[test]
fn the_flags_record_and_a_headless_replay_runs_to_the_end() {
    let (_folder, path) = scratch();
    let ticks_run = |args: &[&str]| {
        let ticks = Rc::new(Cell::new(0));
        let counted = Rc::clone(&ticks);
        let game = Script::new(move |ctx| {
            counted.set(counted.get() + 1);
            Ok(Some(ctx.rng().u64()))
        });
        run_with(script().with_args_from(args), |_| Ok(game)).unwrap();
        ticks.get()
    };
    let path = path.to_str().unwrap();
    assert_eq!(ticks_run(&["--headless", "--ticks", "77", "--seed", "5", "--record", path]), 77);
    assert_eq!(ticks_run(&["--headless", "--replay", path]), 77);
    assert_eq!(ticks_run(&["--headless", "--replay", path, "--seed", "6", "--ticks", "10"]), 10);
    assert_eq!(ticks_run(&["--headless", "--replay", path, "--ticks", "90"]), 90);
}
