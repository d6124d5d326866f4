//! What a test can hear.

use super::HeadlessOn;
use crate::audio::{History, PlayedSound, Sound};
use crate::error::Error;
use crate::game::App;
use crate::game::devices::Devices;

/// Sound. `Headless` opens no device; it keeps the game's newest 262,144 sound calls.
impl<A: App, D: Devices> HeadlessOn<A, D> {
    /// The sounds that the game has played, oldest first.
    pub fn sounds(&self) -> Vec<PlayedSound> {
        self.driver.session.sound.history.as_ref().map(|history| history.played().collect()).unwrap_or_default()
    }

    /// What a player would have heard from the start until now, in stereo. Each call takes effect at the sample
    /// of its game time, with no latency. It fails if that is longer than a [`Sound`] can be, or if calls have been forgotten.
    pub fn mix(&self, sample_rate: u32) -> Result<Sound, Error> {
        let history = self.driver.session.sound.history.as_ref();
        history.unwrap_or(&History::default()).mix(sample_rate, self.time())
    }
}
