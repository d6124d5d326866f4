//! Points and the combo.

use serde::{Deserialize, Serialize};

/// The shadows in a row that raise the multiplier by one.
const STEP: u32 = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    pub banished: u32,
    pub combo: u32,
    pub best_combo: u32,
    /// Falls from 1, and the combo ends at 0.
    pub fuse: f32,
}

impl Score {
    pub fn multiplier(&self) -> u32 {
        (1 + self.combo / STEP).min(9)
    }

    /// Counts a banished shadow, and returns what it earned.
    pub fn add(&mut self, worth: u32) -> u32 {
        let earned = worth * self.multiplier();
        self.points += earned;
        self.banished += 1;
        self.combo += 1;
        self.best_combo = self.best_combo.max(self.combo);
        self.fuse = 1.0;
        earned
    }

    pub fn burn(&mut self, fuse: f32) {
        self.fuse = (self.fuse - fuse).max(0.0);
        if self.fuse == 0.0 {
            self.combo = 0;
        }
    }

    /// The pitch of the next chime: a combo climbs a pentatonic scale, in just intonation.
    pub fn pitch(&self) -> f32 {
        [1.0, 1.2, 4.0 / 3.0, 1.5, 1.8, 2.0, 2.4, 8.0 / 3.0, 3.0, 3.6][(self.combo % STEP) as usize]
    }
}
