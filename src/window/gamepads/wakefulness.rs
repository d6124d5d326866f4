//! Keeps the screen on while a pad is being played with. Systems count only the keyboard and the mouse as activity.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(target_os = "linux")]
mod linux;

use std::time::Duration;

#[cfg(target_family = "wasm")]
use browser::{Hold, hold};
#[cfg(target_os = "linux")]
use linux::{Hold, hold};

/// After so long with no press the player has left, and the system's own timer starts.
const HELD_FOR: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Wakefulness {
    /// With the time of the last press.
    hold: Option<(Hold, Duration)>,
}

impl Wakefulness {
    pub(super) fn update(&mut self, is_played: bool, now: Duration) {
        self.hold = match self.hold.take() {
            held if is_played => Some((held.map_or_else(hold, |(held, _)| held), now)),
            held => held.filter(|&(_, played)| now < played + HELD_FOR),
        };
    }
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
type Hold = Option<keepawake::KeepAwake>;

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn hold() -> Hold {
    let awake = keepawake::Builder::default().display(true).idle(true).reason("A game is being played").create();
    awake.inspect_err(|cause| log::info!("the screen may go to sleep during play: {cause}")).ok()
}
