//! The keyboard and the gamepads, turned into what the player means.

use truetick::prelude::*;

/// What the player wants in one tick.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// At most 1 long.
    pub steer: Vec2,
    pub dash: bool,
    pub flare: bool,
    pub confirm: bool,
    pub pause: bool,
    /// −1 or 1 in the tick in which `steer` turns left or right: a step through a menu.
    pub step: isize,
}

impl Controls {
    pub fn read(input: Input, before: Self) -> Self {
        let arrows = vec2(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down));
        let letters = vec2(input.axis(Key::A, Key::D), input.axis(Key::W, Key::S));
        let cross = vec2(input.axis(PadButton::Left, PadButton::Right), input.axis(PadButton::Up, PadButton::Down));
        let sticks: Vec2 = input.pads().map(|pad| pad.left_stick()).sum();
        let steer = (arrows + letters + cross + sticks).clamp_length_max(1.0);
        let side = |steer: Vec2| steer.x.round() as isize;
        let dash = input.pressed(Key::Space) || input.pressed(PadButton::South);
        Self {
            steer,
            dash,
            flare: input.pressed(Key::X) || input.pressed(PadButton::West),
            confirm: dash || input.pressed(Key::Enter),
            pause: input.pressed(Key::Escape) || input.pressed(PadButton::Start),
            step: if side(steer) == side(before.steer) { 0 } else { side(steer) },
        }
    }
}
