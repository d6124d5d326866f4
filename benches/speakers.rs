//! A minute of music through PulseAudio's null sink, while every core is busy: `cargo bench --bench speakers`.
//!
//! It runs itself as the game. That streams OGG music on the left, and keeps time by a pure tone on the right. A gap or a
//! jump shows as a break in the tone.

use std::f64::consts::TAU;
use std::time::Duration;

use test_support::desktop::{Desktop, wait_for};
use test_support::sound_server::{self, Server};
use truetick::prelude::*;

const RATE: usize = 48_000;
const SECONDS: usize = 60;
/// Radians to a sample, for 500 Hz.
const STEP: f64 = TAU * 500.0 / RATE as f64;

struct Game;

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        ctx.play(Play::music(&Music::from_bytes(&test_support::sounds::five_minute_ogg())?).volume(0.3).pan(-1.0));
        let tone =
            Sound::from_stereo(RATE as u32, (0..RATE).map(|index| [0.0, 0.5 * (STEP * index as f64).sin() as f32]))?;
        ctx.play(Play::new(&tone).looping(true).when(Time::ZERO));
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        if frame.number().is_multiple_of(60) {
            println!("latency {:.0}", frame.audio_latency().as_secs_f64() * 1000.0);
        }
    }
}

fn main() -> AppResult {
    if std::env::var_os("SPEAKERS_GAME").is_some() {
        return Ok(run::<Game>(Config::new("Speakers").size(64, 64))?);
    }
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir()?);
    let server = Server::start(folder.path());
    let mut environment = sound_server::environment(folder.path());
    environment.push(("SPEAKERS_GAME", "1".into()));
    let environment: Vec<_> = environment.iter().map(|(name, value)| (*name, value.as_str())).collect();
    let game = desktop.launch(&std::env::current_exe()?, &[], &environment);
    let start = wait_for("the tone", || server.recorded(1).iter().position(|&sample| sample != 0.0)) + RATE;

    let cores = std::thread::available_parallelism()?.get();
    for _ in 0..cores {
        std::thread::spawn(|| {
            loop {
                std::hint::spin_loop();
            }
        });
    }
    std::thread::sleep(Duration::from_secs(SECONDS as u64 + 2));
    let tone = &server.recorded(1)[start..][..SECONDS * RATE];

    // In a pure tone, each sample follows from the two before it.
    let is_break = |three: &[f32]| f64::from(three[0] + three[2] - 2.0 * STEP.cos() as f32 * three[1]).abs() > 0.01;
    let breaks = tone.chunks(RATE / 100).filter(|piece| piece.windows(3).any(is_break)).count();
    let silent = tone.windows(2).filter(|pair| *pair == [0.0; 2]).count();
    let mut latencies: Vec<u32> =
        game.lines().iter().filter_map(|line| line.strip_prefix("latency ")?.parse().ok()).collect();
    latencies.sort_unstable();
    println!("{SECONDS} s with {cores} busy cores: {breaks} breaks, and {silent} silent samples");
    println!(
        "latency: {} ms at the median, and {} at most",
        latencies[latencies.len() / 2],
        latencies[latencies.len() - 1]
    );
    Ok(())
}
