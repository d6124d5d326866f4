//! A page in a browser. It has one thread, and nothing may wait on it.

pub(crate) mod fs;
pub(crate) mod page;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Duration;

use log::{Level, LevelFilter, Metadata, Record};
use wasm_bindgen::closure::Closure;

pub(crate) use web_time::Instant;

use super::Report;

/// The page keeps what lies under it from visit to visit.
const SAVES: &str = "/saves";

/// Sends the log to the console, unless the game has a logger, and a panic to the page.
pub(crate) fn begin(title: &str) {
    page::begin(title);
    if log::set_logger(&Console).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(Report::Failed(&format_args!("the game {panic}")));
        earlier(panic);
    }));
}

pub(crate) fn report(report: Report<'_>) {
    match report {
        Report::Running => page::set_state("running", ""),
        Report::Ended => page::set_state("ended", ""),
        Report::Failed(cause) => page::set_state("failed", &cause.to_string()),
    }
}

pub(crate) fn print(text: &str) {
    page::log("info", text);
}

/// From the page's address.
pub(crate) fn arguments() -> Vec<OsString> {
    page::flags().into_iter().map(OsString::from).collect()
}

pub(crate) fn spawn(_: &str, _: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Only a match waits, and a page has no socket for one.
pub(crate) fn sleep(_: Duration) {}

/// Does `work` once in each `period`, until it returns false.
pub(crate) fn repeat(_: &str, period: Duration, work: impl FnMut() -> bool + Send + 'static) -> io::Result<()> {
    page::repeat(period.as_millis() as u32, Closure::<dyn FnMut() -> bool>::new(work).into_js_value());
    Ok(())
}

pub(crate) fn process_id() -> u32 {
    0
}

/// A number that differs from run to run.
pub(crate) fn random_seed() -> u64 {
    (u64::from(page::random()) << 32) | u64::from(page::random())
}

pub(crate) fn data_folder() -> PathBuf {
    SAVES.into()
}

/// The place of a `folder` for saves that the game has named.
pub(crate) fn fixed_data_folder(folder: &Path) -> Option<PathBuf> {
    Some(data_folder().join(folder.to_string_lossy().replace(['/', '.'], "_")))
}

/// A page has no lock that it could wait for. It takes in what other tabs have saved, just before it writes.
pub(crate) fn lock_saves(_: &Path) -> Option<fs::File> {
    fs::read_saves_again();
    None
}

/// The bytes of memory that this page has asked for. It never gives any back.
pub(crate) fn memory_in_use() -> Option<u64> {
    const PAGE_BYTES: u64 = 1 << 16;
    Some(core::arch::wasm32::memory_size(0) as u64 * PAGE_BYTES)
}

/// A page gets no signals.
pub(crate) struct SignalGuard(());

impl SignalGuard {
    pub(crate) fn begin() -> Self {
        Self(())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        false
    }
}

struct Console;

impl log::Log for Console {
    fn enabled(&self, about: &Metadata<'_>) -> bool {
        !["wgpu", "naga", "winit", "symphonia"].iter().any(|library| about.target().starts_with(library))
    }

    fn log(&self, record: &Record<'_>) {
        let method = match record.level() {
            Level::Error => "error",
            Level::Warn => "warn",
            Level::Info => "info",
            Level::Debug | Level::Trace => "debug",
        };
        if self.enabled(record.metadata()) {
            page::log(method, &record.args().to_string());
        }
    }

    fn flush(&self) {}
}
