//! Stands in for the device without the feature `audio`.

use truetick_core::host::{Player, SoundDevice};

use super::warn_of_silence;

pub(crate) struct Device {
    has_warned: bool,
}

impl Device {
    pub(crate) fn open(_: Player) -> Self {
        Self { has_warned: false }
    }
}

impl SoundDevice for Device {
    fn notify(&mut self, starts_sound: bool) {
        if starts_sound && !std::mem::replace(&mut self.has_warned, true) {
            warn_of_silence("it was built without truetick's feature `audio`");
        }
    }
}
