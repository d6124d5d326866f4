//! Linux, Windows and macOS.

mod signals;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use etcetera::BaseStrategy;

pub(crate) use std::fs;
pub(crate) use std::process::id as process_id;
pub(crate) use std::thread::sleep;
pub(crate) use std::time::Instant;

pub(crate) use signals::Deferral;
#[cfg(windows)]
pub(crate) use windows::report;

/// As much as a main thread usually has, so that what loads there loads anywhere.
const STACK_BYTES: usize = 8 << 20;

/// Sends the log to standard error, unless the game has a logger.
pub(crate) fn begin(#[cfg_attr(not(windows), expect(unused))] title: &str) {
    let filter = env_logger::Env::default().default_filter_or("warn,wgpu=off,winit=error,sctk=error,symphonia=off");
    let _ = env_logger::Builder::from_env(filter).try_init();
    #[cfg(windows)]
    windows::begin(title);
}

/// The terminal shows what `main` returns.
#[cfg(not(windows))]
pub(crate) fn report(_: super::Report<'_>) {}

pub(crate) fn print(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}

/// Without the program's name.
pub(crate) fn arguments() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

/// Runs `work` on a thread of that name.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work)
}

/// Does `work` once in each `period`, until it returns false.
pub(crate) fn repeat(name: &str, period: Duration, mut work: impl FnMut() -> bool + Send + 'static) -> io::Result<()> {
    let keep_working = move || {
        while work() {
            sleep(period);
        }
    };
    spawn(name, keep_working).map(drop)
}

/// A number that differs from run to run.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Where programs keep a user's data. For a user who has no home, it is `saves` beside the executable.
pub(crate) fn data_folder() -> PathBuf {
    match etcetera::base_strategy::choose_native_strategy() {
        Ok(folders) => folders.data_dir(),
        Err(_) => std::env::current_exe().unwrap_or_default().with_file_name("saves"),
    }
}

/// The place of a `folder` for saves that the game has named.
pub(crate) fn own_data_folder(folder: &Path) -> PathBuf {
    std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned())
}
