//! The shortest whole game: the arrow keys move a ball.

use truetick::prelude::*;

struct Game {
    ball: Smooth<Vec2>,
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self { ball: Smooth::new(ctx.size() / 2.0) })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        let direction = vec2(input.axis(Key::Left, Key::Right), input.axis(Key::Up, Key::Down));
        *self.ball.edit(tick) += direction * 300.0 * tick.secs();
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.clear(Color::hex(0x2b1f3d));
        frame.draw(Shape::circle(self.ball.at(alpha), 24.0).color(Color::hex(0xffd45e)));
    }
}

fn main() -> Result<(), Error> {
    run::<Game>(Config::new("Arrow keys move the ball").size(640, 360).with_args())
}
