//! Linux, Windows and macOS.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use etcetera::BaseStrategy;

pub(crate) use std::fs;
pub(crate) use std::process::id as process_id;
pub use std::thread::sleep;
pub use std::time::Instant;

/// As much as a main thread usually has, so that what loads there loads anywhere.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of that name.
pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work)
}

/// Does `work` once in each `period`, until it returns false.
pub fn repeat(name: &str, period: Duration, mut work: impl FnMut() -> bool + Send + 'static) -> io::Result<()> {
    let keep_working = move || {
        while work() {
            sleep(period);
        }
    };
    spawn(name, keep_working).map(drop)
}

/// A number that differs from run to run.
pub fn random_seed() -> u64 {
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

/// Where a game whose saves are in `folder` keeps its crashes.
pub(crate) fn crash_folder(folder: &Path) -> PathBuf {
    folder.to_owned()
}

/// On Windows, the player's folder is private already.
pub(crate) fn create_private(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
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

// A thread keeps its period whether or not the window shows.
pub use self::repeat as repeat_unthrottled;
