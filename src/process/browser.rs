//! A page in a browser.

pub(crate) mod page;

use std::ffi::OsString;

use log::{Level, LevelFilter, Metadata, Record};

use super::Report;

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
