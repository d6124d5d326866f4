//! Editing text.

use truetick_core::prelude::*;
use truetick_ui::Ui;

use crate::rig::{Game, Player, config, open, unstarted};

fn field(text: &str) -> Game<String> {
    open(text.to_owned(), |ui, text| _ = ui.text_field("Name", text))
}

fn chord(game: &mut Game<String>, held: Key, keys: &[Key]) {
    game.press(held);
    game.hit(keys);
    game.release(held);
    game.step(1).unwrap();
}

fn typed(game: &mut Game<String>, text: &str) -> String {
    game.type_text(text);
    game.step(100).unwrap();
    game.values().clone()
}

#[test]
fn keys_move_the_caret_select_and_erase_whole_letters() {
    let mut game = field("abe\u{301}d");
    game.hit(&[Key::Left]);
    assert_eq!(typed(&mut game, "\u{8}c "), "abc d");
    game.hit(&[Key::Home, Key::Delete]);
    chord(&mut game, Key::ShiftLeft, &[Key::Right, Key::Right]);
    assert_eq!(typed(&mut game, "x"), "x d");
}

#[test]
fn it_cuts_copies_and_pastes() {
    let mut game = field("tick");
    chord(&mut game, Key::ControlLeft, &[Key::A, Key::X]);
    assert_eq!((game.values().clone(), game.clipboard().clone()), ("".into(), "tick".into()));
    chord(&mut game, Key::ControlLeft, &[Key::V, Key::V]);
    assert_eq!(game.values(), "ticktick");
    *game.clipboard() = "-a\r\nb\u{8}c\n".into();
    chord(&mut game, Key::ControlLeft, &[Key::V]);
    assert_eq!(game.values(), "ticktick-a b c");
}

#[test]
fn a_replay_has_what_was_pasted_and_leaves_the_clipboard_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("paste.replay");
    let start = |config| unstarted(config, Ui::new(), String::new(), |ui, text| _ = ui.text_field("Name", text));
    let mut game = start(config().record(&path));
    game.step(1).unwrap();
    *game.clipboard() = "é".repeat(1_000_000);
    chord(&mut game, Key::ControlLeft, &[Key::V, Key::A, Key::C]);
    game.step(40).unwrap();
    assert_eq!(game.clipboard().len(), 1000);
    game.finish().unwrap();

    let mut replay = start(config().replay(&path));
    replay.step(replay.replay_ticks_left()).unwrap();
    assert_eq!((replay.values().clone(), replay.clipboard().clone()), ("é".repeat(500), String::new()));
}

#[test]
fn a_drag_selects() {
    let mut game = field("abcd");
    let words = game.rect("abcd");
    let at = |letters: f32| vec2(words.position.x + 12.04 * letters, words.center().y);
    game.stroke(false, &[at(1.0), at(3.0)]);
    assert_eq!(typed(&mut game, "-"), "a-d");
}

#[test]
fn left_goes_onward_in_text_that_runs_leftward() {
    let mut game = field("אבג");
    game.hit(&[Key::Home, Key::Left]);
    assert_eq!(typed(&mut game, "ד"), "אדבג");
}

#[test]
fn it_survives_a_text_that_the_game_has_changed_and_takes_only_so_much() {
    let mut game = field("abc");
    game.app_mut().values = "éé".into();
    assert_eq!(typed(&mut game, "x"), "éxé");
    assert_eq!(typed(&mut game, &"y".repeat(1100)).len(), 1000);
}
