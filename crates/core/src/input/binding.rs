//! What an action can be bound to.

use glam::Vec2;

use super::{Button, Key, MouseButton, PadButton};

/// A button, or a direction of a stick or the wheel. As text it is `Space`, `Mouse Left`, `Pad South`, `Left Stick Up` or
/// `Wheel Down`.
///
/// ```
/// # use truetick_core::*;
/// let actions = Actions::new().with("next", Scroll::WheelDown).with("next", Tilt::RightStickRight);
/// let names: Vec<String> = actions.bindings("next").iter().map(Binding::to_string).collect();
/// assert_eq!(names, ["Wheel Down", "Right Stick Right"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Binding {
    /// A key, or a button of the mouse or a gamepad.
    Button(Button),
    /// It counts as down from half-way on.
    Stick(Tilt),
    /// It is pressed in each tick in which the wheel completes a notch, and held for that tick.
    Wheel(Scroll),
}

listed! {
    /// The mouse's wheel, turned one way. Up is away from the player.
    ///
    /// [`Binding`] has an example.
    pub enum Scroll {
        WheelUp, WheelDown, WheelLeft, WheelRight,
    }
}

impl Scroll {
    /// As [`Input::wheel`](super::Input::wheel) has it.
    pub(super) fn direction(self) -> Vec2 {
        match self {
            Self::WheelUp => Vec2::Y,
            Self::WheelDown => Vec2::NEG_Y,
            Self::WheelLeft => Vec2::X,
            Self::WheelRight => Vec2::NEG_X,
        }
    }
}

listed! {
    /// A stick of a gamepad, pushed one way.
    ///
    /// [`Binding`] has an example.
    pub enum Tilt {
        LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown,
        RightStickLeft, RightStickRight, RightStickUp, RightStickDown,
    }
}

impl Binding {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        Button::all().map(Self::Button).chain(Tilt::all().map(Self::Stick)).chain(Scroll::all().map(Self::Wheel))
    }

    /// Whether it is on a gamepad, and not on the keyboard or the mouse.
    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::Button(Button::Pad(_)) | Self::Stick(_))
    }
}

impl From<Tilt> for Binding {
    fn from(tilt: Tilt) -> Self {
        Self::Stick(tilt)
    }
}

impl From<Scroll> for Binding {
    fn from(scroll: Scroll) -> Self {
        Self::Wheel(scroll)
    }
}

macro_rules! from_buttons {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Binding {
            fn from(button: $kind) -> Self {
                Self::Button(button.into())
            }
        }
    )*};
}
from_buttons!(Button, Key, MouseButton, PadButton);
