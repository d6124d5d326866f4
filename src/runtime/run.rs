use std::io::Write;

use super::app::{Game, Init, Maker};
use super::args::{self, Request};
use super::driver::Driver;
use super::{App, Config, Context, window};
use crate::error::{AppResult, Error};
use crate::platform::{self, Deferral};

/// Runs a game in a window until it quits. Call it from the main thread; a process can open its window once.
///
/// Unless the game has set a logger, warnings go to standard error, and `RUST_LOG=info` shows more.
pub fn run<A: App>(config: Config) -> Result<(), Error> {
    run_with(config, A::init)
}

/// As [`run`], with `init` in place of the game's own: for a game that starts from values of `main`'s.
pub fn run_with<A: App>(
    config: Config,
    init: impl FnOnce(&mut Context) -> AppResult<A> + 'static,
) -> Result<(), Error> {
    start(config, Maker::erased::<A>(), Box::new(|ctx| Ok(Box::new(init(ctx)?))))
}

fn start(config: Config, maker: Maker<dyn Game>, init: Init<dyn Game>) -> Result<(), Error> {
    let _ = env_logger::Builder::from_env(
        env_logger::Env::default().default_filter_or("warn,wgpu=off,winit=error,sctk=error,symphonia=off"),
    )
    .try_init();
    let mut config = match args::read(config)? {
        Request::Run(config) => *config,
        Request::Help(text) => {
            let _ = std::io::stdout().write_all(text.as_bytes());
            return Ok(());
        }
    };
    let signals = Deferral::begin();
    if config.headless {
        // Nobody is there to go back.
        config.snapshots = 0;
        return Driver::start(config, maker, init, || signals.is_interrupted())?.run_unattended(&signals);
    }
    if config.replay.is_none() {
        let seed = *config.seed.get_or_insert_with(platform::random_seed);
        log::info!("the seed is {seed}");
    }
    window::run(config, maker, init, &signals)
}
