//! Animations, and the playing of them.
//!
//! An [`Animation`] is immutable, and sampling it is a pure function of time. A [`Playback`] holds a place in one,
//! moves it each tick and reports the [`Event`]s that it crossed.

mod animation;
mod blend;
mod course;
mod crossings;
mod easing;
mod event;
mod playback;

pub use animation::{Animation, Looping, PlayStyle};
pub use blend::Blend;
pub(crate) use course::Course;
pub use easing::Easing;
pub use event::{Event, Fired, Json};
pub(crate) use playback::Motion;
pub use playback::Playback;
