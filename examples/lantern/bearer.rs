//! The player's character: running and dashing. Distances are pixels and timers are seconds.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::gifts::{Gift, Gifts};
use super::media::Media;
use super::night::CLEARING;
use super::shadow::Shadow;

pub const HEARTS: u32 = 5;
/// After a wound, nothing hurts for this long.
pub const MERCY: f32 = 2.0;
const SPEED: f32 = 96.0;
const ACCELERATION: f32 = 1100.0;
const DASH_SPEED: f32 = 440.0;
const DASH_TIME: f32 = 0.16;
/// A press that comes this much too early still counts.
const FORGIVENESS: f32 = 0.14;
/// The cosine of the widest angle by which a dash bends toward a shadow. It closes the gaps between eight keys.
const AIM_HELP: f32 = 0.87;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bearer {
    pub position: Smooth<Vec2>,
    pub velocity: Vec2,
    pub heading: Vec2,
    pub faces_left: bool,
    pub look: Playback<Clip>,
    pub hearts: u32,
    /// Until the next dash.
    pub recharge: f32,
    /// What is left of `MERCY`.
    pub mercy: f32,
    /// How many shadows this dash has banished.
    pub streak: u32,
    /// What is left of the dash. It goes on below zero.
    dash: f32,
    wish: f32,
}

impl Bearer {
    pub fn new(at: Vec2, media: &Media) -> Self {
        Self {
            position: Smooth::new(at),
            velocity: Vec2::ZERO,
            heading: Vec2::X,
            faces_left: false,
            look: Playback::new(media.idle.clone()),
            hearts: HEARTS,
            recharge: 0.0,
            mercy: 0.0,
            streak: 0,
            dash: -1.0,
            wish: 0.0,
        }
    }

    pub fn is_dashing(&self) -> bool {
        self.dash > 0.0
    }

    /// Whether a touch does no harm: in a dash, and for a moment after it.
    pub fn is_ablaze(&self) -> bool {
        self.dash > -0.3
    }

    pub fn ask_to_dash(&mut self) {
        self.wish = FORGIVENESS;
    }

    /// Starts a dash, if one is wanted and ready.
    pub fn try_dash(&mut self, gifts: &Gifts, shadows: &[Shadow]) -> bool {
        if self.wish <= 0.0 || self.recharge > 0.0 || self.dash > -0.04 {
            return false;
        }
        self.dash = DASH_TIME * (1.0 + 0.2 * gifts.level(Gift::Stride));
        (self.recharge, self.wish, self.streak) = (gifts.recharge_time(), 0.0, 0);
        let offsets = shadows.iter().filter(|it| !it.is_red()).map(|it| it.position.get() - self.position.get());
        let in_reach = offsets.filter(|offset| offset.length() < DASH_SPEED * self.dash + 12.0);
        let ahead = in_reach.filter_map(Vec2::try_normalize).filter(|way| way.dot(self.heading) > AIM_HELP);
        let aim = ahead.max_by(|a, b| a.dot(self.heading).total_cmp(&b.dot(self.heading)));
        self.velocity = aim.unwrap_or(self.heading) * DASH_SPEED;
        true
    }

    pub fn steer(&mut self, steer: Vec2) {
        self.heading = steer.try_normalize().unwrap_or(self.heading);
        if steer.x != 0.0 && !self.is_dashing() {
            self.faces_left = steer.x < 0.0;
        }
    }

    pub fn run(&mut self, tick: Tick, steer: Vec2, media: &Media) {
        let dt = tick.secs();
        if !self.is_dashing() {
            self.velocity = self.velocity.clamp_length_max(SPEED * 2.0).move_towards(steer * SPEED, ACCELERATION * dt);
        }
        self.position.set(tick, (self.position.get() + self.velocity * dt).clamp(CLEARING.start, CLEARING.end));
        let on_foot = if steer == Vec2::ZERO { &media.idle } else { &media.run };
        self.look.play(if self.is_dashing() { &media.dash } else { on_foot });
        self.look.advance(tick);
        for timer in [&mut self.dash, &mut self.wish, &mut self.recharge, &mut self.mercy] {
            *timer -= dt;
        }
    }

    /// Ends any dash, and throws the bearer away from `point`.
    pub fn bounce_off(&mut self, point: Vec2) {
        self.dash = self.dash.min(0.0);
        self.velocity = (self.position.get() - point).normalize_or_zero() * SPEED * 2.0;
    }
}
