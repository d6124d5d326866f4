//! Animations, and the playing of them.
//!
//! An [`Animation`] is immutable, and sampling it is a pure function of time. A [`Playback`] holds a place in one,
//! moves it each tick and reports the [`Event`]s that it crossed. A [`Track`] animates any value that
//! interpolates, and a [`Mixer`] blends several playbacks.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! struct Rise;
//!
//! impl Animation for Rise {
//!     type Sample = f64;
//!
//!     fn length(&self) -> Time {
//!         Time::from_secs(1)
//!     }
//!
//!     fn sample(&self, time: Time) -> f64 {
//!         time.as_secs_f64() * 100.0
//!     }
//! }
//!
//! let mut playback = Playback::new(Rise);
//! playback.advance(Tick::new(0, 4));
//! assert_eq!(playback.get(), 25.0);
//! ```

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
pub(crate) use course::{PhaseMapping, SavedRoute};
pub use easing::Easing;
pub use event::{Event, Fired, Json};
pub use mixer::Mixer;
pub use playback::Playback;
pub(crate) use playback::{FASTEST, Motion};
pub use track::{Keyframe, Track};
