//! One stream to the system's default device.

#[cfg(any(not(target_os = "linux"), feature = "alsa"))]
mod cpal;
#[cfg(target_os = "linux")]
mod pulse;

use std::time::Duration;

use super::ring::Feeder;

/// It plays until it is dropped.
pub(super) trait Stream {
    /// Whether it has failed for good.
    fn has_failed(&self) -> bool;

    /// Asks when one of its samples is heard, if it does not report that through its ring. It may block.
    fn ask_timing(&self) -> Option<(u64, Duration)> {
        None
    }
}

pub(super) struct Output {
    pub(super) stream: Box<dyn Stream>,
    pub(super) feeder: Feeder,
    pub(super) sample_rate: u32,
}

/// In the order in which they are tried.
const WAYS: &[fn() -> Result<Output, String>] = &[
    #[cfg(target_os = "linux")]
    pulse::open,
    #[cfg(any(not(target_os = "linux"), feature = "alsa"))]
    cpal::open,
];

pub(super) fn open() -> Result<Output, String> {
    let mut causes = Vec::new();
    for open in WAYS {
        match open() {
            Ok(output) => return Ok(output),
            Err(cause) => causes.push(cause),
        }
    }
    Err(causes.join("; "))
}
