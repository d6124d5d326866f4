//! How many sprites can this machine move? Hold Space or the left mouse button to add bunnies.
//!
//! Measure with `cargo run --release --example bunnymark -- --no-vsync --bunnies 100000`.

use truetick::prelude::*;

/// Pixels a second, each second.
const GRAVITY: f32 = 1400.0;
const ADDED_A_SECOND: f32 = 6000.0;
const TINTS: [u32; 6] = [0xffffff, 0xffe08a, 0xffb8d0, 0xa8e0ff, 0xb4f0b4, 0xd8c0ff];

struct Bunnymark {
    image: Image,
    /// Each bunny carries its velocity.
    bunnies: SpriteBatch<Vec2>,
}

impl Bunnymark {
    fn spawn(&mut self, rng: &mut Rng, position: Vec2, count: usize) {
        for &tint in TINTS.iter().cycle().take(count) {
            let velocity = rng.direction() * rng.range(100.0..700.0_f32);
            self.bunnies.spawn_with(Sprite::new(&self.image).at(position).tint(Color::hex(tint)), velocity);
        }
    }
}

impl App for Bunnymark {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let mut game = Self { image: ctx.load("bunny.png")?, bunnies: SpriteBatch::new() };
        let (position, count) = (ctx.size() / 2.0, ctx.option("bunnies")?);
        game.spawn(ctx.rng(), position, count);
        Ok(game)
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        if input.held(Key::Space) || input.held(MouseButton::Left) {
            let position = input.cursor().unwrap_or(ctx.size() / 2.0);
            self.spawn(ctx.rng(), position, (ADDED_A_SECOND * tick.secs()).round() as usize);
        }
        if input.pressed(Key::Escape) {
            ctx.quit();
        }

        let (secs, far) = (tick.secs(), ctx.size() - vec2(16.0, 22.0));
        let (positions, velocities) = self.bunnies.positions_and_data_mut(tick);
        for (position, velocity) in positions.iter_mut().zip(velocities) {
            velocity.y += GRAVITY * secs;
            *position += *velocity * secs;
            if position.x < 16.0 || position.x > far.x {
                position.x = position.x.clamp(16.0, far.x);
                velocity.x = -velocity.x;
            }
            if position.y > far.y {
                position.y = far.y;
                velocity.y = -ctx.rng().range(500.0..1350.0_f32);
            }
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.clear(Color::hex(0x3d3a78));
        frame.draw(&self.bunnies);
        let (count, fps, calls) = (self.bunnies.len(), frame.fps().unwrap_or(0.0), frame.stats().draw_calls);
        let status = format!("{count} bunnies    {fps:.0} frames/s    {calls} draw calls");
        let width = frame.size().x;
        frame.draw(Shape::rect(Vec2::ZERO, vec2(width, 44.0)).color(Color::hex(0x1b1533)));
        frame.draw(Text::new(status).size(20.0).pivot(vec2(0.0, 0.5)).at(vec2(16.0, 22.0)));
        let help = Text::new("Hold Space or the mouse button for more").size(18.0).color(Color::hex(0xffd45e));
        frame.draw(help.pivot(vec2(1.0, 0.5)).at(vec2(width - 16.0, 22.0)));
    }
}

fn main() -> Result<(), Error> {
    run::<Bunnymark>(Config::new("Bunnymark").option("bunnies", 1000, "How many bunnies to start with").with_args())
}
