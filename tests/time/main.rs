//! Time, and the clock on exact times and simulated displays.

mod allocation;
mod clock;
mod display;
mod pacing;
mod units;
