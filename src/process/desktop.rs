//! Linux, Windows and macOS.

mod signals;
#[cfg(not(windows))]
mod unseen;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io::{self, Write};

pub(crate) use signals::SignalGuard;
use truetick_core::error::printable;
#[cfg(not(windows))]
pub(crate) use unseen::watch;
#[cfg(windows)]
pub(crate) use windows::report;

/// Sends the log to standard error, unless the game has a logger.
pub(crate) fn begin(#[cfg_attr(not(windows), expect(unused))] title: &str) {
    let filter = env_logger::Env::default()
        .default_filter_or("warn,wgpu=off,winit=error,sctk=error,symphonia=off,pulseaudio=off,rtc=error");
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
