//! The dust, the sparks and the sounds that go with what happens.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::level::{Happening, Level};
use super::media::{self, CREAM, GOLD, LILAC, Media, ORANGE};

/// A running fox raises dust this often.
const STRIDE: Time = Time::from_millis(233);

/// Each puff carries its velocity.
#[derive(Clone, Serialize, Deserialize)]
pub struct Effects {
    pub puffs: SpriteBatch<Vec2>,
    puff: Playback<Clip>,
}

impl Effects {
    pub fn new(media: &Media) -> Self {
        Self { puffs: SpriteBatch::new(), puff: Playback::new(media.puff.clone()).with_looping(Looping::Once) }
    }

    pub fn show(&mut self, ctx: &mut Context, happening: Happening, level: &Level) -> AppResult {
        let (feet, middle) = (level.fox.body.feet(), level.fox.body.rect().center());
        let (sound, at, color, count, speed) = match happening {
            Happening::Jump => ("jump", feet, CREAM, 2, 30.0),
            Happening::Land => ("land", feet, CREAM, 2, 60.0),
            Happening::Bounce => ("spring", feet, GOLD, 6, 70.0),
            Happening::Stomp => ("stomp", feet, LILAC, 8, 80.0),
            Happening::Hurt => ("hurt", middle, ORANGE, 12, 130.0),
            Happening::Berry(at) => ("berry", at, GOLD, 5, 90.0),
            Happening::Lamp(at) => ("lamp", at, GOLD, 8, 80.0),
            Happening::Goal => ("goal", level.flag.center(), GOLD, 16, 170.0),
        };
        for index in 0..count {
            let direction = Vec2::from_angle(std::f32::consts::TAU * index as f32 / count as f32);
            self.puffs.spawn_playing(&self.puff, |puff| puff.at(at).tint(color), direction * speed);
        }
        let pitch = if sound == "berry" { [1.0, 1.125, 1.25, 1.5][level.berries_eaten % 4] } else { 1.0 };
        media::play(ctx, sound, pitch)
    }

    pub fn update(&mut self, tick: Tick, level: &Level) {
        let fox = &level.fox;
        let is_running = level.back_at.is_none() && fox.body.is_grounded() && fox.velocity.x.abs() > 100.0;
        if is_running && level.clock.wrapped(STRIDE) < tick.dt() {
            let heel = fox.body.feet() - vec2(fox.velocity.x / 25.0, 2.0);
            self.puffs.spawn_playing(&self.puff, |puff| puff.at(heel).scale(Vec2::splat(0.7)), vec2(0.0, -14.0));
        }
        self.puffs.advance(tick);
        self.puffs.retain(tick, |puff| {
            *puff.position += *puff.data * tick.secs();
            *puff.data *= 0.92;
            !puff.is_finished()
        });
    }
}
