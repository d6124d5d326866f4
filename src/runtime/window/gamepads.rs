//! Gamepads' events to the input latch. This module is the only one that names gilrs.

#[cfg(any(feature = "gamepad", test))]
mod slots;
#[cfg(feature = "gamepad")]
mod system;

#[cfg(feature = "gamepad")]
pub(super) use system::Gamepads;

/// Without the feature, no pad is ever connected.
#[cfg(not(feature = "gamepad"))]
pub(super) struct Gamepads;

#[cfg(not(feature = "gamepad"))]
impl Gamepads {
    pub(super) fn open(_: &mut crate::input::Latch) -> Self {
        Self
    }

    pub(super) fn set_focus(&mut self, _: bool, _: &mut crate::input::Latch) {}

    pub(super) fn poll(&mut self, _: &mut crate::input::Latch) {}
}
