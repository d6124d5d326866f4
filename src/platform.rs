//! What differs from system to system: the wall clock, threads, files, signals, the command line and the log.
//!
//! `desktop` and `browser` have the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod workers;

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
pub(crate) use workers::Workers;

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// How far a game has got, for a player who has no terminal.
#[cfg_attr(not(any(target_family = "wasm", windows)), expect(dead_code))]
pub(crate) enum Report<'a> {
    Running,
    Ended,
    Failed(&'a dyn std::fmt::Display),
}

/// Locks `mutex`, also after a panic on another thread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
