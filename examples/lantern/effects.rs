//! What only shows: sparks, afterimages, numbers and the camera. It draws on random numbers of its own, so
//! changing it does not change the game.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::SCREEN;
use super::media::{FIRE, GOLD, Media};
use super::night::WORLD;

#[derive(Clone, Serialize, Deserialize)]
struct Spark {
    velocity: Vec2,
    /// The share of its velocity that it loses in a second.
    drag: f32,
    seconds: f32,
    color: Color,
}

/// Thousands of points of light, in one draw call.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sparks {
    batch: SpriteBatch<Spark>,
    dot: Sprite,
    rng: Rng,
}

impl Sparks {
    pub fn new(media: &Media, rng: Rng) -> Self {
        Self { batch: SpriteBatch::new(), dot: Sprite::new(&media.dot).additive(true), rng }
    }

    pub fn count(&self) -> usize {
        self.batch.len()
    }

    fn add(&mut self, at: Vec2, velocity: Vec2, drag: f32, seconds: Range<f32>, color: Color) {
        let size = Vec2::splat(if self.rng.chance(0.2) { 2.0 } else { 1.0 });
        let spark = Spark { velocity, drag, seconds: self.rng.range(seconds), color };
        self.batch.spawn_with(self.dot.clone().at(at).size(size).tint(color), spark);
    }

    pub fn burst(&mut self, at: Vec2, count: u32, speed: f32, color: Color) {
        for _ in 0..count {
            let velocity = self.rng.direction() * self.rng.range(0.1..1.0) * speed;
            self.add(at, velocity, 4.0, 0.25..0.9, color);
        }
    }

    /// A ring that comes to rest at about `radius`.
    pub fn ring(&mut self, centre: Vec2, radius: f32) {
        for i in 0..(radius * radius / 12.0) as u32 {
            let velocity = self.rng.direction() * self.rng.range(5.0..6.6) * radius;
            self.add(centre, velocity, 5.5, 0.3..0.5 + radius / 250.0, if i % 2 == 0 { GOLD } else { FIRE });
        }
    }

    /// Now and then, one slow spark somewhere in `area`.
    pub fn drift(&mut self, area: Range<Vec2>, color: Color) {
        if self.rng.chance(0.3) {
            let (at, velocity) = (self.rng.range(area), self.rng.direction() * 7.0);
            self.add(at, velocity, 0.0, 1.0..4.0, color.faded(0.6));
        }
    }

    pub fn update(&mut self, tick: Tick) {
        let dt = tick.secs();
        self.batch.retain(tick, |SpriteMut { position, tint, data: spark, .. }| {
            spark.velocity -= (spark.velocity * spark.drag + vec2(0.0, 8.0 * spark.drag + 2.0)) * dt;
            spark.seconds -= dt;
            *position += spark.velocity * dt;
            *tint = if spark.seconds < 0.2 { spark.color.faded(0.5) } else { spark.color };
            spark.seconds > 0.0
        });
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.draw(&self.batch);
    }
}

/// Points that float up from where they were earned.
#[derive(Clone, Serialize, Deserialize)]
pub struct Number {
    pub position: Smooth<Vec2>,
    pub points: u32,
    pub streak: u32,
    seconds: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Effects {
    pub sparks: Sparks,
    /// Fading silhouettes. Each has how fast it swells.
    pub ghosts: SpriteBatch<f32>,
    pub numbers: Vec<Number>,
    pub camera: Smooth<Camera>,
    focus: Vec2,
    /// From 0 to 1. The shake is its square, so small knocks stay small.
    trauma: f32,
}

impl Effects {
    pub fn new(media: &Media, rng: Rng, focus: Vec2) -> Self {
        let (sparks, camera) = (Sparks::new(media, rng), Smooth::new(Camera::new(focus)));
        Self { sparks, ghosts: SpriteBatch::new(), numbers: Vec::new(), camera, focus, trauma: 0.0 }
    }

    pub fn shake(&mut self, trauma: f32) {
        self.trauma = self.trauma.max((self.trauma + trauma).min(trauma * 2.5)).min(1.0);
    }

    /// The camera rests while `target` is near its middle, and never shows beyond the world.
    pub fn follow(&mut self, tick: Tick, target: Vec2) {
        const SLACK: Vec2 = vec2(36.0, 18.0);
        const SHAKE: f32 = 6.0;
        let wanted = self.focus.clamp(target - SLACK, target + SLACK);
        let margin = SCREEN / 2.0 + SHAKE;
        self.focus = self.focus.lerp(wanted, 6.0 * tick.secs()).clamp(margin, WORLD - margin);
        self.trauma = (self.trauma - 2.2 * tick.secs()).max(0.0);
        let jolt = self.sparks.rng.direction() * self.trauma * self.trauma * SHAKE;
        self.camera.set(tick, Camera::new(self.focus + jolt));
    }

    /// One tick's stretch of a dash.
    pub fn streak(&mut self, from: Vec2, to: Vec2, bearer: Sprite) {
        self.ghosts.spawn_with(bearer.at(from).flash(1.0).tint(Color::hex(0xFF5030).faded(0.3)).additive(true), 0.0);
        for i in 0..4 {
            self.sparks.burst(from.lerp(to, i as f32 / 4.0), 4, 36.0, if i % 2 == 0 { GOLD } else { FIRE });
        }
    }

    /// The white flash of a banished shadow.
    pub fn vanish(&mut self, shadow: Sprite) {
        self.ghosts.spawn_with(shadow.flash(1.0), 3.0);
    }

    pub fn announce(&mut self, at: Vec2, points: u32, streak: u32) {
        // One dash shows one number, its running total.
        let before = self.numbers.pop_if(|_| streak > 1).map_or(0, |number| number.points);
        let position = Smooth::new(at - vec2(0.0, 18.0));
        self.numbers.push(Number { position, points: before + points, streak, seconds: 0.7 });
    }

    pub fn update(&mut self, tick: Tick) {
        let dt = tick.secs();
        self.sparks.drift(self.focus - SCREEN / 2.0..self.focus + SCREEN / 2.0, Color::hex(0xB4DE6E));
        self.sparks.update(tick);
        self.ghosts.retain(tick, |ghost| {
            *ghost.scale += *ghost.data * dt;
            ghost.tint.a = ghost.tint.a.saturating_sub((dt * 400.0 * (2.0 + *ghost.data)) as u8);
            ghost.tint.a > 0
        });
        self.numbers.retain_mut(|number| {
            number.seconds -= dt;
            number.position.edit(tick).y -= 40.0 * number.seconds * dt;
            number.seconds > 0.0
        });
    }
}
