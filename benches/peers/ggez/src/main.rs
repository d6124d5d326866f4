//! The scene in ggez: an `InstanceArray` that is set every frame, as in its `bunnymark` example.

use ggez::conf::{WindowMode, WindowSetup};
use ggez::graphics::{Canvas, Color, DrawParam, Image, InstanceArray, Rect, Sampler};
use ggez::{Context, ContextBuilder, GameResult, event};
use scene::{Body, CELLS, GROUND, Run};

struct Game {
    run: Run,
    bodies: Vec<Body>,
    sprites: InstanceArray,
    into_tick: u32,
}

impl event::EventHandler for Game {
    fn update(&mut self, _: &mut Context) -> GameResult {
        let step = self.run.next_frame();
        if step.ticks {
            self.bodies.iter_mut().for_each(Body::tick);
        }
        self.into_tick = step.into_tick;
        Ok(())
    }

    fn draw(&mut self, ctx: &mut Context) -> GameResult {
        let cell_width = 1.0 / CELLS as f32;
        self.sprites.set(self.bodies.iter().map(|body| {
            let source = Rect::new(body.cell_at(self.into_tick) as f32 * cell_width, 0.0, cell_width, 1.0);
            DrawParam::new().src(source).dest(body.position_at(self.into_tick))
        }));
        let mut canvas = Canvas::from_frame(ctx, Color::from_rgb(GROUND[0], GROUND[1], GROUND[2]));
        canvas.set_sampler(Sampler::nearest_clamp());
        canvas.draw(&self.sprites, DrawParam::default());
        canvas.finish(ctx)
    }
}

fn main() -> GameResult {
    let run = Run::from_args();
    let (ctx, event_loop) = ContextBuilder::new("bench-ggez", "truetick")
        .with_conf_file(false)
        .window_setup(WindowSetup::default().vsync(false))
        .window_mode(WindowMode::default().dimensions(scene::WIDTH as f32, scene::HEIGHT as f32))
        .build()?;
    let mut sprites = InstanceArray::new(&ctx, Image::from_bytes(&ctx, scene::SHEET)?);
    sprites.resize(&ctx, run.sprites);
    let bodies = scene::bodies(run.sprites).collect();
    event::run(ctx, event_loop, Game { run, bodies, sprites, into_tick: 0 })
}
