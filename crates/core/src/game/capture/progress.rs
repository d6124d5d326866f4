//! Tells on standard error how far a film has come. A terminal has one line that changes, and a log gets a line now and then.

use std::io::{IsTerminal, Write, stderr};
use std::path::Path;
use std::time::Duration;

use crate::platform::Instant;

const ON_A_TERMINAL: Duration = Duration::from_millis(200);
const IN_A_LOG: Duration = Duration::from_secs(5);

pub(super) struct Progress {
    name: String,
    is_terminal: bool,
    shown_at: Instant,
    /// The characters in the line that a terminal shows.
    width: usize,
}

impl Progress {
    pub(super) fn new(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        Self { name, is_terminal: stderr().is_terminal(), shown_at: Instant::now(), width: 0 }
    }

    pub(super) fn show(&mut self, frames: u64, ticks: u64, last_tick: Option<u64>) {
        if self.shown_at.elapsed() < if self.is_terminal { ON_A_TERMINAL } else { IN_A_LOG } {
            return;
        }
        self.shown_at = Instant::now();
        let share = last_tick.map_or(String::new(), |last| format!(", {}%", (ticks * 100 / last.max(1)).min(100)));
        let line = format!("{}: {frames} frames{share}", self.name);
        if self.is_terminal {
            self.width = self.width.max(line.chars().count());
            let _ = write!(stderr(), "{line:width$}\r", width = self.width);
        } else {
            let _ = writeln!(stderr(), "{line}");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(stderr(), "{:width$}\r", "", width = self.width);
        }
    }
}
