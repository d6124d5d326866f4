//! The way to the sound device, which is opened when it is first needed.

#[cfg(feature = "audio")]
#[cfg_attr(target_family = "wasm", path = "speakers/browser.rs")]
mod device;
#[cfg(feature = "audio")]
mod output;
#[cfg(feature = "audio")]
mod player;

#[cfg(feature = "audio")]
use device::Device;

use super::Command;

#[derive(Default)]
pub(crate) struct Speakers {
    device: Option<Device>,
    is_frozen: bool,
}

impl Speakers {
    pub(crate) fn send(&mut self, command: Command) {
        if self.device.is_none() && matches!(command, Command::Play(..) | Command::Set(..)) {
            let device = self.device.insert(Device::open());
            if self.is_frozen {
                device.set_frozen(true);
            }
        }
        if let Some(device) = &mut self.device {
            device.send(command);
        }
    }

    /// Holds every sound, for the developer's pause.
    pub(crate) fn set_frozen(&mut self, frozen: bool) {
        if std::mem::replace(&mut self.is_frozen, frozen) != frozen {
            self.device.iter().for_each(|device| device.set_frozen(frozen));
        }
    }
}

fn warn_of_silence(cause: impl std::fmt::Display) {
    log::warn!("the game runs without sound: {cause}");
}

#[cfg(not(feature = "audio"))]
struct Device {
    has_warned: bool,
}

#[cfg(not(feature = "audio"))]
impl Device {
    fn open() -> Self {
        Self { has_warned: false }
    }

    fn send(&mut self, command: Command) {
        if matches!(command, Command::Play(..)) && !std::mem::replace(&mut self.has_warned, true) {
            warn_of_silence("it was built without truetick's feature `audio`");
        }
    }

    fn set_frozen(&self, _: bool) {}
}
