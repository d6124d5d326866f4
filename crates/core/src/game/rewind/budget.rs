//! How many snapshots fit in memory. A snapshot is opaque, so this goes by how much the process has grown.

use std::time::Duration;

use crate::platform::{self, Instant};

/// Asking the system takes microseconds, and a small game's snapshot far less.
const ASK_EVERY: Duration = Duration::from_millis(1);
/// The first, from which every tick can be reached, and one near the present.
const FEWEST: usize = 2;

pub(super) struct Budget {
    bytes: u64,
    /// The most that the game allows, however small they are.
    most: usize,
    allowed: usize,
    /// What the process is taken to hold without them.
    base: u64,
    /// What it held when some were last dropped. An allocator may keep that memory, and use it for the next ones.
    peak: u64,
    count_at_peak: usize,
    asked: Instant,
}

impl Budget {
    pub(super) fn new(bytes: u64, most: usize) -> Self {
        let base = platform::memory_in_use().unwrap_or(0);
        Self { bytes, most, allowed: most, base, peak: 0, count_at_peak: 0, asked: Instant::now() }
    }

    /// How many may be kept, now that there are `count`.
    pub(super) fn allowed(&mut self, count: usize) -> usize {
        if self.asked.elapsed() >= ASK_EVERY {
            self.asked = Instant::now();
            if let Some(in_use) = platform::memory_in_use() {
                self.adjust(count, in_use);
            }
        }
        self.allowed
    }

    fn adjust(&mut self, count: usize, in_use: u64) {
        self.base = self.base.min(in_use);
        let taken = in_use - self.base;
        let has_grown = in_use > self.peak + self.bytes / 32;
        if taken > self.bytes / 4 * 3 && has_grown {
            if self.allowed <= FEWEST && count <= self.count_at_peak {
                // It is the game that has grown.
                self.base = in_use;
            }
            self.allowed = (count / 2).max(FEWEST).min(self.most);
            (self.peak, self.count_at_peak) = (in_use, count);
        } else if taken < self.bytes / 2 && count >= self.allowed {
            self.allowed = (self.allowed + 1).min(self.most);
            self.peak = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes 5,000 snapshots of `each` bytes in a process that holds `own(step)` besides. Gives the most that they took,
    /// and how many there are in the end.
    fn simulate(each: u64, own: impl Fn(u64) -> u64) -> (u64, usize) {
        let mut budget = Budget { base: own(0), ..Budget::new(512, 600) };
        let (mut count, mut most_taken) = (0, 0);
        for step in 0..5000 {
            count = (count + 1).min(budget.allowed);
            most_taken = most_taken.max(count as u64 * each);
            budget.adjust(count, own(step) + count as u64 * each);
        }
        (most_taken, count)
    }

    #[test]
    fn snapshots_stay_inside_the_budget_and_use_a_good_part_of_it() {
        for each in [1, 5, 40, 120] {
            let (most_taken, count) = simulate(each, |_| 100);
            assert!(most_taken <= 512 && count as u64 * each >= 190, "{each}: {most_taken}, {count}");
        }
        assert_eq!(simulate(900, |_| 100), (1800, FEWEST));
    }

    #[test]
    fn a_game_that_grows_by_itself_gets_its_snapshots_back() {
        assert_eq!(simulate(0, |step| step.min(700)).1, 600);
    }
}
