//! Gamepads' events to the input latch. Each source of them has a `Pads`, which gives `PadEvent`s by device.

#[cfg(all(feature = "gamepad", target_os = "linux", any(test, not(feature = "udev"))))]
#[cfg_attr(feature = "udev", expect(dead_code))]
mod evdev;
#[cfg(all(feature = "gamepad", any(not(target_os = "linux"), feature = "udev")))]
mod gilrs;
#[cfg(feature = "gamepad")]
mod models;
#[cfg_attr(not(feature = "gamepad"), expect(dead_code))]
mod slots;
mod wakefulness;

#[cfg(all(feature = "gamepad", target_os = "linux", not(feature = "udev")))]
use self::evdev::Pads;
#[cfg(all(feature = "gamepad", any(not(target_os = "linux"), feature = "udev")))]
use self::gilrs::Pads;
use truetick_core::Rumble;
use truetick_core::host::{Latch, platform};

use self::slots::Slots;
use self::wakefulness::Wakefulness;

pub(super) struct Gamepads {
    pads: Pads,
    slots: Slots,
    wakefulness: Wakefulness,
}

impl Gamepads {
    /// Connects the pads that are there already.
    pub(super) fn open(latch: &mut Latch) -> Self {
        let mut gamepads = Self { pads: Pads::open(), slots: Slots::default(), wakefulness: Wakefulness::default() };
        gamepads.poll(latch);
        gamepads
    }

    /// What has happened so far belongs to the time before the change.
    pub(super) fn set_focus(&mut self, has_focus: bool, latch: &mut Latch) {
        self.poll(latch);
        self.slots.set_focus(has_focus, latch);
    }

    pub(super) fn poll(&mut self, latch: &mut Latch) {
        let mut is_played = false;
        self.pads.poll(|device, event, stamp| {
            // Only Linux stamps an event as it comes from the pad.
            let age = stamp.filter(|_| cfg!(target_os = "linux")).and_then(|stamp| stamp.elapsed().ok());
            latch.set_time(platform::now().saturating_sub(age.unwrap_or_default()));
            is_played |= self.slots.take(device, event, latch);
        });
        latch.set_time(platform::now());
        self.wakefulness.update(is_played, platform::now());
    }

    pub(super) fn rumble(&mut self, rumble: Rumble) {
        if let Some(device) = self.slots.device_in_use(rumble.pad) {
            self.pads.rumble(device, rumble);
        }
    }
}

/// Without the feature, no pad is ever connected.
#[cfg(not(feature = "gamepad"))]
struct Pads;

#[cfg(not(feature = "gamepad"))]
impl Pads {
    fn open() -> Self {
        Self
    }

    fn poll(&mut self, _: impl FnMut(usize, slots::PadEvent, Option<std::time::SystemTime>)) {}

    fn rumble(&mut self, _: usize, _: Rumble) {}
}
