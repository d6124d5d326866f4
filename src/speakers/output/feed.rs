//! What a stream takes its samples from. It notices when the stream stops asking.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use truetick_core::host::Player;
use truetick_core::host::platform::{Instant, lock};

/// A device that asks for no samples for this long is gone, whether it says so or not.
const LONGEST_STALL: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(super) struct Feed {
    player: Arc<Mutex<Player>>,
    /// By when the stream must ask for samples again, or `None` once it has failed for good.
    pub(super) deadline: Arc<Mutex<Option<Instant>>>,
}

impl Feed {
    pub(super) fn new(player: &Arc<Mutex<Player>>) -> Self {
        Self { player: Arc::clone(player), deadline: Arc::new(Mutex::new(Some(Instant::now() + LONGEST_STALL))) }
    }

    pub(super) fn set_sample_rate(&self, sample_rate: u32) {
        lock(&self.player).set_sample_rate(sample_rate.max(1));
    }

    pub(super) fn fill(&self, interleaved: &mut [f32], channels: usize) {
        if let Some(deadline) = &mut *lock(&self.deadline) {
            *deadline = Instant::now() + LONGEST_STALL;
        }
        lock(&self.player).play(interleaved, channels);
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn is_overdue(&self) -> bool {
        lock(&self.deadline).is_none_or(|deadline| Instant::now() > deadline)
    }
}
