//! One wrestler: how it skates and dashes.

use truetick::prelude::*;

pub const RADIUS: f32 = 24.0;
/// In pixels and seconds.
const PUSH: f32 = 620.0;
const DASH_SPEED: f32 = 470.0;
/// The share of its speed that it loses in a second.
const DRAG: f32 = 1.7;
const DASH_SECS: f32 = 1.1;
const SINK_SECS: f32 = 0.6;

#[derive(Clone, serde::Serialize)]
pub struct Penguin {
    /// From the middle of the floe.
    pub position: Smooth<Vec2>,
    pub velocity: Vec2,
    pub facing: Smooth<Vec2>,
    /// From 0 to 1, at which it can dash.
    pub breath: f32,
    /// 0 on the floe, and 1 once it is under water.
    pub sunk: Smooth<f32>,
    pub wins: u32,
}

impl Penguin {
    pub fn new(position: Vec2, wins: u32) -> Self {
        let facing = Smooth::new(-position.normalize_or(Vec2::X));
        Self {
            position: Smooth::new(position),
            velocity: Vec2::ZERO,
            facing,
            breath: 1.0,
            sunk: Smooth::new(0.0),
            wins,
        }
    }

    pub fn is_standing(&self) -> bool {
        self.sunk.get() == 0.0
    }

    /// True if it dashes.
    pub fn steer(&mut self, tick: Tick, input: Input) -> bool {
        // In a match each player has a whole keyboard, so the arrows and Enter come as they are.
        let keys = vec2(input.axis(Key::A, Key::D), input.axis(Key::W, Key::S));
        let arrows = vec2(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down));
        let way = (keys + arrows + input.pad(0).left_stick()).clamp_length_max(1.0);
        self.velocity += way * PUSH * tick.secs();
        if way != Vec2::ZERO {
            self.facing.set(tick, self.facing.get().rotate_towards(way, 14.0 * tick.secs()));
        }
        self.breath = (self.breath + tick.secs() / DASH_SECS).min(1.0);
        let asks = input.pressed(Key::Space) || input.pressed(Key::Enter) || input.pressed(PadButton::South);
        let dashes = asks && self.breath == 1.0;
        if dashes {
            self.velocity = way.normalize_or(self.facing.get()) * DASH_SPEED;
            self.breath = 0.0;
        }
        dashes
    }

    pub fn glide(&mut self, tick: Tick) {
        let drag = if self.is_standing() { DRAG } else { 4.0 * DRAG };
        self.velocity *= 1.0 - drag * tick.secs();
        *self.position.edit(tick) += self.velocity * tick.secs();
    }

    pub fn sink(&mut self, tick: Tick) {
        self.sunk.set(tick, (self.sunk.get() + tick.secs() / SINK_SECS).min(1.0));
    }

    /// Bounces two that overlap, and tells how hard they met.
    pub fn bump(&mut self, other: &mut Self, tick: Tick) -> Option<f32> {
        let apart = other.position.get() - self.position.get();
        let (overlap, normal) = (2.0 * RADIUS - apart.length(), apart.normalize_or(Vec2::X));
        if overlap <= 0.0 || !self.is_standing() || !other.is_standing() {
            return None;
        }
        *self.position.edit(tick) -= normal * overlap / 2.0;
        *other.position.edit(tick) += normal * overlap / 2.0;
        let closing = (self.velocity - other.velocity).dot(normal).max(0.0);
        let shove = normal * (1.1 * closing + 30.0);
        self.velocity -= shove;
        other.velocity += shove;
        Some(closing)
    }
}
