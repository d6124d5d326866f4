//! The enemies. Each walks, warns and attacks in turn; its kind says for how long, and how.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::media::{ICE, LILAC, Media, RED};

/// Far longer than a night, in seconds. A save could not hold an infinity.
const NEVER: f32 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// Slow, and comes in crowds.
    Shade,
    /// Fast, and turns badly.
    Bat,
    /// Bristles now and then.
    Thorn,
    /// Keeps its distance, and throws orbs.
    Seer,
    /// Takes several blows, and charges.
    Brute,
}

pub struct Traits {
    pub file: &'static str,
    pub radius: f32,
    pub points: u32,
    pub color: Color,
    health: u32,
    speed: f32,
    acceleration: f32,
    /// The seconds that each `Phase` lasts.
    rhythm: [f32; 3],
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Shade, Self::Bat, Self::Thorn, Self::Seer, Self::Brute];

    #[rustfmt::skip]
    pub fn traits(self) -> Traits {
        let (file, radius, points, color, health, speed, acceleration, rhythm) = match self {
            Self::Shade => ("shade.aseprite",  7.0,  10, LILAC,                1,  36.0, 200.0, [NEVER; 3]),
            Self::Bat   => ("bat.aseprite",    5.0,  15, ICE,                  1,  84.0,  80.0, [NEVER; 3]),
            Self::Thorn => ("thorn.aseprite",  8.0,  30, Color::hex(0x4FC890), 1,  32.0, 200.0, [2.6, 0.8, 1.4]),
            Self::Seer  => ("seer.aseprite",   7.0,  50, Color::hex(0xE070D0), 1,  44.0, 200.0, [2.8, 0.7, 0.0]),
            Self::Brute => ("brute.aseprite", 14.0, 200, RED,                  4,  30.0, 600.0, [3.0, 0.9, 0.8]),
        };
        Traits { file, radius, points, color, health, speed, acceleration, rhythm }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Walk,
    Warn,
    Attack,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Shadow {
    pub kind: Kind,
    pub position: Smooth<Vec2>,
    pub velocity: Vec2,
    pub look: Playback<Clip>,
    pub health: u32,
    pub phase: Phase,
    /// Where it will charge or throw.
    pub aim: Vec2,
    /// Falls from 1 after a blow. Until it is 0, the shadow takes no other.
    pub flash: Smooth<f32>,
    /// Rises to 1 as it comes out of the ground. Until then it is harmless.
    pub risen: Smooth<f32>,
    phase_left: f32,
}

impl Shadow {
    pub fn new(kind: Kind, at: Vec2, media: &Media, rng: &mut Rng) -> Self {
        let traits = kind.traits();
        Self {
            kind,
            position: Smooth::new(at),
            velocity: Vec2::ZERO,
            look: Playback::new(media.shadows[kind as usize].walk.clone()).with_rate(rng.range(0.8..1.2)),
            health: traits.health,
            phase: Phase::Walk,
            aim: Vec2::X,
            flash: Smooth::new(0.0),
            risen: Smooth::new(0.0),
            phase_left: traits.rhythm[0] * rng.range(0.5..1.2),
        }
    }

    /// A red shadow cannot be dashed through.
    pub fn is_red(&self) -> bool {
        self.phase == Phase::Attack
    }

    pub fn touches(&self, point: Vec2, radius: f32) -> bool {
        self.position.get().distance(point) < self.kind.traits().radius + radius
    }

    /// Moves toward `prey`, `haste` times as fast as its kind. Returns whether it has just attacked.
    pub fn hunt(&mut self, tick: Tick, prey: Vec2, haste: f32, media: &Media) -> bool {
        let (traits, dt) = (self.kind.traits(), tick.secs());
        let (toward, distance) = (prey - self.position.get()).normalize_and_length();
        self.flash.set(tick, (self.flash.get() - 4.0 * dt).max(0.0));
        self.risen.set(tick, (self.risen.get() + 1.6 * dt).min(1.0));
        self.phase_left -= dt;
        // No attack starts out of sight.
        let turns = self.phase_left < 0.0 && (self.phase != Phase::Walk || distance < 150.0);
        if turns {
            self.phase = [Phase::Warn, Phase::Attack, Phase::Walk][self.phase as usize];
            self.phase_left = traits.rhythm[self.phase as usize];
        }
        let wanted = match (self.kind, self.phase) {
            (Kind::Brute, Phase::Attack) => self.aim * 6.5,
            (Kind::Brute, Phase::Warn) => Vec2::ZERO,
            (kind, phase) => {
                self.aim = toward;
                match kind {
                    _ if phase != Phase::Walk => Vec2::ZERO,
                    Kind::Seer if distance < 95.0 => (toward.perp() - toward) * 0.6,
                    _ => toward * haste,
                }
            }
        };
        self.velocity = self.velocity.move_towards(wanted * traits.speed, traits.acceleration * dt);
        *self.position.edit(tick) += self.velocity * self.risen.get() * dt;
        let clips = &media.shadows[self.kind as usize];
        self.look.play([&clips.walk, &clips.warn, &clips.attack][self.phase as usize]);
        self.look.advance(tick);
        turns && self.phase == Phase::Attack
    }
}

/// Pushes overlapping shadows apart, so that a crowd stays a crowd.
pub fn jostle(shadows: &mut [Shadow], tick: Tick) {
    let bodies: Vec<_> = shadows.iter().map(|it| (it.position.get(), it.kind.traits().radius)).collect();
    for (shadow, &(here, radius)) in shadows.iter_mut().zip(&bodies) {
        let near = bodies.iter().filter(|(there, other)| here.distance_squared(*there) < 256.0 + 4.0 * radius * other);
        let push: Vec2 = near.map(|&(there, other)| (here - there).normalize_or_zero() * other / radius).sum();
        *shadow.position.edit(tick) += push * 24.0 * tick.secs();
    }
}
