//! What Lantern keeps from one run to the next.

use std::fs;
use std::path::Path;

use truetick::prelude::*;

use crate::lantern;
use crate::lantern::controls::Action;
use crate::lantern::game::{Game, Screen};

/// Through the title and the cutscene, into the night.
fn start_night(saves: &Path) -> Headless<Game> {
    let mut game = Headless::<Game>::new(lantern::config().save_dir(saves)).unwrap();
    type_keys(&mut game, &[Key::Enter, Key::Enter]);
    assert_eq!(game.app().screen, Screen::Playing);
    game
}

fn type_keys(game: &mut Headless<Game>, keys: &[Key]) {
    for &key in keys {
        game.tap(key);
        game.step(3).unwrap();
    }
}

#[test]
fn the_high_score_is_there_in_the_next_run() {
    let saves = tempfile::tempdir().unwrap();
    let mut game = start_night(saves.path());
    game.app_mut().night.score.points = 1200;
    while game.app().screen != Screen::Over {
        type_keys(&mut game, &[Key::Enter]);
    }
    let score = game.app().night.score.points;
    drop(game);
    assert!(score >= 1200);
    assert_eq!(start_night(saves.path()).app().best, score);
}

#[test]
fn the_volume_fullscreen_and_a_rebound_key_are_there_in_the_next_run() {
    use Key::{C, Down, Enter, Escape, Left};
    let saves = tempfile::tempdir().unwrap();
    let mut game = start_night(saves.path());
    type_keys(&mut game, &[Escape, Down, Left, Left, Left, Down, Enter, Down, Enter, C, Escape]);
    assert_eq!(game.app().screen, Screen::Playing);
    drop(game);

    let mut game = start_night(saves.path());
    let settings = &game.app().settings;
    assert_eq!((settings.volume, settings.fullscreen), (7, true));
    assert_eq!(settings.actions.bindings(Action::Dash), [Binding::from(C), PadButton::South.into()]);
    for (key, dashes) in [(Key::Space, false), (C, true)] {
        type_keys(&mut game, &[key]);
        assert_eq!(game.app().night.bearer.is_dashing(), dashes, "{key}");
    }
}

#[test]
fn losing_the_focus_pauses_the_night() {
    let saves = tempfile::tempdir().unwrap();
    let mut game = start_night(saves.path());
    game.lose_focus();
    game.step(1).unwrap();
    assert_eq!(game.app().screen, Screen::Paused);
}

#[test]
fn a_damaged_save_is_told_of_and_the_game_starts() {
    let saves = tempfile::tempdir().unwrap();
    fs::write(saves.path().join("settings.json"), "{\"volume\": ").unwrap();
    let game = start_night(saves.path());
    assert_eq!((game.app().trouble, game.app().settings.volume), (Some("A save could not be read"), 10));
}
