//! Keeps a match going while the system holds the event loop, as Windows does for as long as the title bar is held,
//! and as a browser does while a page is hidden.

use std::sync::Arc;
use std::time::Duration;

use truetick_core::host::platform::{self, Instant};

use crate::gpu::Wake;

const BEAT_EVERY: Duration = Duration::from_millis(16);
/// Each beat makes a loop that is free come round, so one that misses this many is held.
const HELD_AFTER: Duration = BEAT_EVERY.saturating_mul(3);

pub(super) struct Heartbeat {
    wake: Wake,
    /// The thread beats for as long as this lives. With it is when the loop last came round.
    beating: Option<(Arc<()>, Instant)>,
}

impl Heartbeat {
    pub(super) fn new(wake: Wake) -> Self {
        Self { wake, beating: None }
    }

    /// The loop has come round. From now on it is woken, if that `is_wanted`.
    pub(super) fn keep(&mut self, is_wanted: bool, now: Instant) {
        let running = self.beating.take().map(|(life, _)| life);
        self.beating = is_wanted.then(|| (running.unwrap_or_else(|| start(Arc::clone(&self.wake))), now));
    }

    /// Whether a beat must run logic itself.
    pub(super) fn is_needed(&self, now: Instant) -> bool {
        self.beating.as_ref().is_some_and(|&(_, came_round)| now > came_round + HELD_AFTER)
    }
}

fn start(wake: Wake) -> Arc<()> {
    let life = Arc::new(());
    let is_wanted = Arc::downgrade(&life);
    let beat = move || {
        wake();
        is_wanted.strong_count() > 0
    };
    if let Err(cause) = platform::repeat_unthrottled("heartbeat", BEAT_EVERY, beat) {
        log::warn!("the match will stand still while the window is held or hidden: {cause}");
    }
    life
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn in_a_match_beats_come_and_run_logic_only_once_the_loop_is_held() {
        let (start, (sender, beats)) = (Instant::now(), channel());
        let wake: Wake = Arc::new(move || _ = sender.send(()));
        let is_needed_after =
            |heart: &Heartbeat| [20, 60].map(|millis| heart.is_needed(start + Duration::from_millis(millis)));
        let mut heart = Heartbeat::new(wake);
        heart.keep(true, start);
        beats.recv().unwrap();
        assert_eq!(is_needed_after(&heart), [false, true]);
        heart.keep(false, start);
        assert_eq!(is_needed_after(&heart), [false, false]);
    }
}
