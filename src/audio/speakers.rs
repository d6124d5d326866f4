//! The way to the sound device, which is opened for the first sound.

#[cfg(feature = "audio")]
mod device;

#[cfg(feature = "audio")]
use device::Device;

use super::Command;
use crate::time::Time;

#[derive(Default)]
pub(crate) struct Speakers {
    device: Option<Device>,
    /// What was set before there was a device.
    master_volume: Option<f32>,
    is_frozen: bool,
}

impl Speakers {
    pub(crate) fn send(&mut self, command: Command) {
        match (&self.device, command) {
            (Some(device), command) => device.send(command),
            (None, Command::MasterVolume(volume, _)) => self.master_volume = Some(volume),
            (None, command @ Command::Play(..)) => {
                let device = self.device.insert(Device::open());
                device.set_frozen(self.is_frozen);
                device.send(Command::MasterVolume(self.master_volume.unwrap_or(1.0), Time::ZERO));
                device.send(command);
            }
            (None, _) => {}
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
struct Device;

#[cfg(not(feature = "audio"))]
impl Device {
    fn open() -> Self {
        warn_of_silence("it was built without truetick's feature `audio`");
        Self
    }

    fn send(&self, _: Command) {}

    fn set_frozen(&self, _: bool) {}
}
