use std::fmt;

use glam::{Vec2, vec2};

use super::{Binding, Button, Input, PADS, PadButton, PadKind, Tilt};
use crate::time::Time;

/// How far a stick can rest from its centre and still count as centred.
const DEAD_ZONE: f32 = 0.2;
/// Many sticks cannot reach their rim, least of all at a slant. From the first tilt to the second a stick catches up.
const OUTER_ZONE: [f32; 2] = [0.8, 0.9];

/// An analogue control of a gamepad. Sticks go from −1 to 1, with y down; triggers go from 0 to 1.
///
/// [`Pad`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

impl PadAxis {
    pub(super) const ALL: [Self; 6] =
        [Self::LeftX, Self::LeftY, Self::RightX, Self::RightY, Self::LeftTrigger, Self::RightTrigger];

    /// The controls that move it, each with the value that it gives.
    pub(super) fn ways(self) -> &'static [(Binding, f32)] {
        use Binding::Stick;
        match self {
            Self::LeftX => &[(Stick(Tilt::LeftStickLeft), -1.0), (Stick(Tilt::LeftStickRight), 1.0)],
            Self::LeftY => &[(Stick(Tilt::LeftStickUp), -1.0), (Stick(Tilt::LeftStickDown), 1.0)],
            Self::RightX => &[(Stick(Tilt::RightStickLeft), -1.0), (Stick(Tilt::RightStickRight), 1.0)],
            Self::RightY => &[(Stick(Tilt::RightStickUp), -1.0), (Stick(Tilt::RightStickDown), 1.0)],
            Self::LeftTrigger => &[(Binding::Button(Button::Pad(PadButton::LeftTrigger)), 1.0)],
            Self::RightTrigger => &[(Binding::Button(Button::Pad(PadButton::RightTrigger)), 1.0)],
        }
    }
}

impl Tilt {
    /// From 0 to 1, past the dead zone.
    pub(super) fn amount(self, pad: &Pad) -> f32 {
        let (stick, direction) = match self {
            Self::LeftStickLeft => (pad.left_stick(), Vec2::NEG_X),
            Self::LeftStickRight => (pad.left_stick(), Vec2::X),
            Self::LeftStickUp => (pad.left_stick(), Vec2::NEG_Y),
            Self::LeftStickDown => (pad.left_stick(), Vec2::Y),
            Self::RightStickLeft => (pad.right_stick(), Vec2::NEG_X),
            Self::RightStickRight => (pad.right_stick(), Vec2::X),
            Self::RightStickUp => (pad.right_stick(), Vec2::NEG_Y),
            Self::RightStickDown => (pad.right_stick(), Vec2::Y),
        };
        let amount = stick.dot(direction);
        // `max` may give either zero, and which one differs between processors.
        if amount > 0.0 { amount } else { 0.0 }
    }
}

/// One gamepad during one tick, from [`Input::pad`].
///
/// ```
/// # use truetick_core::*;
/// fn drive(ctx: &Context) -> (f32, f32, bool) {
///     let pad = ctx.input().pad(0);
///     (pad.left_stick().x, pad.axis(PadAxis::RightTrigger), pad.pressed(PadButton::South))
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Pad {
    pub(super) input: Input,
    pub(super) index: usize,
}

impl Input {
    /// Gamepad `index`, from 0 to 3. One that is not connected is at rest.
    pub fn pad(&self, index: usize) -> Pad {
        Pad { input: *self, index }
    }

    /// The gamepads that are connected.
    pub fn pads(&self) -> impl Iterator<Item = Pad> + use<> {
        // A press plugs a pad in.
        self.note_interest(PadButton::South, 0);
        let input = *self;
        (0..PADS).map(move |index| input.pad(index)).filter(Pad::is_connected)
    }
}

impl Pad {
    /// Its number, which it keeps while it is connected.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Whether it is plugged in.
    pub fn is_connected(&self) -> bool {
        self.input.connected.get(self.index) == Some(&true)
    }

    /// Whose symbols to show for its buttons.
    pub fn kind(&self) -> PadKind {
        self.told_kind().unwrap_or(PadKind::Generic)
    }

    /// Whether it was plugged in during this tick.
    pub fn just_connected(&self) -> bool {
        self.was_plugged() && self.is_connected()
    }

    /// Whether it was unplugged during this tick.
    pub fn just_disconnected(&self) -> bool {
        self.was_plugged() && !self.is_connected()
    }

    /// Whether `button` is down.
    pub fn held(&self, button: PadButton) -> bool {
        self.input.held.has(self.code(button))
    }

    /// Whether `button` went down in this tick.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.input.fresh.pressed.has(self.code(button))
    }

    /// Whether `button` came up in this tick.
    pub fn released(&self, button: PadButton) -> bool {
        self.input.fresh.released.has(self.code(button))
    }

    /// When `button` went down in this tick: see [`Input::pressed_at`].
    pub fn pressed_at(&self, button: PadButton) -> Option<Time> {
        self.pressed(button).then(|| self.input.stamps.time_of(self.code(button)))
    }

    /// When `button` came up in this tick.
    pub fn released_at(&self, button: PadButton) -> Option<Time> {
        self.released(button).then(|| self.input.stamps.time_of(self.code(button)))
    }

    /// The left stick, at most 1 long. It is zero inside a round dead zone of 0.2, and grows smoothly from there,
    /// to its full length at a tilt of 0.9.
    pub fn left_stick(&self) -> Vec2 {
        self.stick(PadAxis::LeftX, PadAxis::LeftY)
    }

    /// The right stick, with the same dead zones.
    pub fn right_stick(&self) -> Vec2 {
        self.stick(PadAxis::RightX, PadAxis::RightY)
    }

    /// An axis as the device reports it, with no dead zone.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        axis.ways().iter().for_each(|&(way, _)| self.input.note_interest(way, self.index));
        let value = self.input.axes.get(self.index).map_or(0, |axes| axes[axis as usize]);
        (f32::from(value) / f32::from(i16::MAX)).max(-1.0)
    }

    fn stick(&self, x: PadAxis, y: PadAxis) -> Vec2 {
        let tilt = vec2(self.axis(x), self.axis(y));
        let past_dead_zone = |length: f32| (length - DEAD_ZONE) / (1.0 - DEAD_ZONE);
        let (length, [start, end]) = (tilt.length(), OUTER_ZONE);
        // A recording that tells no kind of pad was made with no outer zone.
        let amount = match self.told_kind() {
            Some(_) if length > start => {
                past_dead_zone(start) + (1.0 - past_dead_zone(start)) * (length - start) / (end - start)
            }
            _ => past_dead_zone(length),
        };
        tilt.normalize_or_zero() * amount.clamp(0.0, 1.0)
    }

    fn told_kind(&self) -> Option<PadKind> {
        *self.input.kinds.get(self.index)?
    }

    fn was_plugged(&self) -> bool {
        self.input.fresh.plugged.get(self.index) == Some(&true)
    }

    fn code(&self, button: PadButton) -> u16 {
        self.input.note_interest(button, self.index);
        Button::Pad(button).code(self.index)
    }
}

impl fmt::Debug for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pad")
            .field("index", &self.index)
            .field("is_connected", &self.is_connected())
            .finish_non_exhaustive()
    }
}
