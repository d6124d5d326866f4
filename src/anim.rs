//! Animations, and the playing of them.
//!
//! An [`Animation`] is immutable, and sampling it is a pure function of time. A [`Playback`] holds a place in one,
//! moves it each tick and reports the [`Event`]s that it crossed. A [`Track`] animates any value that
//! interpolates, and a [`Mixer`] blends several playbacks.

mod animation;
mod blend;
mod course;
mod crossings;
mod easing;
mod event;
mod mixer;
mod playback;
mod track;

pub use animation::{Animation, Looping, PlayStyle};
pub use blend::Blend;
pub(crate) use course::Course;
pub use easing::Easing;
pub use event::{Event, Fired, Json};
pub use mixer::Mixer;
pub(crate) use playback::Motion;
pub use playback::Playback;
pub use track::{Keyframe, Track};
