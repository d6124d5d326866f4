//! What differs between a desktop and a browser: the wall clock, threads and files.
//!
//! Logic must use none of it, since a recording could not hold what it gives.

// Both have the same items.
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod workers;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
pub(crate) use workers::Workers;

/// Whether this build runs in a browser's page.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The time since a fixed moment of this process. It is the clock of frames, of input and of the speakers.
pub fn now() -> Duration {
    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

/// Locks `mutex`, also after a panic on another thread.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
