//! Exact time, and values that move smoothly between ticks.
//!
//! A [`Clock`] turns real time into whole [`Tick`]s and a fraction, [`Alpha`]. Logic changes a [`Smooth`]
//! value in a tick; a frame reads it at that fraction.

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
