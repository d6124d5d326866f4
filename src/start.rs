//! How a game is started.

use truetick_core::host::{Launch, Mode};
use truetick_core::{App, AppResult, Config, Context, Error};

use crate::process::{self, Report, SignalGuard};
use crate::system::System;
use crate::window;

/// Runs a game in a window until it quits. Call it from the main thread; a process can open its window once.
///
/// It fails if the game does, if a flag or a setting is wrong, or if there is no window or no adapter. Unless the game has
/// set a logger, warnings go to standard error, and `RUST_LOG=info` shows more.
///
/// In a browser it returns at once, and the game goes on in the page, which also shows its errors.
pub fn run<A: App>(config: Config) -> Result<(), Error> {
    run_with(config, A::init)
}

/// As [`run`], with `init` in place of the game's own: for a game that starts from values of `main`'s. It fails as `run`
/// does.
pub fn run_with<A: App>(
    config: Config,
    init: impl FnOnce(&mut Context) -> AppResult<A> + 'static,
) -> Result<(), Error> {
    start(Launch::new(config, init))
}

fn start(launch: Launch) -> Result<(), Error> {
    process::begin(&launch.window_options().title);
    follow_flags(launch).inspect_err(|error| process::report(Report::Failed(error)))
}

fn follow_flags(mut launch: Launch) -> Result<(), Error> {
    match launch.read_flags(process::arguments)? {
        Mode::Help(text) => process::print(&text),
        Mode::Headless => {
            let signals = SignalGuard::begin();
            launch.run_unattended::<System>(|| signals.is_interrupted())?;
        }
        #[cfg(all(feature = "explore", not(target_family = "wasm")))]
        Mode::Explore { ticks, folder } => {
            truetick_explore::run_from_flags::<System>(launch.blueprint(), ticks, folder)?
        }
        #[cfg(not(all(feature = "explore", not(target_family = "wasm"))))]
        Mode::Explore { .. } => {
            return Err(Error::invalid("--explore needs a desktop, and truetick's feature \"explore\""));
        }
        Mode::Window => return process::watch(launch, window::run),
    }
    process::report(Report::Ended);
    Ok(())
}
