//! What comes when: the game's difficulty.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::night::CLEARING;
use super::shadow::Kind;

/// From that second on, a kind has that many more lots in the draw for the next shadow.
const TRICKLE: [(Kind, f32, usize); 8] = [
    (Kind::Shade, 0.0, 12),
    (Kind::Bat, 20.0, 3),
    (Kind::Thorn, 40.0, 2),
    (Kind::Seer, 75.0, 1),
    (Kind::Thorn, 120.0, 1),
    (Kind::Seer, 160.0, 1),
    (Kind::Thorn, 200.0, 2),
    (Kind::Seer, 240.0, 1),
];
const SURGE_EVERY: f32 = 11.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Waves {
    rng: Rng,
    /// The shadows that the trickle owes.
    owed: f32,
    surges: u32,
}

impl Waves {
    pub fn new(rng: Rng, seconds: f32) -> Self {
        Self { rng, owed: seconds / 6.0, surges: (seconds / SURGE_EVERY) as u32 }
    }

    /// The shadows that rise in this tick, `seconds` into the night.
    pub fn arrivals(&mut self, tick: Tick, seconds: f32, prey: Vec2) -> Vec<(Kind, Vec2)> {
        let mut offsets = Vec::new();
        self.owed += (0.6 + seconds / 55.0 + seconds * seconds / 14_000.0) * tick.secs();
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            let open = TRICKLE.iter().filter(|&&(_, from, _)| seconds >= from);
            let lots: Vec<Kind> = open.flat_map(|&(kind, _, share)| std::iter::repeat_n(kind, share)).collect();
            let kind = *self.rng.choose(&lots).unwrap_or(&Kind::Shade);
            offsets.push((kind, self.rng.direction() * self.rng.range(110.0..190.0)));
        }
        if seconds >= self.surges as f32 * SURGE_EVERY {
            offsets.extend(self.surge(seconds));
            self.surges += 1;
        }
        // One that would rise among the trees rises on the other side instead.
        let inside = |at: Vec2| at.clamp(CLEARING.start, CLEARING.end);
        let place = |offset: Vec2| Vec2::select(inside(prey + offset).cmpeq(prey + offset), offset, -offset) + prey;
        offsets.into_iter().map(|(kind, offset)| (kind, place(offset))).collect()
    }

    /// A formation, as offsets from the prey.
    fn surge(&mut self, seconds: f32) -> Vec<(Kind, Vec2)> {
        let (count, way) = (6 + (seconds / 7.0) as u32, self.rng.direction());
        let ring = |kind, count: u32, radius: f32| {
            (0..count).map(move |i| (kind, way.rotate(Vec2::from_angle(TAU * i as f32 / count as f32)) * radius))
        };
        let file = |kind, i: u32| (kind, way * (110.0 + 5.0 * i as f32) + way.perp() * (i % 3) as f32 * 11.0);
        match self.surges % 5 {
            0 => ring(Kind::Shade, count, 100.0).collect(),
            1 => (0..count).map(|i| file(Kind::Shade, i)).collect(),
            2 => (0..count * 2 / 3).map(|i| file(Kind::Bat, i)).collect(),
            3 => ring(Kind::Thorn, count / 3, 100.0).chain(ring(Kind::Shade, count, 130.0)).collect(),
            _ => ring(Kind::Brute, 1 + self.surges / 5, 125.0).chain(ring(Kind::Bat, count / 2, 170.0)).collect(),
        }
    }
}
