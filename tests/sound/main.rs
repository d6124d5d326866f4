//! Sound, checked by its samples and with no device.

#[path = "../support/caps.rs"]
mod caps;

mod files;
mod keys;
mod listing;
mod mixing;

use std::cell::RefCell;

use truetick::glam::DVec2;
use truetick::prelude::*;

/// Ticks a second, so a tick is 10 ms and 480 samples.
const TICK_RATE: u32 = 100;
const RATE: u32 = 48_000;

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

/// How strong a tone of that pitch is in `samples`.
fn amplitude(samples: impl ExactSizeIterator<Item = f32>, rate: u32, hertz: f64) -> f64 {
    let (count, mut sum) = (samples.len() as f64, DVec2::ZERO);
    for (index, sample) in samples.enumerate() {
        sum += DVec2::from_angle(std::f64::consts::TAU * hertz * index as f64 / f64::from(rate)) * f64::from(sample);
    }
    2.0 * sum.length() / count
}

thread_local!(static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// The library's warnings on this thread during `work`.
fn warnings(work: impl FnOnce()) -> Vec<String> {
    struct Logger;
    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            if record.target().starts_with("truetick") {
                WARNINGS.with_borrow_mut(|all| all.push(record.args().to_string()));
            }
        }
        fn flush(&self) {}
    }
    let _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    WARNINGS.take();
    work();
    WARNINGS.take()
}
