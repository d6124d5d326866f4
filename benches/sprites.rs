//! The engine's CPU time for a tick and for a frame, on wgpu's backend that draws nothing.
//!
//! A frame's time runs from the start of `render` until its work is ready for the driver, so it includes the
//! writing of staging memory. An argument keeps only the rows whose names hold it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use truetick::prelude::*;

const CANVAS: Vec2 = vec2(1280.0, 720.0);

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Batch,
    Retain,
    Spinning,
    Particles,
    OneByOne,
}

struct Swarm {
    way: Way,
    playback: Playback<Clip>,
    batch: SpriteBatch<Mote>,
    singles: Vec<(Smooth<Vec2>, Mote, Playback<Clip>)>,
}

struct Mote {
    velocity: Vec2,
    /// Ticks left, for a particle.
    life: u32,
}

fn bounce(position: &mut Vec2, velocity: &mut Vec2, secs: f32) {
    *position += *velocity * secs;
    *velocity = Vec2::select(position.cmplt(Vec2::ZERO) | position.cmpgt(CANVAS), -*velocity, *velocity);
}

impl Swarm {
    fn spawn(&mut self, rng: &mut Rng, life: u32) {
        self.playback.seek(Time::from_millis(rng.range(0..800)));
        let (at, mote) =
            (rng.range(Vec2::ZERO..CANVAS), Mote { velocity: vec2(rng.f32() - 0.5, rng.f32() - 0.5) * 200.0, life });
        if self.way == Way::OneByOne {
            self.singles.push((Smooth::new(at), mote, self.playback.clone()));
        } else {
            self.batch.spawn_playing(&self.playback, |sprite| sprite.at(at), mote);
        }
    }
}

impl App for Swarm {
    fn init(_: &mut Context) -> AppResult<Self> {
        let sheet = Sheet::grid(&Image::from_rgba(32, 4, vec![255; 512])?, 8, 1)?;
        let playback = Playback::new(Clip::new(sheet.frames(), Time::from_millis(100))?);
        Ok(Self { way: Way::Batch, playback, batch: SpriteBatch::new(), singles: Vec::new() })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, count) = (ctx.tick(), self.batch.len());
        self.batch.advance(tick);
        match self.way {
            Way::Batch => {
                let (positions, motes) = self.batch.positions_and_data_mut(tick);
                positions.iter_mut().zip(motes).for_each(|(at, mote)| bounce(at, &mut mote.velocity, tick.secs()));
            }
            Way::Retain => self.batch.retain(tick, |sprite| {
                bounce(sprite.position, &mut sprite.data.velocity, tick.secs());
                true
            }),
            Way::Spinning => self.batch.retain(tick, |sprite| {
                bounce(sprite.position, &mut sprite.data.velocity, tick.secs());
                *sprite.rotation += tick.secs();
                true
            }),
            Way::Particles => self.batch.retain(tick, |sprite| {
                bounce(sprite.position, &mut sprite.data.velocity, tick.secs());
                sprite.data.life -= 1;
                sprite.data.life > 0
            }),
            Way::OneByOne => self.singles.iter_mut().for_each(|(position, mote, playback)| {
                bounce(position.edit(tick), &mut mote.velocity, tick.secs());
                playback.advance(tick);
            }),
        }
        for _ in self.batch.len()..count {
            // They live 50 ticks on average, so 2% go in each tick.
            let life = ctx.rng().range(1..100);
            self.spawn(ctx.rng(), life);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.draw(&self.batch);
        for (position, _, playback) in &self.singles {
            frame.draw(Sprite::new(playback.at(alpha)).at(position.at(alpha)));
        }
    }
}

struct Empty(u64);

impl App for Empty {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self(0))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0 = black_box(self.0 + ctx.tick().index());
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

fn row(name: &str, way: Way, count: u32) -> Result<(), Error> {
    let mut game = Headless::<Swarm>::new(Config::new("Bench").backend(Backend::Null))?;
    let mut rng = Rng::new(1);
    game.app_mut().way = way;
    for _ in 0..count {
        let life = rng.range(1..100);
        game.app_mut().spawn(&mut rng, life);
    }
    // The median of several rounds, each long enough to hold the work that only some ticks do.
    let mut rounds = Vec::new();
    for _ in 0..if count > 100_000 { 3 } else { 9 } {
        let mut sums = [Duration::ZERO; 3];
        for _ in 0..30 {
            let started = Instant::now();
            game.step(1)?;
            sums[0] += started.elapsed();
            sums[1] += game.draw(0.3)?.cpu_time;
            sums[2] += game.draw(0.7)?.cpu_time;
        }
        rounds.push(sums.map(|sum| sum.as_secs_f64() * 1e3 / 30.0));
    }
    let second = |[tick, upload, frame]: [f64; 3]| 60.0 * (tick + upload) + 84.0 * frame;
    rounds.sort_by(|a, b| second(*a).total_cmp(&second(*b)));
    let median @ [tick, upload, frame] = rounds[rounds.len() / 2];
    println!("{name:12}{count:>10}{tick:>10.3}{upload:>14.3}{frame:>14.4}{:>12.1}", second(median));
    Ok(())
}

fn main() -> Result<(), Error> {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    println!("ms of CPU; a second is 60 ticks and 144 frames");
    println!("{:12}{:>10}{:>10}{:>14}{:>14}{:>12}", "", "sprites", "a tick", "its frame", "other frames", "a second");
    let rows = [
        ("batch", Way::Batch, 10_000),
        ("batch", Way::Batch, 100_000),
        ("batch", Way::Batch, 1_000_000),
        ("retain", Way::Retain, 100_000),
        ("spinning", Way::Spinning, 100_000),
        ("particles", Way::Particles, 100_000),
        ("one by one", Way::OneByOne, 100_000),
    ];
    for (name, way, count) in rows.into_iter().filter(|row| row.0.contains(&filter)) {
        row(name, way, count)?;
    }
    if "empty".contains(&filter) {
        let (mut game, started) = (Headless::<Empty>::new(Config::new("Bench"))?, Instant::now());
        game.step(20_000_000)?;
        println!("an empty game, headless: {:.1} million ticks a second", 20.0 / started.elapsed().as_secs_f64());
    }
    Ok(())
}
