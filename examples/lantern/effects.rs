//! What only shows: sparks, afterimages, numbers and the camera. Changing it does not change the game.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::SCREEN;
use super::media::{FIRE, GOLD, Media};
use super::night::WORLD;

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
    pub sparks: Emitter,
    pub rings: Emitter,
    pub motes: Emitter,
    /// Fading silhouettes. Each has how fast it swells.
    pub ghosts: SpriteBatch<f32>,
    pub numbers: Vec<Number>,
    pub camera: FollowCamera,
}

impl Effects {
    pub fn new(media: &Media, mut rng: Rng, focus: Vec2) -> Self {
        let [sparks, rings, mut motes] =
            [&media.spark, &media.ring, &media.motes].map(|effect| Emitter::new(effect).with_seed(rng.u32()));
        motes.set_tint(Color::hex(0xB4DE6E));
        let camera =
            FollowCamera::new(focus).with_slack(vec2(36.0, 18.0)).with_bounds(Rect::new(Vec2::ZERO, WORLD), SCREEN);
        Self {
            sparks,
            rings,
            motes: motes.with_position(WORLD / 2.0),
            ghosts: SpriteBatch::new(),
            numbers: Vec::new(),
            camera,
        }
    }

    pub fn burst(&mut self, at: Vec2, count: u32, speed: f32, color: Color) {
        self.sparks.burst(Burst::at(at).count(count).speed(speed).tint(color));
    }

    /// A ring that comes to rest at about `radius`.
    pub fn ring(&mut self, centre: Vec2, radius: f32) {
        for color in [GOLD, FIRE] {
            self.rings.burst(Burst::at(centre).count((radius * radius / 24.0) as u32).speed(radius).tint(color));
        }
    }

    /// One tick's stretch of a dash.
    pub fn streak(&mut self, from: Vec2, to: Vec2, bearer: Sprite) {
        self.ghosts.spawn_with(bearer.at(from).flash(1.0).tint(Color::hex(0xFF5030).faded(0.3)).additive(true), 0.0);
        for i in 0..4 {
            self.burst(from.lerp(to, i as f32 / 4.0), 4, 36.0, if i % 2 == 0 { GOLD } else { FIRE });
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
        for emitter in [&mut self.sparks, &mut self.rings, &mut self.motes] {
            emitter.advance(tick);
        }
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
