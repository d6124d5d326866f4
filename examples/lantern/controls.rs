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
    /// It has no row in the menu, so a player can always find the way back.
    Pause,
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
    let flare = dash.with(Action::Flare, Key::X).with(Action::Flare, PadButton::West);
    flare.with(Action::Pause, Key::Escape).with(Action::Pause, PadButton::Start)
}

pub fn for_thumbs() -> TouchControls<Action> {
    let stick = TouchControls::new().with_stick([Action::Left, Action::Right, Action::Up, Action::Down]);
    stick.with_button(Action::Dash, "Dash").with_button(Action::Flare, "Flare").with_button(Action::Pause, "Pause")
}

/// What the player wants in one tick.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Controls {
    /// At most 1 long.
    pub steer: Vec2,
    pub dash: bool,
    pub flare: bool,
    pub pause: bool,
    /// It ends the cutscene.
    pub skip: bool,
}

impl Controls {
    pub fn read(actions: &Actions<Action>, input: Input) -> Self {
        let skipping = [Key::Space.into(), Key::Enter.into(), PadButton::South.into(), MouseButton::Left.into()];
        Self {
            steer: actions.vector(Action::Left, Action::Right, Action::Up, Action::Down),
            dash: actions.pressed(Action::Dash),
            flare: actions.pressed(Action::Flare),
            pause: actions.pressed(Action::Pause),
            skip: skipping.into_iter().any(|button: Button| input.pressed(button)),
        }
    }
}
