//! How the fox runs and jumps. Speeds are in pixels a second.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::Controls;
use super::level::Happening;

const SIZE: Vec2 = vec2(12.0, 26.0);
const RUN_SPEED: f32 = 125.0;
const GROUND_GRIP: f32 = 1300.0;
const AIR_GRIP: f32 = 850.0;
const JUMP_SPEED: f32 = 325.0;
const MAX_FALL_SPEED: f32 = 380.0;
pub const GRAVITY: f32 = 900.0;
/// A jump still counts this long after the fox has run off an edge.
const LATE_JUMP: Time = Time::from_millis(100);
/// A press is kept this long for a landing that is about to come.
const EARLY_JUMP: Time = Time::from_millis(120);

#[derive(Clone, Serialize, Deserialize)]
pub struct Fox {
    pub body: Body,
    pub velocity: Vec2,
    pub feet: Smooth<Vec2>,
    pub faces_left: bool,
    /// Positive when it is flattened by a landing, and negative when it is stretched by a jump.
    pub squash: Smooth<f32>,
    late_jump_left: Time,
    early_jump_left: Time,
    /// It is rising by its own jump, which ends early if the button is let go.
    is_jumping: bool,
}

impl Fox {
    pub fn new(feet: Vec2) -> Self {
        Self {
            body: Body::new(Rect::new(feet - vec2(SIZE.x / 2.0, SIZE.y), SIZE)).with_step_height(2.0),
            velocity: Vec2::ZERO,
            feet: Smooth::new(feet),
            faces_left: false,
            squash: Smooth::new(0.0),
            late_jump_left: Time::ZERO,
            early_jump_left: Time::ZERO,
            is_jumping: false,
        }
    }

    pub fn update(&mut self, tick: Tick, controls: Controls, solids: &Solids) -> Option<Happening> {
        *self.squash.edit(tick) *= 0.82;
        self.run(tick, controls.run);
        let has_jumped = self.jump(tick, controls, solids);
        self.velocity.y = (self.velocity.y + self.gravity(controls) * tick.secs()).min(MAX_FALL_SPEED);

        self.body.move_by(self.velocity * tick.secs(), solids);
        self.feet.set(tick, self.body.feet());

        let has_landed = self.body.is_grounded() && self.velocity.y > 150.0;
        if has_landed {
            self.squash.set(tick, 0.3 * self.velocity.y / MAX_FALL_SPEED);
        }
        if self.body.is_grounded() || self.body.ceiling().is_some() {
            self.velocity.y = 0.0;
        }
        if self.body.wall().is_some() && self.body.is_grounded() {
            self.velocity.x = 0.0;
        }
        if has_jumped { Some(Happening::Jump) } else { has_landed.then_some(Happening::Land) }
    }

    /// Throws it upward, whatever the player holds.
    pub fn bounce(&mut self, tick: Tick, speed: f32) {
        self.velocity.y = -speed;
        self.late_jump_left = Time::ZERO;
        self.is_jumping = false;
        self.squash.set(tick, -0.22);
    }

    fn run(&mut self, tick: Tick, direction: f32) {
        let grip = tick.secs() * if self.body.is_grounded() { GROUND_GRIP } else { AIR_GRIP };
        self.velocity.x += (direction * RUN_SPEED - self.velocity.x).clamp(-grip, grip);
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }
    }

    fn jump(&mut self, tick: Tick, controls: Controls, solids: &Solids) -> bool {
        let is_standing = self.body.is_grounded() && self.velocity.y >= 0.0;
        self.late_jump_left = if is_standing { LATE_JUMP } else { self.late_jump_left - tick.dt() };
        self.early_jump_left = if controls.presses_jump { EARLY_JUMP } else { self.early_jump_left - tick.dt() };
        if self.late_jump_left <= Time::ZERO || self.early_jump_left <= Time::ZERO {
            return false;
        }
        (self.late_jump_left, self.early_jump_left) = (Time::ZERO, Time::ZERO);
        if controls.holds_down && self.body.drop_through(solids) {
            return false;
        }
        self.bounce(tick, JUMP_SPEED);
        self.is_jumping = true;
        true
    }

    /// It hangs a little at the top of a jump, and falls faster than it rises.
    fn gravity(&self, controls: Controls) -> f32 {
        let factor = match self.velocity.y {
            ..0.0 if self.is_jumping && !controls.holds_jump => 3.0,
            -40.0..40.0 if controls.holds_jump => 0.6,
            ..0.0 => 1.0,
            _ => 1.35,
        };
        GRAVITY * factor
    }
}
