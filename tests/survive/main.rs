//! What a game must come through: limits, long runs, full disks and wild numbers.

#[path = "../support/caps.rs"]
mod caps;
#[path = "../support/heap.rs"]
mod heap;
#[path = "../support/mod.rs"]
mod support;

mod circles;
#[cfg(target_os = "linux")]
mod disk;
mod limits;
mod modules;
mod numbers;
mod soak;
mod sources;

use truetick::prelude::*;

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];

fn null() -> Config {
    canvas(64, 64).backend(Backend::Null)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.map(drop).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
