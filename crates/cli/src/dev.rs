//! `truetick dev`: runs a game, and after each edit runs its new build from the same moment.

mod build;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Child};
use std::thread::sleep;
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches, Command};
use truetick::host::dev;

use self::build::{Builder, Program};
use crate::failure::Failure;

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// A game that has not made way by then hangs.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn command() -> Command {
    Command::new("dev")
        .about("Runs the game in this package, and goes on from the same moment after each edit of its code")
        .override_usage("truetick dev [CARGO'S FLAGS] [-- THE GAME'S FLAGS]")
        .after_help("In the game, F2 marks the start and the end of a stretch to play in a loop.")
        .arg(Arg::new("flags").num_args(0..).allow_hyphen_values(true).trailing_var_arg(true).hide(true))
}

pub fn run(_: &ArgMatches, _: &mut dyn Write) -> Result<(), Failure> {
    // clap drops a `--` that comes first.
    let mut flags = std::env::args_os().skip(2);
    let mut builder = Builder::new(flags.by_ref().take_while(|flag| flag != "--").collect());
    let program = builder.build()?.map_err(|_| Failure::File("cargo has failed".into()))?;
    let folder = program.executable.with_extension(format!("dev-{}", process::id()));
    let mut session = Session { folder, flags: flags.collect(), game: None };
    let _ = fs::remove_dir_all(&session.folder);
    fs::create_dir_all(&session.folder).map_err(|cause| Failure::io(&session.folder, cause))?;
    session.start(&program)?;
    while !session.has_quit() {
        sleep(LOOK_EVERY);
        if !builder.is_outdated() {
            continue;
        }
        match builder.build()? {
            Err(errors) => session.write(dev::NOTE, &errors)?,
            Ok(program) => {
                session.remove(dev::NOTE);
                if !program.is_fresh && !session.has_quit() {
                    session.stop()?;
                    session.start(&program)?;
                }
            }
        }
    }
    Ok(())
}

struct Session {
    folder: PathBuf,
    flags: Vec<OsString>,
    /// There is none after a crash.
    game: Option<Child>,
}

impl Session {
    fn start(&mut self, program: &Program) -> Result<(), Failure> {
        self.remove(dev::STOP);
        let mut executable = program.executable.clone();
        // Windows lets nothing replace a program while it runs.
        if cfg!(windows) {
            executable.set_extension("running.exe");
            fs::copy(&program.executable, &executable).map_err(|cause| Failure::io(&executable, cause))?;
        }
        let mut game = process::Command::new(&executable);
        game.args(&self.flags).env(dev::FOLDER, &self.folder).env("CARGO_MANIFEST_DIR", program.package());
        self.game = Some(game.spawn().map_err(|cause| Failure::io(&executable, cause))?);
        Ok(())
    }

    /// Whether the game has come to a good end. One that has failed waits for its next build.
    fn has_quit(&mut self) -> bool {
        let Some(status) = self.game.as_mut().and_then(|game| game.try_wait().ok()?) else { return false };
        if !status.success() {
            self.game = None;
            let _ = writeln!(
                io::stderr(),
                "The game has failed ({status}). It goes on after the next edit; Ctrl+C ends this."
            );
        }
        status.success()
    }

    fn stop(&mut self) -> Result<(), Failure> {
        self.write(dev::STOP, "")?;
        if let Some(mut game) = self.game.take() {
            let asked = Instant::now();
            while matches!(game.try_wait(), Ok(None)) && asked.elapsed() < PATIENCE {
                sleep(LOOK_EVERY / 10);
            }
            let _ = game.kill();
            let _ = game.wait();
        }
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Failure> {
        fs::write(self.folder.join(name), text).map_err(|cause| Failure::io(&self.folder, cause))
    }

    fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.folder.join(name));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.stop();
        let _ = fs::remove_dir_all(&self.folder);
    }
}
