//! Five minutes of OGG Vorbis as `Music` and as a `Sound`: `cargo bench --bench music`.

use std::path::Path;
use std::time::Instant;

use test_support::{heap, sounds as build};
use truetick::prelude::*;

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;

const RUNS: usize = 7;
const TICK_MILLIS: f64 = 1000.0 / 60.0;
const FILE: &str = "long.ogg";

type Load = fn(&Assets) -> Result<Play, Error>;

struct Silent;

impl App for Silent {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

fn main() -> AppResult {
    let folder = tempfile::tempdir()?;
    let file = build::five_minute_ogg();
    std::fs::write(folder.path().join(FILE), &file)?;
    let file_mb = file.len() as f64 / 1e6;
    println!("a file of {file_mb:.1} MB: from opening it to the first tick's samples, and the peak of memory");

    let (music_millis, music_mb) = start(folder.path(), as_music);
    let (sound_millis, sound_mb) = start(folder.path(), |assets| Ok(Play::new(&assets.load(FILE)?)));
    for (name, millis, mb) in [("Music", music_millis, music_mb), ("Sound", sound_millis, sound_mb)] {
        let (ticks, over) = (millis / TICK_MILLIS, mb - file_mb);
        println!("{name} {millis:>8.1} ms = {ticks:>5.2} ticks {mb:>7.1} MB = the file + {over:.1} MB");
    }
    println!("ratio {:>8.0}× {:>24.0}×", sound_millis / music_millis, sound_mb / music_mb);

    let play = as_music(&Assets::new(folder.path()))?;
    let begun = Instant::now();
    mix(play, 3600)?;
    println!("playing it takes {:.2}% of one core", begun.elapsed().as_secs_f64() / 60.0 * 100.0);
    Ok(())
}

fn as_music(assets: &Assets) -> Result<Play, Error> {
    let music: Music = assets.load(FILE)?;
    let all = Time::ZERO..music.length();
    Ok(Play::music(&music.with_loop(all)?))
}

/// The best of several runs in milliseconds, and the megabytes of the last.
fn start(folder: &Path, load: Load) -> (f64, f64) {
    let (mut best, mut peak) = (f64::MAX, 0);
    for _ in 0..RUNS {
        peak = heap::peak_during(|| {
            let begun = Instant::now();
            let heard = load(&Assets::new(folder)).and_then(|play| mix(play, 1)).unwrap();
            best = best.min(begun.elapsed().as_secs_f64() * 1000.0);
            assert!(heard.samples().any(|[left, _]| left > 0.1));
        });
    }
    (best, peak as f64 / 1e6)
}

fn mix(play: Play, ticks: u64) -> Result<Sound, Error> {
    let mut game = Headless::with(Config::new("Music"), |ctx| {
        ctx.play(play);
        Ok(Silent)
    })?;
    game.step(ticks)?;
    game.mix(48_000)
}
