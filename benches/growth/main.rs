//! How the cost of each feature grows with its input: `cargo bench --bench growth [-- WORDS] [--seed N]`.
//!
//! Each case runs at a tenth of its usual size, at that size and at ten times it. Frames go to the backend that draws
//! nothing, by the path that a window's take. Inputs are made from the seed.

mod action;
mod drawing;
mod files;
mod logic;
mod maps;
mod skeletons;
mod timelines;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use test_support::heap;
use test_support::{Scene, scene_on};
use truetick::prelude::*;

#[global_allocator]
static ALLOCATOR: heap::Counting = heap::Counting;

/// A case runs this long at each size, and at least `LEAST_RUNS` times.
const PATIENCE: Duration = Duration::from_millis(150);
const LEAST_RUNS: usize = 3;

/// What a case is given.
struct Setup {
    size: usize,
    rng: Rng,
    /// It is empty.
    folder: PathBuf,
}

/// One run of the job.
type Work = Box<dyn FnMut()>;

struct Case {
    name: &'static str,
    usual: usize,
    /// How many times as long the job itself takes at ten times the size: 1 for a change to one thing, and else 10.
    growth: f64,
    prepare: fn(Setup) -> Work,
}

const fn linear(name: &'static str, usual: usize, prepare: fn(Setup) -> Work) -> Case {
    Case { name, usual, growth: 10.0, prepare }
}

const fn constant(name: &'static str, usual: usize, prepare: fn(Setup) -> Work) -> Case {
    Case { name, usual, growth: 1.0, prepare }
}

thread_local!(static LEFT_OUT: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// Leaves `time` out of the current run.
fn leave_out(time: Duration) {
    LEFT_OUT.set(LEFT_OUT.get() + time);
}

/// A tick and its frame.
fn frames<S: 'static>(state: S, update: fn(&mut S, &mut Context), render: fn(&S, &mut Frame, Alpha)) -> Work {
    let config = Config::new("Growth").size(1280, 720).backend(Backend::Null).seed(1);
    let mut game: Headless<Scene<S>> = scene_on(config, state, update, render);
    Box::new(move || {
        game.step(1).unwrap();
        game.draw(0.5).unwrap();
    })
}

fn image(width: u32, height: u32) -> Image {
    test_support::solid(width, height, [255; 4])
}

fn places(rng: &mut Rng, count: usize) -> Vec<Vec2> {
    (0..count).map(|_| rng.range(Vec2::ZERO..vec2(1200.0, 650.0))).collect()
}

/// The mean milliseconds of a run after the first, and the most megabytes that the first took.
fn measure(case: &Case, size: usize, seed: u64) -> (f64, f64) {
    let folder = tempfile::tempdir().unwrap();
    let mut work = (case.prepare)(Setup { size, rng: Rng::new(seed), folder: folder.path().into() });
    let peak = heap::peak_during(&mut work);
    LEFT_OUT.set(Duration::ZERO);
    let (started, mut runs) = (Instant::now(), 0);
    while runs < LEAST_RUNS || started.elapsed() < PATIENCE {
        work();
        runs += 1;
    }
    ((started.elapsed() - LEFT_OUT.get()).as_secs_f64() * 1e3 / runs as f64, peak as f64 / 1e6)
}

fn main() -> AppResult {
    let (mut arguments, mut seed, mut words) = (std::env::args().skip(1), 1, Vec::new());
    while let Some(argument) = arguments.next() {
        match &*argument {
            "--bench" => {}
            "--seed" => seed = arguments.next().unwrap_or_default().parse()?,
            _ => words.push(argument),
        }
    }
    let cases =
        [drawing::CASES, maps::CASES, timelines::CASES, files::CASES, logic::CASES, action::CASES, skeletons::CASES];
    let mut rows = Vec::new();
    for case in
        cases.into_iter().flatten().filter(|case| words.is_empty() || words.iter().any(|word| case.name.contains(word)))
    {
        eprintln!("{}", case.name);
        let [(small, _), (usual, memory), (large, more_memory)] =
            [case.usual.div_ceil(10), case.usual, case.usual * 10].map(|size| measure(case, size, seed));
        // A few kilobytes more or less are no growth.
        let (ratio, memory_ratio) = (large / usual, (more_memory + 0.01) / (memory + 0.01));
        let Case { name, usual: size, growth, .. } = case;
        let times = format!("{small:.3} | {usual:.3} | {large:.3} | {ratio:.1} | {growth}");
        rows.push((ratio / growth, format!("| {name} | {size} | {times} | {more_memory:.1} | {memory_ratio:.1} |")));
    }
    rows.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    println!(
        "| case | usual size | ms at a tenth | ms | ms at ten times | ratio | the job's | peak MB at ten times | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    rows.iter().for_each(|(_, row)| println!("{row}"));
    Ok(())
}
