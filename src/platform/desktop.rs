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

use crate::error::printable;

pub(crate) use std::fs;
pub(crate) use std::process::id as process_id;
pub(crate) use std::thread::sleep;
pub(crate) use std::time::Instant;

pub(crate) use signals::SignalGuard;
#[cfg(windows)]
pub(crate) use windows::report;

/// As much as a main thread usually has, so that what loads there loads anywhere.
const STACK_BYTES: usize = 8 << 20;

/// Sends the log to standard error, unless the game has a logger.
pub(crate) fn begin(#[cfg_attr(not(windows), expect(unused))] title: &str) {
    let filter = env_logger::Env::default()
        .default_filter_or("warn,wgpu=off,winit=error,sctk=error,symphonia=off,pulseaudio=off");
    let mut logger = env_logger::Builder::from_env(filter);
    logger
        .format(|out, record| writeln!(out, "[{:5} {}] {}", record.level(), record.target(), printable(record.args())));
    let _ = logger.try_init();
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

/// The place of a `folder` for saves that the game has named, unless that depends on the working folder.
pub(crate) fn fixed_data_folder(folder: &Path) -> Option<PathBuf> {
    folder.is_absolute().then(|| folder.to_owned())
}

/// Keeps other processes from changing the saves in `folder` until the result is dropped, where the disk has locks.
pub(crate) fn lock_saves(folder: &Path) -> Option<fs::File> {
    // Windows cannot lock a folder.
    let file = if cfg!(windows) { fs::File::create(folder.join(".lock")) } else { fs::File::open(folder) };
    file.ok().filter(|file| file.lock().is_ok())
}

/// The bytes of memory that this process holds.
pub(crate) fn memory_in_use() -> Option<u64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as u64)
}
