//! A guest that no longer hears its host calls it again, while the game goes on.

use std::time::Duration;

use truetick_core::host::network::Agreement;

use crate::guest::{Dial, Guest};

/// For how long it tries.
const PATIENCE: Duration = Duration::from_secs(60);
/// The pause after a call that has failed.
const PAUSE: Duration = Duration::from_secs(2);

pub(crate) struct Comeback {
    dial: Dial,
    call: Option<Guest>,
    next_call: Duration,
    ends: Duration,
}

impl Comeback {
    pub(crate) fn new(dial: Dial, now: Duration) -> Self {
        Self { dial, call: None, next_call: now, ends: now + PATIENCE }
    }

    pub(crate) fn has_given_up(&self, now: Duration) -> bool {
        now > self.ends
    }

    /// Gives the call, once the host has let it in.
    pub(crate) fn poll(&mut self, now: Duration) -> Option<(Guest, Agreement)> {
        if self.call.is_none() && now >= self.next_call {
            self.next_call = now + PAUSE;
            self.call = self.dial.call().ok();
        }
        match self.call.as_mut()?.poll() {
            Ok(Some(agreement)) => return self.call.take().map(|guest| (guest, agreement)),
            Ok(None) => {}
            Err(cause) => {
                log::info!("{cause}");
                self.call = None;
                self.next_call = now + PAUSE;
            }
        }
        None
    }
}
