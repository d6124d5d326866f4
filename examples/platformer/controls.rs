//! The keyboard and the gamepads, turned into what the player means.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Left,
    Right,
    Down,
    Jump,
    // The rest are for menus, and cannot be rebound.
    Up,
    Confirm,
    Pause,
}

fn directions() -> Actions<Action> {
    let mut actions = Actions::new();
    for (action, arrow, letter, cross, stick) in [
        (Action::Left, Key::Left, Key::A, PadButton::Left, Tilt::LeftStickLeft),
        (Action::Right, Key::Right, Key::D, PadButton::Right, Tilt::LeftStickRight),
        (Action::Down, Key::Down, Key::S, PadButton::Down, Tilt::LeftStickDown),
    ] {
        actions = actions.with(action, arrow).with(action, letter).with(action, cross).with(action, stick);
    }
    actions
}

pub fn for_play() -> Actions<Action> {
    directions().with(Action::Jump, Key::Space).with(Action::Jump, PadButton::South)
}

pub fn for_menus() -> Actions<Action> {
    let up = directions().with(Action::Up, Key::Up).with(Action::Up, Key::W);
    let up = up.with(Action::Up, PadButton::Up).with(Action::Up, Tilt::LeftStickUp);
    let confirm = up.with(Action::Confirm, Key::Space).with(Action::Confirm, Key::Enter);
    confirm
        .with(Action::Confirm, PadButton::South)
        .with(Action::Pause, Key::Escape)
        .with(Action::Pause, PadButton::Start)
}

/// What the player wants of the fox in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From −1 to 1.
    pub run: f32,
    pub presses_jump: bool,
    pub holds_jump: bool,
    pub holds_down: bool,
}

impl Controls {
    pub fn read(actions: &Actions<Action>) -> Self {
        Self {
            run: actions.axis(Action::Left, Action::Right),
            presses_jump: actions.pressed(Action::Jump),
            holds_jump: actions.held(Action::Jump),
            holds_down: actions.held(Action::Down),
        }
    }
}
