//! Flying snow and water.

use truetick::prelude::*;

#[derive(Clone, Default)]
pub struct Spray(Vec<Flake>);

#[derive(Clone)]
struct Flake {
    position: Smooth<Vec2>,
    velocity: Vec2,
    radius: f32,
}

impl Spray {
    pub fn burst(&mut self, rng: &mut Rng, at: Vec2, drift: Vec2, count: u32) {
        self.0.extend((0..count).map(|_| Flake {
            position: Smooth::new(at),
            velocity: drift + rng.direction() * rng.range(30.0..240.0),
            radius: rng.range(2.5..7.0),
        }));
    }

    pub fn update(&mut self, tick: Tick) {
        self.0.retain_mut(|flake| {
            *flake.position.edit(tick) += flake.velocity * tick.secs();
            flake.velocity *= 1.0 - 3.0 * tick.secs();
            flake.radius -= 8.0 * tick.secs();
            flake.radius > 0.0
        });
    }

    pub fn draw(&self, frame: &mut Frame, alpha: Alpha) {
        for flake in &self.0 {
            frame.draw(Shape::circle(flake.position.at(alpha), flake.radius + 1.0).color(Color::hex(0x8fcbe8)));
            frame.draw(Shape::circle(flake.position.at(alpha), flake.radius));
        }
    }
}
