//! How often and for how long a window tries to get its device or its surface back.

use std::time::Duration;

use truetick_core::host::platform::Instant;

/// How long a window goes on without pictures, while a driver resets, before that is an error.
const PATIENCE: Duration = Duration::from_secs(20);
/// The pause between attempts.
const RETRY: Duration = Duration::from_millis(250);
/// Time alone is not enough: a window that was hidden, or a machine that slept, made no attempt meanwhile.
const LEAST_ATTEMPTS: u32 = 4;

/// The time since the last frame that was shown, once something has been lost.
#[derive(Default)]
pub(super) struct Outage {
    since: Option<Instant>,
    last_attempt: Option<Instant>,
    attempts: u32,
}

#[derive(Debug, PartialEq)]
pub(super) enum Next {
    Wait,
    Try,
    GiveUp,
}

impl Outage {
    /// What to do at `now` about a device or a surface that is lost.
    pub(super) fn next(&mut self, now: Instant) -> Next {
        if self.last_attempt.is_some_and(|last| now < last + RETRY) {
            return Next::Wait;
        }
        if now > *self.since.get_or_insert(now) + PATIENCE && self.attempts >= LEAST_ATTEMPTS {
            return Next::GiveUp;
        }
        self.last_attempt = Some(now);
        self.attempts += 1;
        Next::Try
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_stays_lost_is_tried_four_times_a_second_and_given_up_after_twenty_seconds() {
        let (start, mut outage) = (Instant::now(), Outage::default());
        let steps: Vec<_> = (0..2100).map(|step| outage.next(start + Duration::from_millis(step * 10))).collect();
        assert_eq!(steps.iter().filter(|next| **next == Next::Try).count(), 81);
        assert_eq!(steps.iter().position(|next| *next == Next::GiveUp), Some(2025));
    }

    #[test]
    fn after_a_long_sleep_it_is_tried_again() {
        let (start, mut outage) = (Instant::now(), Outage::default());
        assert_eq!([0, 3600].map(|secs| outage.next(start + Duration::from_secs(secs))), [Next::Try, Next::Try]);
    }
}
