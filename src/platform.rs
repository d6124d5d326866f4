//! What differs from system to system: the wall clock, threads, signals and the place for saves.

mod signals;
mod workers;

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use etcetera::BaseStrategy;

pub(crate) use std::thread::sleep;
pub(crate) use std::time::Instant;

pub(crate) use signals::Deferral;
pub(crate) use workers::Workers;

/// As much as a main thread usually has, so that what loads there loads anywhere.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread of that name.
pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work)
}

/// Locks `mutex`, also after a panic on another thread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
