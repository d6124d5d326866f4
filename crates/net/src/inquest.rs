//! After two machines have found different checksums, they swap their states to name the field that differs.

use std::time::Duration;

use truetick_core::host::network::field_that_differs;

use super::link::{Link, PATIENCE};
use super::message::{Failure, Message};

/// A longer state would not arrive in time.
const LONGEST_STATE: usize = 512 << 10;

pub(super) struct Inquest {
    /// The index of the link to the other machine.
    pub(super) link: usize,
    failure: Failure,
    began: Duration,
    /// Each is `None` until it is known, and empty if the game has no state to send.
    ours: Option<String>,
    pub(super) theirs: Option<String>,
}

impl Inquest {
    pub(super) fn new(link: usize, failure: Failure, now: Duration) -> Self {
        Self { link, failure, began: now, ours: None, theirs: None }
    }

    /// Sends this machine's state, once. It gives the failure when there is nothing more to wait for.
    pub(super) fn pursue(
        &mut self,
        link: &mut Link,
        is_host: bool,
        now: Duration,
        state_after: &dyn Fn(u64) -> Option<String>,
    ) -> Option<Failure> {
        let ours = self.ours.get_or_insert_with(|| {
            let state = self.failure.tick.and_then(state_after).filter(|state| state.len() <= LONGEST_STATE);
            link.tell(&Message::State(state.clone().unwrap_or_default()));
            state.unwrap_or_default()
        });
        if self.theirs.is_none() && !link.is_closed() && now <= self.began + PATIENCE {
            return None;
        }
        let theirs = self.theirs.as_deref().unwrap_or_default();
        let field = if is_host { field_that_differs(ours, theirs) } else { field_that_differs(theirs, ours) };
        let cause = match field {
            Some(field) => format!("{}: {field}", self.failure.cause),
            None => format!("{}; a replay with --check may tell why", self.failure.cause),
        };
        Some(Failure { cause, ..self.failure })
    }
}
