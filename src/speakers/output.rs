//! One stream to the system's default device.

#[cfg(any(not(target_os = "linux"), feature = "alsa"))]
mod cpal;
mod feed;
#[cfg(target_os = "linux")]
mod pulse;

use std::any::Any;
use std::sync::{Arc, Mutex};

use truetick_core::host::Player;

use self::feed::Feed;

/// Opens a stream, which plays until it is dropped.
type Open = fn(&Feed) -> Result<Box<dyn Any>, String>;

/// In the order in which they are tried.
const WAYS: &[Open] = &[
    #[cfg(target_os = "linux")]
    pulse::open,
    #[cfg(any(not(target_os = "linux"), feature = "alsa"))]
    cpal::open,
];

#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(super) struct Output {
    _stream: Box<dyn Any>,
    feed: Feed,
}

impl Output {
    pub(super) fn open(player: &Arc<Mutex<Player>>) -> Result<Self, String> {
        let mut causes = Vec::new();
        for open in WAYS {
            let feed = Feed::new(player);
            match open(&feed) {
                Ok(stream) => return Ok(Self { _stream: stream, feed }),
                Err(cause) => causes.push(cause),
            }
        }
        Err(causes.join("; "))
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn is_lost(&self) -> bool {
        self.feed.is_overdue()
    }
}
