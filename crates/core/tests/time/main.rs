//! Time, and the clock on exact times and simulated displays.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod allocation;
mod clock;
mod display;
mod pacing;
mod units;

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;
