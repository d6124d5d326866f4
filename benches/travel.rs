//! What snapshots, seeks, rollbacks and the recording for a crash cost: `cargo bench --bench travel`.

mod night;
#[allow(dead_code)]
#[path = "../examples/sumo/main.rs"]
mod sumo;

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Instant;

use night::{TEN_MINUTES, fidget, lantern};
use truetick::prelude::*;

const SPRITES: usize = 100_000;
const KEPT: usize = 16;

/// Sprites that all move and animate.
#[derive(Clone)]
struct Swarm {
    batch: SpriteBatch<Vec2>,
    uses_slices: bool,
}

impl App for Swarm {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let sheet = Sheet::grid(&Image::from_rgba(8, 1, vec![255; 32])?, 8, 1)?;
        let mut playback = Playback::new(Clip::new(sheet.frames(), Time::from_millis(100))?);
        let mut batch = SpriteBatch::new();
        for index in 0..SPRITES {
            playback.seek(Time::from_millis(index as i64 % 800));
            batch.spawn_playing(&playback, |sprite| sprite, ctx.rng().direction());
        }
        Ok(Self { batch, uses_slices: ctx.option("slices")? })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.batch.advance(ctx.tick());
        if self.uses_slices {
            let (positions, velocities) = self.batch.positions_and_data_mut(ctx.tick());
            positions.iter_mut().zip(velocities).for_each(|(position, velocity)| *position += *velocity);
        } else {
            self.batch.for_each(ctx.tick(), |sprite| *sprite.position += *sprite.data);
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(&self.batch);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn millis(work: impl FnOnce() -> AppResult) -> AppResult<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// A tick and a frame with and without a snapshot, and a plain copy, in turns.
fn snapshots(uses_slices: bool) -> AppResult {
    let config = Config::new("Swarm").backend(Backend::Null).option("slices", uses_slices, "");
    let mut games = [Headless::<Swarm>::new(config.clone().snapshots(0))?, Headless::new(config.snapshots(KEPT))?];
    // A sprite's position before and after the tick, its frame likewise, its alarm, and the game's velocity.
    let changed = [8, 8, 4, 4, 4, 8].map(|bytes| vec![1_u8; bytes * SPRITES]);
    let (mut copies, mut times, mut stats) =
        (VecDeque::new(), [(); 3].map(|()| Vec::new()), [FrameStats::default(); 2]);
    for _ in 0..400 {
        for (index, game) in games.iter_mut().enumerate() {
            times[index].push(millis(|| {
                game.step(1)?;
                stats[index] = game.draw(0.5)?;
                Ok(())
            })?);
        }
        times[2].push(millis(|| {
            copies.push_front(black_box(changed.clone()));
            copies.truncate(KEPT);
            Ok(())
        })?);
    }
    let [without, with, copy] = times.map(median);
    let way = if uses_slices { "positions_and_data_mut" } else { "for_each" };
    let ratio = |of: fn(FrameStats) -> u64| of(stats[1]) as f64 / of(stats[0]) as f64;
    let (uploads, memory) = (ratio(|stats| stats.uploaded_bytes), ratio(|stats| stats.gpu_bytes));
    println!(
        "| {way} | {without:.2} | {with:.2} | {copy:.2} | {:.2} | {uploads:.2} | {memory:.2} |",
        (with - without) / copy
    );
    Ok(())
}

/// The same ten minutes with and without a folder for crashes, in turns.
fn crash_recording() -> AppResult {
    let (folder, config) = (tempfile::tempdir()?, lantern::config().snapshots(0));
    let games = [Headless::new(config.clone())?, Headless::new(config.save_dir(folder.path()))?];
    let mut players = games.map(|game| (game, Rng::new(1), Vec::new()));
    for round in 0..TEN_MINUTES as usize / 60 {
        for turn in [round % 2, 1 - round % 2] {
            let (game, rng, times) = &mut players[turn];
            times.push(millis(|| (0..3).try_for_each(|_| fidget(game, rng)))?);
        }
    }
    let [without, with] = players.map(|(_, _, times)| times);
    let ratio = median(with.iter().zip(&without).map(|(with, without)| with / without).collect());
    println!(
        "a tick of Lantern: {:.4} ms, and {ratio:.3} times that with the recording for a crash",
        median(without) / 60.0
    );
    Ok(())
}

fn seeks() -> AppResult {
    let (folder, rng) = (tempfile::tempdir()?, &mut Rng::new(1));
    let file = folder.path().join("night.replay");
    night::record(&file, rng)?;
    let mut game = Headless::<lantern::game::Game>::new(lantern::config().replay(&file))?;
    let mut ticks = Vec::new();
    while game.replay_ticks_left() > 0 {
        ticks.push(millis(|| Ok(game.step(120)?))?);
    }
    // Each seek is held to the 120 ticks of the straight run that lead to the same place.
    let (mut times, mut ratios) = (Vec::new(), Vec::new());
    for _ in 0..500 {
        let goal = rng.range(120..TEN_MINUTES);
        let time = millis(|| Ok(game.seek(goal)?))?;
        let stretch = goal as usize / 120;
        times.push(time);
        ratios.push(time / ticks[stretch].max(ticks[stretch - 1]));
    }
    ratios.sort_by(f64::total_cmp);
    let (usual, slow) = (120.0 * ratios[250], 120.0 * ratios[494]);
    println!(
        "a seek in ten minutes of Lantern: {:.2} ms, as long as {usual:.0} ticks; 99 in 100 at most {slow:.0}",
        median(times)
    );
    Ok(())
}

/// A snapshot is restored, and eight ticks run with a snapshot before each, as in a match.
fn rollbacks() -> AppResult {
    let (mut game, rng) = (Headless::<sumo::game::Game>::new(sumo::config())?, &mut Rng::new(1));
    game.tap(Key::Enter);
    let mut times = Vec::new();
    for _ in 0..1000 {
        let keys = [Key::W, Key::A, Key::S, Key::D, Key::Space, Key::Up, Key::Left, Key::Down, Key::Right, Key::Enter];
        game.step(10)?;
        keys.into_iter().for_each(|key| if rng.chance(0.3) { game.press(key) } else { game.release(key) });
        times.push(millis(|| {
            game.seek(game.ticks() - 8)?;
            Ok(game.step(8)?)
        })?);
    }
    let (slowest, usual) = (times.iter().copied().fold(0.0, f64::max), median(times));
    println!(
        "8 ticks of Sumo taken back and run again: {usual:.3} ms, {:.4} of a frame at 60 Hz; at most {slowest:.3} ms",
        usual * 0.06
    );
    Ok(())
}

fn main() -> AppResult {
    println!("{SPRITES} sprites, in ms a tick and frame");
    println!("| moved by | no snapshot | a snapshot | a plain copy | added over the copy | uploads | GPU memory |");
    println!("|---|---|---|---|---|---|---|");
    snapshots(true)?;
    snapshots(false)?;
    crash_recording()?;
    seeks()?;
    rollbacks()
}
