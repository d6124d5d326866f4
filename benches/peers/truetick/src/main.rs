//! The scene in truetick. `WAY` picks one of the ways that README.md lists; `batch` is the default.
//!
//! A window follows real time, and this needs a simulated clock. So the runtime is told to run one `update` in each
//! frame, and the program makes the 60 Hz `Tick` and the `Alpha` itself.

mod level;

use level::Level;
use scene::{Body, LIMIT, Run};
use truetick::Clock;
use truetick::prelude::*;

/// Particles live this many ticks on average, so 2% of them are removed and spawned in each.
const MEAN_LIFE: u32 = 50;

enum Sprites {
    Batch(SpriteBatch<Vec2>),
    /// One by one, with the logic that the macroquad program has.
    Single(Vec<Body>),
    /// One by one, each with a `Smooth` and a `Playback`.
    Playbacks(Vec<(Smooth<Vec2>, Vec2, Playback<Clip>)>),
    /// Each has a velocity, and the ticks that it has left.
    Particles(SpriteBatch<(Vec2, u32)>),
    Level(Box<Level>),
}

struct Game {
    run: Run,
    sprites: Sprites,
    clip: Clip,
    ticks: u64,
    into_tick: u32,
}

fn time(units: u32) -> Time {
    Time::from_secs(units.into()) / scene::UNITS_A_SECOND.into()
}

fn playing(clip: &Clip, phase: u32) -> Playback<Clip> {
    let mut playback = Playback::new(clip.clone());
    playback.seek(time(phase));
    playback
}

fn spawn<T>(batch: &mut SpriteBatch<T>, playback: &Playback<Clip>, position: Vec2, data: T) {
    batch.spawn_playing(playback, |sprite| sprite.at(position), data);
}

#[inline]
fn bounce(position: &mut Vec2, velocity: &mut Vec2) {
    scene::bounce(&mut position.x, &mut velocity.x, LIMIT[0]);
    scene::bounce(&mut position.y, &mut velocity.y, LIMIT[1]);
}

impl Game {
    fn tick(&mut self, tick: Tick, rng: &mut Rng) {
        match &mut self.sprites {
            Sprites::Batch(batch) => {
                batch.advance(tick);
                let (positions, velocities) = batch.positions_and_data_mut(tick);
                positions.iter_mut().zip(velocities).for_each(|(position, velocity)| bounce(position, velocity));
            }
            Sprites::Level(level) => level.tick(tick),
            Sprites::Single(bodies) => bodies.iter_mut().for_each(Body::tick),
            Sprites::Playbacks(sprites) => {
                for (position, velocity, playback) in sprites {
                    bounce(position.edit(tick), velocity);
                    playback.advance(tick);
                }
            }
            Sprites::Particles(batch) => {
                batch.advance(tick);
                batch.retain(tick, |sprite| {
                    bounce(sprite.position, &mut sprite.data.0);
                    sprite.data.1 -= 1;
                    sprite.data.1 > 0
                });
                let fresh = playing(&self.clip, 0);
                while batch.len() < self.run.sprites {
                    let velocity = rng.range(Vec2::splat(-4.0)..Vec2::splat(4.0));
                    spawn(batch, &fresh, rng.range(Vec2::ZERO..LIMIT.into()), (velocity, rng.range(1..2 * MEAN_LIFE)));
                }
            }
        }
    }
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let run = Run::from_args();
        let sheet = Sheet::grid(&ctx.load("sheet.png")?, scene::CELLS, 1)?;
        let cells: Vec<_> = sheet.frames().iter().map(|cell| cell.with_pivot(Vec2::ZERO)).collect();
        let clip = Clip::new(&cells, time(scene::CELL_TIME))?;
        let way = std::env::var("WAY");
        let mut sprites = match way.as_deref() {
            Err(_) | Ok("batch" | "turned") => Sprites::Batch(SpriteBatch::new()),
            Ok("single") => Sprites::Single(Vec::with_capacity(run.sprites)),
            Ok("playbacks") => Sprites::Playbacks(Vec::with_capacity(run.sprites)),
            Ok("particles") => Sprites::Particles(SpriteBatch::new()),
            Ok("level") => Sprites::Level(Box::new(Level::new(&clip)?)),
            Ok(other) => return Err(format!("there is no way named {other}").into()),
        };
        let is_turned = way.as_deref() == Ok("turned");
        for (index, body @ Body { position, velocity, phase, .. }) in scene::bodies(run.sprites).enumerate() {
            let (position, velocity, playback) = (position.into(), velocity.into(), playing(&clip, phase));
            match &mut sprites {
                Sprites::Level(_) => break,
                Sprites::Batch(batch) if is_turned => {
                    let scene::Pose { radians, scale } = scene::pose(index);
                    let place = |sprite: Sprite| sprite.at(position).rotation(radians).scale(Vec2::splat(scale));
                    batch.spawn_playing(&playback, place, velocity);
                }
                Sprites::Batch(batch) => spawn(batch, &playback, position, velocity),
                Sprites::Single(bodies) => bodies.push(body),
                Sprites::Playbacks(sprites) => sprites.push((Smooth::new(position), velocity, playback)),
                Sprites::Particles(batch) => {
                    spawn(batch, &playback, position, (velocity, 1 + ctx.rng().range(0..MEAN_LIFE)))
                }
            }
        }
        Ok(Self { run, sprites, clip, ticks: 0, into_tick: 0 })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        // Tick 0 comes before the first frame, and the first frame starts the runtime's clock.
        if ctx.tick().index() == 0 {
            return Ok(());
        }
        let step = self.run.next_frame();
        if step.ticks {
            self.ticks += 1;
            self.tick(Tick::new(self.ticks, 60), ctx.rng());
        }
        self.into_tick = step.into_tick;
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        let alpha = Alpha::new(Tick::new(self.ticks, 60), self.into_tick as f32 / scene::TICK as f32);
        let [red, green, blue] = scene::GROUND;
        frame.clear(Color::rgb(red, green, blue));
        match &self.sprites {
            Sprites::Batch(batch) => frame.draw(batch.at(alpha)),
            Sprites::Particles(batch) => frame.draw(batch.at(alpha)),
            Sprites::Level(level) => {
                level.render(frame, alpha, scene::level::scroll(self.ticks, self.into_tick).into())
            }
            Sprites::Single(bodies) => {
                for body in bodies {
                    let cell = &self.clip.frames()[body.cell_at(self.into_tick) as usize];
                    frame.draw(Sprite::new(cell).at(body.position_at(self.into_tick).into()));
                }
            }
            Sprites::Playbacks(sprites) => {
                for (position, _, playback) in sprites {
                    frame.draw(Sprite::new(playback.at(alpha)).at(position.at(alpha)));
                }
            }
        }
    }
}

fn main() -> Result<(), Error> {
    let config = Config::new("truetick").size(scene::WIDTH, scene::HEIGHT).pixel_art(true).vsync(false).seed(1);
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");
    let config = config.tick_rate(Clock::MAX_RATE).max_ticks_per_frame(1).asset_dir(assets);
    if scene::has_window() {
        return run::<Game>(config);
    }
    let mut game = Headless::<Game>::new(config)?;
    loop {
        game.step(1)?;
        game.draw(1.0)?;
    }
}
