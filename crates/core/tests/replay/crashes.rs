//! A recording outlives its game.

use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{env, fs, panic, thread};

use truetick::prelude::*;

use crate::game::*;

/// In a child process, the file to record to.
const CHILD: &str = "TRUETICK_TEST_RECORD";

/// Runs this thread's test again in a process of its own, after the shell commands `setup`.
#[cfg(unix)]
fn child(path: &Path, setup: &str) -> Child {
    test_support::caps::again(setup).env(CHILD, path).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Presses X for tick 40, where the game calls `fail`.
fn play(config: Config, fail: fn() -> AppResult) -> Result<(), Error> {
    let mut game = start(config, move |ctx| {
        if ctx.input().pressed(Key::X) {
            fail()?;
        }
        Ok(Some(ctx.rng().u64()))
    });
    game.step(40)?;
    if game.replay_ticks_left() == 0 {
        game.press(Key::X);
    }
    game.step(10)
}

fn assert_fails_again(path: &Path) {
    let recording = Recording::open(path).unwrap();
    assert_eq!((recording.ticks(), recording.checked_ticks()), (41, 40));
    assert_eq!(play(script().replay(path), || Err("again".into())).unwrap_err().to_string(), "again");
}

#[test]
fn the_tick_that_fails_is_in_the_file() {
    let (_folder, path) = scratch();
    play(script().record(&path), || Err("no".into())).unwrap_err();
    assert_fails_again(&path);
}

#[test]
fn the_tick_that_panics_is_in_the_file() {
    let (_folder, path) = scratch();
    panic::catch_unwind(|| play(script().record(&path), || panic!("no"))).unwrap_err();
    assert_fails_again(&path);
}

#[cfg(unix)]
#[test]
fn the_tick_that_panics_is_in_the_file_even_if_nothing_unwinds() {
    if let Some(path) = env::var_os(CHILD) {
        panic::set_hook(Box::new(|_| std::process::exit(9)));
        return play(script().record(path), || panic!("no")).unwrap();
    }
    let (_folder, path) = scratch();
    assert_eq!(child(&path, "").wait().unwrap().code(), Some(9));
    assert_fails_again(&path);
}

#[cfg(unix)]
#[test]
fn a_game_that_hangs_and_is_killed_replays_into_the_hang() {
    const PATIENCE: Duration = Duration::from_secs(60);
    if let Some(path) = env::var_os(CHILD) {
        let hang = || {
            thread::sleep(PATIENCE);
            std::process::exit(1)
        };
        return play(script().record(path), hang).unwrap();
    }
    let (_folder, path) = scratch();
    let mut game = child(&path, "");
    while !Recording::open(&path).is_ok_and(|recording| recording.ticks() > 40) && game.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(20));
    }
    game.kill().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&game.wait().unwrap()), Some(9));
    assert!(!Recording::open(&path).unwrap().is_complete());
    assert_fails_again(&path);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_is_an_error_and_what_was_written_replays() {
    if let Some(path) = env::var_os(CHILD) {
        let error = Headless::<Script>::new(script().record(path)).unwrap().step(1_000_000).unwrap_err();
        return assert!(matches!(error, Error::Io { .. }));
    }
    let (_folder, path) = scratch();
    assert!(child(&path, &test_support::caps::small_disk(100)).wait().unwrap().success());
    let mut game = Headless::<Script>::new(script().replay(&path)).unwrap();
    assert!(game.replay_ticks_left() > 5000);
    game.step(game.replay_ticks_left()).unwrap();
}

#[test]
fn an_old_recording_stays_when_the_new_game_cannot_start() {
    let (folder, path) = scratch();
    let played = record_rover(&path, 50);
    Headless::<Rover>::with(rover().record(&path), |_| Err("no".into())).unwrap_err();
    assert_eq!(replay_rover(&path).unwrap(), played);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_place_that_cannot_be_written_is_an_error_before_init() {
    let (folder, _) = scratch();
    for path in [folder.path().to_owned(), folder.path().join("absent/run.replay")] {
        let started = Headless::<Rover>::with(rover().record(&path), |_| panic!("init ran"));
        assert!(matches!(started, Err(Error::Io { path: named, .. }) if named == path));
    }
}
