//! The keyboard and the gamepads, turned into what the player means.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Left,
    Right,
    Down,
    Jump,
}

pub fn for_play() -> Actions<Action> {
    let mut actions = Actions::new();
    for (action, arrow, letter, cross, stick) in [
        (Action::Left, Key::Left, Key::A, PadButton::Left, Tilt::LeftStickLeft),
        (Action::Right, Key::Right, Key::D, PadButton::Right, Tilt::LeftStickRight),
        (Action::Down, Key::Down, Key::S, PadButton::Down, Tilt::LeftStickDown),
    ] {
        actions = actions.with(action, arrow).with(action, letter).with(action, cross).with(action, stick);
    }
    actions.with(Action::Jump, Key::Space).with(Action::Jump, PadButton::South)
}

/// Pausing and confirming cannot be rebound, so a player can always find the way back.
pub fn pauses(input: Input) -> bool {
    input.pressed(Key::Escape) || input.pressed(PadButton::Start) || input.lost_focus()
}

pub fn confirms(input: Input) -> bool {
    input.pressed(Key::Space) || input.pressed(Key::Enter) || input.pressed(PadButton::South)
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
