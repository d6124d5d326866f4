//! A menu replays, rewinds and saves, and at rest it allocates nothing.

use truetick_core::prelude::*;
use truetick_ui::Ui;

use crate::devices::{Form, declare, form};
use crate::rig::{CANVAS, Game, Player, config, open, unstarted};

/// One tick of a player who does anything.
fn fidget(game: &mut Game<Form>, seed: u64) {
    let mut rng = Rng::new(seed);
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter, Key::Escape, Key::Tab];
    let (key, point) = (*rng.choose(&keys).unwrap(), CANVAS * vec2(rng.range(0.3..0.7), rng.f32()));
    match rng.range(0..16) {
        0..4 => game.tap(key),
        4 => game.move_cursor(point),
        5 => game.tap(MouseButton::Left),
        6 => game.touch(rng.range(0..2), point),
        7 | 8 => game.touch(rng.range(0..2), None),
        9 => game.turn_wheel(Vec2::Y * rng.range(-2.0..2.0)),
        10 => game.type_text("é"),
        _ => {}
    }
    game.step(1).unwrap();
}

fn saved(game: &Game<Form>) -> String {
    serde_json::to_string(&(&game.app().ui, &game.app().values)).unwrap()
}

#[test]
fn one_that_is_saved_and_loaded_in_each_tick_goes_on_exactly() {
    let [mut kept, mut loaded] = [(); 2].map(|()| open(form(), declare));
    for tick in 0..3000 {
        let app = loaded.app_mut();
        app.ui = serde_json::from_str(&serde_json::to_string(&app.ui).unwrap()).unwrap();
        fidget(&mut kept, tick);
        fidget(&mut loaded, tick);
        assert_eq!(saved(&kept), saved(&loaded), "tick {tick}");
    }
    assert_ne!(kept.app().values, form());
}

#[test]
fn it_replays_and_rewinds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("menu.replay");
    let mut game = unstarted(config().record(&path), Ui::new(), form(), declare);
    let states = Vec::from_iter((0..1000).map(|tick| (fidget(&mut game, tick), saved(&game)).1));
    game.finish().unwrap();

    let mut replay = unstarted(config().replay(&path), Ui::new(), form(), declare);
    for ticks in [1000, 333, 700, 1] {
        replay.seek(ticks).unwrap();
        assert_eq!(saved(&replay), states[ticks as usize - 1]);
    }
}

#[test]
fn a_damaged_save_is_refused_or_goes_on() {
    let mut game = open(form(), declare);
    (0..500).for_each(|tick| fidget(&mut game, tick));
    let whole = serde_json::to_string(&game.app().ui).unwrap();
    let is_in_number = |letter: char| letter.is_ascii_digit() || ".-".contains(letter);
    let starts =
        whole.char_indices().filter(|&(at, letter)| is_in_number(letter) && whole[..at].ends_with([':', '[', ',']));
    let (starts, mut rng, mut opened) = (Vec::from_iter(starts.map(|(at, _)| at)), Rng::new(1), 0);
    for round in 0..2000 {
        let start = *rng.choose(&starts).unwrap();
        let number = rng.choose(&["0", "-1", "255", "3e38", "-3e38", "9223372036854775807"]).unwrap();
        let text = format!("{}{number}{}", &whole[..start], whole[start..].trim_start_matches(is_in_number));
        if let Ok(ui) = serde_json::from_str(&text) {
            game.app_mut().ui = ui;
            (0..4).for_each(|tick| fidget(&mut game, 4 * round + tick));
            opened += 1;
        }
    }
    assert!((500..2000).contains(&opened), "{opened}");
}

#[test]
fn an_unchanged_screen_allocates_nothing() {
    let mut game = open((0.5, true, String::from("Name")), |ui, (level, is_on, name)| {
        for _ in 0..50 {
            ui.text_field("Name", name);
            ui.button("Button");
            ui.slider("Slider", level, 0.0..=1.0);
            ui.checkbox("Check", is_on);
        }
    });
    for _ in 0..2 {
        game.step(100).unwrap();
        let before = game.app().allocations;
        game.step(100).unwrap();
        assert!(before > 0);
        assert_eq!(game.app().allocations, before, "at {:?}", game.app().ui.focused());
        game.tap(Key::Down);
    }
}

/// The file is stored data, and is never made again.
#[test]
fn one_that_was_saved_in_a_dialog_opens_there() {
    let mut game = open(form(), declare);
    (game.app_mut().ui, game.app_mut().values) = serde_json::from_str(include_str!("saved-1.json")).unwrap();
    game.step(1).unwrap();
    assert_eq!(game.focus(), "Yes");
    game.hit(&[Key::Enter]);
    assert_eq!(game.focus(), "Button");
}
