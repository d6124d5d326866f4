//! Time, and the clock on exact times and simulated displays.

#[path = "../support/heap.rs"]
mod heap;

mod allocation;
mod clock;
mod display;
mod pacing;
mod units;
