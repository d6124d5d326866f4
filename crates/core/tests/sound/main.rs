//! Sound, checked by its samples.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod buses;
mod files;
mod fuzz;
mod listing;
mod live;
mod mixing;
mod music;
mod placing;
mod timing;

use test_support::{heap, sounds as build, warnings};
use truetick::glam::DVec2;
use truetick::prelude::*;

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;

/// Ticks a second, so a tick is 10 ms and 480 samples.
const TICK_RATE: u32 = 100;
const RATE: u32 = 48_000;
const SECOND: Time = Time::from_secs(1);

type Update = Box<dyn FnMut(&mut Context, u64)>;

struct Script(Update);

impl App for Script {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("a script is built by `run`".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        (self.0)(ctx, ctx.tick().index());
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

/// Runs `update`, which is given each tick's index.
fn run(ticks: u64, update: impl FnMut(&mut Context, u64) + 'static) -> Headless<Script> {
    let mut game = Headless::with(Config::new("Sound").tick_rate(TICK_RATE), |_| Ok(Script(Box::new(update)))).unwrap();
    game.step(ticks).unwrap();
    game
}

/// That many milliseconds in which every sample is `level`.
fn flat(level: f32, millis: usize) -> Sound {
    Sound::from_mono(RATE, vec![level; 48 * millis]).unwrap()
}

/// Two seconds of a game that plays `play` in tick 0, and then gets its id in each tick.
fn heard(play: Play, then: impl Fn(&Context, u64, SoundId) + 'static) -> Vec<[f32; 2]> {
    let mut id = SoundId::default();
    let game = run(200, move |ctx, tick| {
        if tick == 0 {
            id = ctx.play(play.clone());
        }
        then(ctx, tick, id);
    });
    game.mix(RATE).unwrap().samples().collect()
}

/// As `heard`, with one call at 500 ms.
fn changed(play: Play, change: fn(&Context, SoundId)) -> Vec<[f32; 2]> {
    heard(play, move |ctx, tick, id| {
        if tick == 50 {
            change(ctx, id)
        }
    })
}

fn hum() -> Play {
    Play::new(&flat(0.5, 100)).looping(true)
}

/// Its sample at `t` seconds is `t / 2`.
fn ramp() -> Play {
    Play::new(&Sound::from_mono(RATE, (0..2 * RATE).map(|index| index as f32 / (2 * RATE) as f32)).unwrap())
}

/// Each pair is a millisecond and the left sample there.
#[track_caller]
fn assert_left(samples: &[[f32; 2]], expected: &[(usize, f32)]) {
    for &(millis, level) in expected {
        let found = samples[48 * millis][0];
        assert!((found - level).abs() < 0.004, "{found} at {millis} ms, not {level}");
    }
}

/// How strong a tone of that pitch is in `samples`.
fn amplitude(samples: impl ExactSizeIterator<Item = f32>, rate: u32, hertz: f64) -> f64 {
    let (count, mut sum) = (samples.len() as f64, DVec2::ZERO);
    for (index, sample) in samples.enumerate() {
        sum += DVec2::from_angle(std::f64::consts::TAU * hertz * index as f64 / f64::from(rate)) * f64::from(sample);
    }
    2.0 * sum.length() / count
}
