//! Each widget with keys alone, a pad alone, the mouse alone and a finger alone.

use serde::{Deserialize, Serialize};
use truetick_core::prelude::*;
use truetick_ui::Widgets;

use crate::rig::{Player, open};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    tab: usize,
    presses: u32,
    is_on: bool,
    level: f32,
    chosen: usize,
    bag: Vec<char>,
    row: Option<usize>,
    name: String,
    is_asking: bool,
}

pub fn form() -> Form {
    Form { bag: vec!['a', 'b', 'c'], ..Form::default() }
}

pub fn declare(ui: &mut Widgets, form: &mut Form) {
    ui.tabs(&mut form.tab, &["One", "Two"]);
    form.is_asking |= ui.button("Button").clicked();
    ui.checkbox("Check", &mut form.is_on);
    ui.slider("Slider", &mut form.level, 0.0..=20.0);
    ui.choice("Choice", &mut form.chosen, &["x", "y", "z"]);
    ui.text_field("Name", &mut form.name);
    ui.slots("Slot", 3, &mut form.bag, |ui, item| ui.label(&item.to_string()));
    ui.list("List", 50, 2, |ui, row| {
        if ui.button(&format!("Row {row}")).clicked() {
            form.row = Some(row);
        }
    });
    if form.is_asking {
        ui.dialog("Sure?", |ui| {
            let agrees = ui.button("Yes").clicked();
            form.presses += u32::from(agrees);
            form.is_asking = !agrees && !ui.back();
        });
    }
}

fn filled(name: &str) -> Form {
    let (bag, name) = (vec!['c', 'b', 'a'], name.into());
    Form { tab: 1, presses: 1, is_on: true, level: 20.0, chosen: 2, bag, row: Some(9), name, is_asking: false }
}

#[test]
fn keys_or_a_pad_alone_work_every_widget() {
    let keys = [Key::Left, Key::Right, Key::Down, Key::Enter].map(Button::from);
    let pad = [PadButton::Left, PadButton::Right, PadButton::Down, PadButton::South].map(Button::from);
    for ([left, right, down, press], name) in [(keys, "é"), (pad, "Q")] {
        let mut game = open(form(), declare);
        game.hit(&[right, press, down, press, press, down, press, down]);
        game.hit(&[right; 25]);
        game.hit(&[down, left, down]);
        assert_eq!(game.focus(), "Name");
        if name == "Q" {
            game.hit(&[press, down, press, PadButton::East.into()]);
        } else {
            game.type_text(name);
        }
        game.hit(&[down, left, press, right, right, press]);
        game.hit(&[down; 10]);
        game.hit(&[press]);
        assert_eq!(*game.values(), filled(name));
    }
}

#[test]
fn the_mouse_or_a_finger_alone_works_every_widget() {
    for with_finger in [false, true] {
        let mut game = open(form(), declare);
        for label in ["Two", "Button", "Yes", "Check", "<", "…", "Q", "Done"] {
            game.click(with_finger, label);
        }
        let slider = game.rect("Slider");
        game.stroke(with_finger, &[slider.center() + Vec2::X * 40.0, slider.end() + Vec2::X * 100.0]);
        game.stroke(with_finger, &[game.rect("Slot 1").center(), game.rect("Slot 3").center()]);
        let (list, pitch) = (game.rect("List").center(), game.rect("Row 1").center() - game.rect("Row 0").center());
        game.stroke(with_finger, &[list, list - 4.0 * pitch, list - 8.0 * pitch]);
        assert_eq!(game.values().row, None, "a drag presses nothing");
        game.click(with_finger, "Row 9");
        assert_eq!(*game.values(), filled("Q"), "with a finger: {with_finger}");
        assert_eq!(game.app().shots, 0);
    }
}

#[test]
fn a_click_beside_the_menu_or_after_it_is_the_games() {
    let mut game = open(form(), declare);
    let button = game.rect("Button").center();
    game.stroke(false, &[vec2(5.0, 5.0), button]);
    assert_eq!((game.app().shots, game.values()), (1, &form()));
    game.app_mut().is_shown = false;
    game.stroke(false, &[button]);
    assert_eq!(game.app().shots, 2);
}

#[test]
fn a_press_that_leaves_its_button_does_nothing() {
    let mut game = open(form(), declare);
    let check = game.rect("Check").center();
    game.stroke(false, &[check, check + Vec2::X * 400.0]);
    assert!(!game.values().is_on);
}

#[test]
fn a_finger_that_another_window_takes_presses_nothing() {
    let mut game = open(0, |ui, presses| *presses += u32::from(ui.button("Go").clicked()));
    game.touch(0, game.rect("Go").center());
    game.step(1).unwrap();
    game.lose_focus();
    game.step(3).unwrap();
    assert_eq!(*game.values(), 0);
}

#[test]
fn a_row_takes_the_next_button_unless_that_is_escape_or_none_comes() {
    let actions = Actions::new().with(0, Key::Z).with(0, PadButton::West);
    let mut game = open(actions, |ui, actions| {
        ui.rebind("Jump", actions, 0);
        ui.button("Other");
    });
    game.hit(&[Key::Enter, Key::Escape, Key::J, Key::Enter]);
    game.step(301).unwrap();
    game.hit(&[Key::K]);
    assert_eq!(game.values().bindings(0), [Key::Z.into(), PadButton::West.into()]);
    game.hit(&[Key::Enter, Key::Down]);
    game.hit(&[PadButton::South, PadButton::South]);
    assert_eq!(game.values().bindings(0), [Key::Down.into(), PadButton::South.into()]);
    assert_eq!(game.focus(), "Jump");
    assert!(game.app().ui.rect_of("Pad South").is_some());
}
