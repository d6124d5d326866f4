//! How a game is started.

use super::app::{AppFactory, Game, Init};
use super::args::{self, Request};
use super::driver::Driver;
use super::{App, Config, Context, window};
use crate::error::{AppResult, Error};
use crate::platform::{self, Report, SignalGuard};

/// Runs a game in a window until it quits. Call it from the main thread; a process can open its window once.
///
/// Unless the game has set a logger, warnings go to standard error, and `RUST_LOG=info` shows more.
///
/// In a browser it returns at once, and the game goes on in the page, which also shows its errors.
pub fn run<A: App>(config: Config) -> Result<(), Error> {
    run_with(config, A::init)
}

/// As [`run`], with `init` in place of the game's own: for a game that starts from values of `main`'s.
pub fn run_with<A: App>(
    config: Config,
    init: impl FnOnce(&mut Context) -> AppResult<A> + 'static,
) -> Result<(), Error> {
    start(config, AppFactory::erased::<A>(), Box::new(|ctx| Ok(Box::new(init(ctx)?))))
}

fn start(config: Config, factory: AppFactory<dyn Game>, init: Init<dyn Game>) -> Result<(), Error> {
    platform::begin(&config.game.title);
    launch(config, factory, init).inspect_err(|error| platform::report(Report::Failed(error)))
}

fn launch(config: Config, factory: AppFactory<dyn Game>, init: Init<dyn Game>) -> Result<(), Error> {
    match args::read(config)? {
        Request::Help(text) => platform::print(&text),
        Request::Run(config) if config.launch.headless => run_unattended(*config, factory, init)?,
        Request::Run(mut config) => {
            if config.launch.replay.is_none() {
                let seed = *config.seed.get_or_insert_with(platform::random_seed);
                log::info!("the seed is {seed}");
            }
            return window::run(*config, factory, init);
        }
    }
    platform::report(Report::Ended);
    Ok(())
}

fn run_unattended(config: Config, factory: AppFactory<dyn Game>, init: Init<dyn Game>) -> Result<(), Error> {
    let signals = SignalGuard::begin();
    // Nobody is there to go back.
    let config = config.snapshots(0);
    Driver::start(config, factory, init, || signals.is_interrupted())?.run_unattended(|| signals.is_interrupted())
}
