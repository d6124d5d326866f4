//! Exact time, and values that move smoothly between ticks.
//!
//! A [`Clock`] turns real time into whole [`Tick`]s and a fraction, [`Alpha`]. Logic changes a [`Smooth`]
//! value in a tick; a frame reads it at that fraction.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! let tick = Tick::new(0, 50);
//! let mut height = Smooth::new(0.0_f32);
//! *height.edit(tick) += 100.0 * tick.secs(); // in `update`
//! assert_eq!(height.at(Alpha::new(tick, 0.5)), 1.0); // in `render`, half-way through that tick
//! assert_eq!(tick.dt(), Time::from_millis(20));
//! ```

mod clock;
mod lerp;
mod pacer;
mod smooth;
mod tick;
mod units;

pub use clock::{Clock, Step};
pub use lerp::{Angle, Lerp};
pub use smooth::Smooth;
pub(crate) use tick::TickStamp;
pub use tick::{Alpha, Tick};
pub use units::Time;
