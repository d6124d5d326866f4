//! The process around a game: its command line, its log and its signals, or the page that stands in for it.
//!
//! `desktop` and `browser` have the same items.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;

/// How far a game has got, for a player who has no terminal.
#[cfg_attr(not(any(target_family = "wasm", windows)), expect(dead_code))]
pub(crate) enum Report<'a> {
    Running,
    Ended,
    Failed(&'a dyn std::fmt::Display),
}

/// Runs `play`. Here [`report`] shows a failure.
#[cfg(any(target_family = "wasm", windows))]
pub(crate) fn watch<L, R>(launch: L, play: fn(L) -> R) -> R {
    play(launch)
}

/// `cause`, and where the crash has left its recording, if it has.
#[cfg(not(target_family = "wasm"))]
fn with_crash(cause: &dyn std::fmt::Display) -> String {
    let place =
        truetick_core::host::last_crash().map(|path| format!("\n\nA record of it is kept as {}", path.display()));
    format!("{cause}{}", place.unwrap_or_default())
}
