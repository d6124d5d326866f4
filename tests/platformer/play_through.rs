//! The platformer from start to end. After a change to its rules or levels, make the committed recording again with
//! `PLATFORMER_RECORDING=tests/platformer/play-through.replay cargo test --test platformer explorer`.

use std::path::{Path, PathBuf};

use truetick::prelude::*;

use crate::platformer::config;
use crate::platformer::controls::Action;
use crate::platformer::fox::Fox;
use crate::platformer::game::Game;
use crate::platformer::level::foot;
use crate::rules::explorer;

fn tap(game: &mut Headless<Game>, keys: &[Key]) {
    for &key in keys {
        game.tap(key);
        game.step(12).unwrap();
    }
}

/// Jump is the last row but one.
fn rebind_jump_to_z(game: &mut Headless<Game>) {
    tap(game, &[Key::Escape, Key::Up, Key::Up, Key::Enter, Key::Z, Key::Escape]);
}

fn assert_replays_to_the_end(recording: &Path) {
    let mut game = Headless::<Game>::new(config().replay(recording)).unwrap();
    let mut titles = Vec::new();
    while game.replay_ticks_left() > 0 {
        game.step(1).unwrap();
        titles.push(game.app().level.title().to_owned());
    }
    titles.dedup();
    assert_eq!(titles, ["Morning Meadow", "Sunset River", "Moonlit Peak"]);
    assert!(game.app().level.finish.is_some());
    assert_eq!(game.app().progress.bests.len(), 3);
}

#[test]
fn the_committed_recording_replays_through_all_three_levels() {
    assert_replays_to_the_end(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/platformer/play-through.replay"));
}

#[test]
fn the_explorer_finds_a_way_through_every_level_and_no_fault() {
    let scratch = tempfile::tempdir().unwrap();
    let file = std::env::var_os("PLATFORMER_RECORDING").map_or(scratch.path().join("run.replay"), PathBuf::from);
    let report = explorer(0).run(1_000_000).unwrap();
    assert!(report.findings().is_empty(), "{report}");
    report.goal().expect("the goal is reached").save(&file).unwrap();
    assert_replays_to_the_end(&file);
}

#[test]
fn the_next_run_has_the_level_the_keys_and_the_volume_of_the_last() {
    let saves = tempfile::tempdir().unwrap();
    let start = || Headless::<Game>::new(config().save_dir(saves.path())).unwrap();
    let mut game = start();
    rebind_jump_to_z(&mut game);
    tap(&mut game, &[Key::Escape, Key::Down, Key::Down, Key::Left, Key::Left, Key::Escape]);
    let level = &mut game.app_mut().level;
    let berries = 7;
    (level.fox, level.berries_eaten) = (Fox::new(foot(level.flag)), berries);
    game.step(1).unwrap();
    game.finish().unwrap();

    let mut game = start();
    let Game { number, progress, settings, .. } = game.app();
    assert_eq!((*number, progress.bests[0].berries), (1, berries));
    assert_eq!((settings.key(Action::Jump).as_str(), settings.volume), ("Z", 8));
    tap(&mut game, &[Key::Escape, Key::Down, Key::Enter]);
    assert_eq!(game.app().number, 0, "the menu offers the first level again");
}

#[test]
fn the_level_stands_still_behind_the_menu_which_opens_when_the_focus_is_lost() {
    let mut game = Headless::<Game>::new(config()).unwrap();
    game.step(10).unwrap();
    game.lose_focus();
    game.step(60).unwrap();
    assert!(game.app().menu.is_some());
    assert_eq!(game.app().level.clock, Time::from_units(Time::UNITS_PER_SEC / 6));
}
