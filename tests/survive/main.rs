//! What a game must come through: limits, long runs, full disks and wild numbers.

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod circles;
mod limits;
mod modules;
mod numbers;
mod soak;
mod sources;

use test_support::{caps, heap};
use truetick::prelude::*;

use crate::support::*;

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;

const RED: [u8; 4] = [255, 0, 0, 255];

fn null() -> Config {
    canvas(64, 64).backend(Backend::Null)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.map(drop).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
