//! Collision, and the platformer that shows it.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_core::*;
pub use truetick_map::*;

pub mod prelude {
    pub use truetick_core::prelude::*;
    pub use truetick_map::*;
}

mod layers;
mod level;
mod one_way;
mod platforms;
mod property;
mod queries;
mod sliding;
mod slopes;
