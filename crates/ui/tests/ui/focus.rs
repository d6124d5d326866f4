//! Where the focus goes.

use truetick_core::prelude::*;
use truetick_ui::Ui;

use crate::devices::{declare, form};
use crate::rig::{Player, config, open, unstarted};

#[test]
fn it_moves_by_position_and_passes_over_what_is_disabled() {
    let mut game = open((), |ui, ()| {
        ui.grid(3, |ui| (1..=9).for_each(|number| _ = ui.enabled(number != 5, |ui| ui.button(&number.to_string()))));
    });
    for (key, expected) in
        [(Key::Down, "4"), (Key::Right, "6"), (Key::Down, "9"), (Key::Left, "8"), (Key::Tab, "9"), (Key::Tab, "1")]
    {
        game.hit(&[key]);
        assert_eq!(game.focus(), expected);
    }
}

#[test]
fn a_dialog_holds_it_and_gives_it_back() {
    let mut game = open(form(), declare);
    game.hit(&[Key::Down, Key::Enter]);
    for key in [Key::Down, Key::Up, Key::Left, Key::Tab] {
        game.hit(&[key]);
        assert_eq!(game.focus(), "Yes");
    }
    game.click(false, "Two");
    game.hit(&[Key::Escape]);
    assert_eq!((game.focus(), game.values()), ("Button", &form()));
}

#[test]
fn it_scrolls_into_view() {
    let mut game = open((), |ui, ()| ui.list("List", 100_000, 5, |ui, row| _ = ui.button(&row.to_string())));
    game.hit(&[Key::Down; 40]);
    game.step(30).unwrap();
    let (list, row) = (game.rect("List"), game.rect("40"));
    assert!(game.focus() == "40" && list.contains(row.position) && list.contains(row.end()));
    assert_eq!(game.app().ui.rect_of("20"), None, "only the rows in view are declared");
}

#[test]
fn it_stays_with_its_widget_and_goes_to_the_next_when_that_is_gone() {
    let mut game = open(vec!["a", "b", "c", "d"], |ui, items| items.retain(|item| !ui.button(item).clicked()));
    game.hit(&[Key::Down]);
    game.app_mut().values.insert(0, "new");
    game.step(1).unwrap();
    assert_eq!(game.focus(), "b");
    game.hit(&[Key::Enter]);
    assert_eq!(game.focus(), "c");
}

#[test]
fn it_stays_on_a_choice_of_language_that_changes_every_label() {
    let mut game = open(0_usize, |ui, language| {
        let [play, choose, quit] = [["Play", "Language", "Quit"], ["Spielen", "Sprache", "Beenden"]][*language];
        ui.button(play);
        ui.choice(choose, language, &["English", "Deutsch"]);
        ui.button(quit);
    });
    game.hit(&[Key::Down, Key::Right]);
    assert_eq!(game.focus(), "Sprache");
}

#[test]
fn the_press_that_opens_a_menu_does_nothing_in_it() {
    let mut game = open(0, |ui, presses| *presses += u32::from(ui.button("Go").clicked() || ui.back()));
    game.app_mut().is_shown = false;
    game.step(2).unwrap();
    game.app_mut().is_shown = true;
    game.press(Key::Escape);
    game.hit(&[Key::Enter]);
    assert_eq!(*game.values(), 0);
    game.hit(&[Key::Enter]);
    assert_eq!(*game.values(), 1);
}

#[test]
fn a_stick_that_is_held_does_not_carry_it_from_where_the_game_has_put_it() {
    let mut game = open((), |ui, ()| ["A", "B", "C", "D"].into_iter().for_each(|label| _ = ui.button(label)));
    game.set_pad_axis(0, PadAxis::LeftY, 1.0);
    game.step(1).unwrap();
    game.app_mut().ui.set_focus("C");
    game.step(60).unwrap();
    assert_eq!(game.focus(), "C");
    game.hit(&[Key::Up]);
    assert_eq!(game.focus(), "B");
}

#[test]
fn each_player_has_one() {
    let mut game = unstarted(config().players(2), Ui::new().with_players(2), Vec::new(), |ui, picks| {
        for name in ["Fox", "Owl"] {
            picks.extend(ui.button(name).clicked_by().map(|player| (player, name)));
        }
    });
    game.step(1).unwrap();
    for (pad, button) in [(1, PadButton::Down), (1, PadButton::South), (0, PadButton::South)] {
        game.set_pad_button(pad, button, true);
        game.step(2).unwrap();
    }
    assert_eq!(*game.values(), [(1, "Owl"), (0, "Fox")]);
}

#[test]
fn a_tooltip_shows_once_it_has_rested() {
    let mut game = open((), |ui, ()| {
        let button = ui.button("Go");
        ui.tooltip(&button, "Begins the game");
    });
    game.step(20).unwrap();
    assert_eq!(game.app().ui.rect_of("Begins the game"), None);
    game.step(20).unwrap();
    assert!(game.rect("Begins the game").position.y > game.rect("Go").end().y);
}
