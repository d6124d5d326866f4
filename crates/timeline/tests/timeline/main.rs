//! Nested timelines, from files to poses.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_timeline::*;

pub mod prelude {
    pub use truetick_core::prelude::*;
    pub use truetick_timeline::*;
}

mod audio_keys;
mod bad_input;
mod bounds;
mod expansion;
mod flatten;
mod folder;
mod fuzz;
mod library;
mod limits;
mod playing;
mod property;
mod sampling;
