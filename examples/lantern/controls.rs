//! The keyboard, the gamepads and the fingers, turned into what the player means.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Dash,
    Flare,
}

pub fn defaults() -> Actions<Action> {
    let mut actions = Actions::new();
    for (action, arrow, letter, cross, stick) in [
        (Action::Left, Key::Left, Key::A, PadButton::Left, Tilt::LeftStickLeft),
        (Action::Right, Key::Right, Key::D, PadButton::Right, Tilt::LeftStickRight),
        (Action::Up, Key::Up, Key::W, PadButton::Up, Tilt::LeftStickUp),
        (Action::Down, Key::Down, Key::S, PadButton::Down, Tilt::LeftStickDown),
    ] {
        actions = actions.with(action, arrow).with(action, letter).with(action, cross).with(action, stick);
    }
    let dash = actions.with(Action::Dash, Key::Space).with(Action::Dash, PadButton::South);
    dash.with(Action::Flare, Key::X).with(Action::Flare, PadButton::West)
}

pub fn for_thumbs() -> TouchControls<Action> {
    let stick = TouchControls::new().with_stick([Action::Left, Action::Right, Action::Up, Action::Down]);
    stick.with_button(Action::Dash, "Dash").with_button(Action::Flare, "Flare")
}

/// What the player wants in one tick.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Controls {
    /// At most 1 long.
    pub steer: Vec2,
    pub dash: bool,
    pub flare: bool,
    pub confirm: bool,
    pub pause: bool,
    /// Where a finger has come down. That confirms too.
    pub tap: Option<Vec2>,
    /// −1 or 1 in the tick in which `steer` turns left or right: a step through the gifts.
    pub step: isize,
}

impl Controls {
    /// Confirming and pausing cannot be rebound, so a player can always find the way back.
    pub fn read(actions: &Actions<Action>, input: Input, before: Self) -> Self {
        let steer = actions.vector(Action::Left, Action::Right, Action::Up, Action::Down);
        let side = |steer: Vec2| steer.x.round() as isize;
        let tap = input.touches().find(|touch| touch.is_new).map(|touch| touch.position);
        Self {
            steer,
            tap,
            dash: actions.pressed(Action::Dash),
            flare: actions.pressed(Action::Flare),
            confirm: tap.is_some()
                || input.pressed(Key::Space)
                || input.pressed(Key::Enter)
                || input.pressed(PadButton::South),
            pause: input.pressed(Key::Escape) || input.pressed(PadButton::Start),
            step: if side(steer) == side(before.steer) { 0 } else { side(steer) },
        }
    }
}
