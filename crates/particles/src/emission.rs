//! When and where particles were born, and which of them are alive at some time.

use serde::{Deserialize, Serialize};
use truetick_core::{Color, Time, Vec2};

use crate::effect::Recipe;
use crate::file::PARTICLES;

/// Particles that are born at one moment, for [`Emitter::burst`](crate::Emitter::burst). A `Vec2` is one at that point.
///
/// ```
/// # use {truetick_core::*, truetick_particles::*};
/// fn splash(drops: &mut Emitter, place: Vec2, force: f32) {
///     drops.burst(Burst::at(place).count(40).speed(force).tint(Color::hex(0x74cbf5)));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Burst {
    pub(crate) at: Vec2,
    pub(crate) count: Option<u32>,
    pub(crate) rotation: f32,
    pub(crate) speed: f32,
    pub(crate) tint: Color,
}

impl Burst {
    /// As the effect has it, at that point.
    pub fn at(at: Vec2) -> Self {
        Self { at, count: None, rotation: 0.0, speed: 1.0, tint: Color::WHITE }
    }

    /// That many particles, in place of the effect's `count`.
    pub fn count(self, count: u32) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Turns its direction and the shape that it comes from, by that many radians. Gravity does not turn.
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Multiplies the particles' speed.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Multiplies their colours.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl From<Vec2> for Burst {
    fn from(at: Vec2) -> Self {
        Self::at(at)
    }
}

/// A burst, or a stretch of a stream. Its times are by its emitter's clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Emission {
    pub(crate) start: Time,
    /// It is `start` for a burst.
    pub(crate) end: Time,
    pub(crate) burst: Burst,
    /// How far the emitter has moved from start to end.
    pub(crate) motion: Vec2,
    pub(crate) seed: u32,
}

/// The particles of an emission that may be alive. Each differs from the one before by the steps.
pub(crate) struct Run {
    pub(crate) count: u32,
    pub(crate) first: u64,
    pub(crate) origin: Vec2,
    pub(crate) origin_step: Vec2,
    /// In seconds.
    pub(crate) age: f32,
    pub(crate) age_step: f32,
}

impl Emission {
    pub(crate) fn is_over(&self, recipe: &Recipe, time: Time) -> bool {
        time.as_units().saturating_sub(self.end.as_units()) > recipe.longest_life.as_units()
    }

    /// Particle `n` of a stream is born at `n / rate`, so its stretches join with no seam at any tick rate.
    pub(crate) fn run_at(&self, recipe: &Recipe, time: Time) -> Option<Run> {
        let [start, end, now, life] = [self.start, self.end, time, recipe.longest_life].map(Time::as_secs_f64);
        if self.start == self.end {
            let count = self.burst.count.unwrap_or(recipe.count).min(PARTICLES.most as u32);
            let run = Run {
                count,
                first: 0,
                origin: self.burst.at,
                origin_step: Vec2::ZERO,
                age: (now - start) as f32,
                age_step: 0.0,
            };
            return Some(run).filter(|_| (0.0..life).contains(&(now - start)) && count > 0);
        }
        let [first, last] = [start.max(now - life), end.min(now)].map(|time| (time * recipe.rate).ceil());
        let (born, pace) = (first / recipe.rate, self.motion.as_dvec2() / (end - start));
        (last > first).then(|| Run {
            count: ((last - first) as u32).min(PARTICLES.most as u32),
            first: first as u64,
            origin: self.burst.at + (pace * (born - start)).as_vec2(),
            origin_step: (pace / recipe.rate).as_vec2(),
            age: (now - born) as f32,
            age_step: (-1.0 / recipe.rate) as f32,
        })
    }
}
