//! A beetle, which walks up and down and turns at walls and edges.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::fox::GRAVITY;

const SIZE: Vec2 = vec2(12.0, 10.0);
const SPEED: f32 = 24.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct Beetle {
    pub body: Body,
    pub feet: Smooth<Vec2>,
    pub velocity: Vec2,
}

impl Beetle {
    pub fn new(feet: Vec2) -> Self {
        let body = Body::new(Rect::new(feet - vec2(SIZE.x / 2.0, SIZE.y), SIZE));
        Self { body, feet: Smooth::new(feet), velocity: vec2(-SPEED, 0.0) }
    }

    pub fn update(&mut self, tick: Tick, solids: &Solids) {
        self.velocity.y += GRAVITY * tick.secs();
        self.body.move_by(self.velocity * tick.secs(), solids);
        self.feet.set(tick, self.body.feet());
        if self.body.is_grounded() {
            self.velocity.y = 0.0;
            let nose = self.body.feet() + vec2(self.velocity.x.signum() * SIZE.x / 2.0, -1.0);
            let is_at_edge = solids.ray(nose, nose + vec2(0.0, 15.0)).is_none();
            if is_at_edge || self.body.wall().is_some() {
                self.velocity.x = -self.velocity.x;
            }
        }
    }
}
