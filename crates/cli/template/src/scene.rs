//! A star falls, and the player catches it with the arrows, a stick or a finger.

use truetick::prelude::*;

#[derive(Clone, serde::Serialize)]
pub struct Scene {
    pub score: u32,
    pub lives: u32,
    pub cloud: Smooth<Vec2>,
    star: Smooth<Vec2>,
    pictures: [Image; 3],
    chime: Sound,
}

impl Scene {
    pub fn new(ctx: &Context) -> AppResult<Self> {
        let pictures = [ctx.load("night.png")?, ctx.load("icon.png")?, ctx.load("cloud.png")?];
        let [cloud, star] = [vec2(480.0, 480.0), vec2(480.0, -40.0)].map(Smooth::new);
        Ok(Self { score: 0, lives: 3, cloud, star, pictures, chime: ctx.load("catch.wav")? })
    }

    /// One tick. A `Smooth` remembers where it was, so that frames can be drawn between two ticks.
    pub fn update(&mut self, ctx: &mut Context) {
        let (tick, input, x) = (ctx.tick(), ctx.input(), self.cloud.get().x);
        let finger = input.touches().next().map_or(0.0, |touch| (touch.position.x - x) / 40.0);
        let steer = input.axis(Key::Left, Key::Right) + input.pad(0).left_stick().x + finger;
        self.cloud.edit(tick).x = (x + steer.clamp(-1.0, 1.0) * 700.0 * tick.secs()).clamp(0.0, ctx.size().x);
        self.star.edit(tick).y += (260.0 + 12.0 * self.score as f32) * tick.secs();

        if self.star.get().distance(self.cloud.get()) < 70.0 {
            self.score += 1;
            ctx.play(&self.chime);
        } else if self.star.get().y > ctx.size().y + 40.0 {
            self.lives -= 1;
        } else {
            return;
        }
        self.star.teleport(vec2(ctx.rng().range(60.0..900.0), -40.0));
    }
}

impl Draw for &Scene {
    fn draw(self, frame: &mut Frame) {
        let ([night, star, cloud], at) = (&self.pictures, self.star.at(frame.alpha()));
        frame.draw(Sprite::new(night).at(frame.size() / 2.0).size(frame.size()));
        frame.draw(Sprite::new(star).at(at).size(Vec2::splat(72.0)).rotation(at.y / 150.0));
        frame.draw(Sprite::new(cloud).at(self.cloud.at(frame.alpha())).scale(Vec2::splat(0.5)));
        frame.draw(Text::new(format!("Stars {}   Lives {}", self.score, self.lives)).at(vec2(20.0, 14.0)).size(24.0));
    }
}
