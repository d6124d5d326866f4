//! What a game keeps of its particles.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_core::{Color, Draw, Frame, Smooth, Tick, Time, Vec2};

use crate::draw::draw;
use crate::effect::Effect;
use crate::emission::{Burst, Emission};

/// Particles of one [`Effect`]: a stream from where it stands, if the effect has a `rate`, and bursts anywhere.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_particles::{Burst, Emitter};
/// # fn all(ctx: &mut Context, frame: &mut Frame, rocket: Vec2) -> AppResult {
/// let mut smoke = Emitter::new(&ctx.load("smoke.toml")?); // in `init`
///
/// smoke.set_position(rocket); // in `update`
/// smoke.burst(Burst::at(rocket).count(200));
/// smoke.advance(ctx.tick());
///
/// frame.draw(&smoke); // in `render`
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Emitter {
    effect: Effect,
    clock: Smooth<Time>,
    /// Where and how it streams.
    nozzle: Burst,
    /// Where its next stretch of stream begins. One that has not been placed yet has no such point.
    came_from: Option<Vec2>,
    is_streaming: bool,
    seed: u32,
    bursts: u32,
    z: i32,
    /// The stretch that goes on while nothing changes. It is apart, so that it grows with no copy of the rest.
    stream: Option<Emission>,
    past: Arc<VecDeque<Emission>>,
}

impl Emitter {
    /// It stands at the origin, and streams.
    pub fn new(effect: &Effect) -> Self {
        Self {
            effect: effect.clone(),
            clock: Smooth::new(Time::ZERO),
            nozzle: Burst::at(Vec2::ZERO),
            came_from: None,
            is_streaming: true,
            seed: 0,
            bursts: 0,
            z: 0,
            stream: None,
            past: Arc::default(),
        }
    }

    /// The same, standing there.
    #[must_use]
    pub fn with_position(mut self, position: Vec2) -> Self {
        self.teleport(position);
        self
    }

    /// The same with other random numbers, so that two of one effect differ.
    #[must_use]
    pub fn with_seed(self, seed: u32) -> Self {
        Self { seed: seed.wrapping_mul(0x9e37_79b9), ..self }
    }

    /// The same at that z. Within a layer, a higher z covers a lower one.
    #[must_use]
    pub fn with_z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// The same, as if it had been streaming for long: for rain that is there from the first frame.
    #[must_use]
    pub fn prewarmed(mut self) -> Self {
        let life = self.effect.0.longest_life;
        self.pass(life);
        self.clock.teleport(self.clock.get() + life);
        self
    }

    /// Where it streams from.
    pub fn position(&self) -> Vec2 {
        self.nozzle.at
    }

    /// Moves it in the course of the next advance, so that its stream leaves a trail with no gaps.
    pub fn set_position(&mut self, position: Vec2) {
        self.nozzle.at = position;
    }

    /// Moves it with no trail.
    pub fn teleport(&mut self, position: Vec2) {
        (self.nozzle.at, self.came_from) = (position, Some(position));
    }

    /// Turns its stream from now on, by that many radians from the effect's direction.
    pub fn set_rotation(&mut self, rotation: f32) {
        self.nozzle.rotation = rotation;
    }

    /// Multiplies the colours of its stream from now on.
    pub fn set_tint(&mut self, tint: Color) {
        self.nozzle.tint = tint;
    }

    /// Starts or stops its stream. The particles that it has emitted live on.
    pub fn set_streaming(&mut self, is_streaming: bool) {
        self.is_streaming = is_streaming;
    }

    /// Emits many particles at once.
    pub fn burst(&mut self, burst: impl Into<Burst>) {
        self.bursts = self.bursts.wrapping_add(1);
        let (now, seed) = (self.clock.get(), self.seed.wrapping_add(self.bursts));
        Arc::make_mut(&mut self.past).push_back(Emission {
            start: now,
            end: now,
            burst: burst.into(),
            motion: Vec2::ZERO,
            seed,
        });
    }

    /// Lets one tick pass. With a [`scaled`](Tick::scaled) one, the particles slow down, stand still or run backward.
    ///
    /// Going backward emits nothing, and does not bring back a burst or a trail that had died out.
    pub fn advance(&mut self, tick: Tick) {
        if let Some(newer) = self.effect.0.newer() {
            self.effect = Effect(newer);
        }
        self.pass(tick.dt());
        *self.clock.edit(tick) += tick.dt();
    }

    /// How many particles it draws. Of an effect whose lives differ in length, some of those have died already.
    pub fn count(&self) -> u64 {
        self.emissions()
            .filter_map(|emission| emission.run_at(&self.effect.0, self.clock.get()))
            .map(|run| u64::from(run.count))
            .sum()
    }

    fn emissions(&self) -> impl Iterator<Item = &Emission> {
        self.past.iter().chain(&self.stream)
    }

    fn pass(&mut self, length: Time) {
        let (recipe, now) = (&self.effect.0, self.clock.get());
        let from = self.came_from.replace(self.nozzle.at).unwrap_or(self.nozzle.at);
        let burst = Burst { at: from, ..self.nozzle };
        // After a run backward, the stream goes on from where it had got to.
        let start = self.stream.map_or(now, |stream| stream.end.max(now));
        let next = Emission { start, end: now + length, burst, motion: self.nozzle.at - from, seed: self.seed };
        if self.is_streaming && recipe.rate > 0.0 && next.end > next.start {
            let goes_on = |stream: &Emission| {
                (stream.end, stream.burst, stream.motion, next.motion) == (start, burst, Vec2::ZERO, Vec2::ZERO)
            };
            match &mut self.stream {
                Some(stream) if goes_on(stream) => stream.end = next.end,
                stream => Arc::make_mut(&mut self.past).extend(stream.replace(next)),
            }
        }
        // Frames still show the time from `now` on.
        while self.past.front().is_some_and(|oldest| oldest.is_over(recipe, now)) {
            Arc::make_mut(&mut self.past).pop_front();
        }
    }
}

impl Draw for &Emitter {
    fn draw(self, frame: &mut Frame) {
        draw(frame, &self.effect.0.newest(), self.emissions(), self.clock.at(frame.alpha()), self.z);
    }
}
