//! Scripts and feel for [truetick](https://docs.rs/truetick): a [`Script`] for cutscenes and patterns, a [`Timer`], a
//! [`HitStop`], a [`FollowCamera`] and a [`Transition`]. Each is plain data, so it clones, saves and rewinds with its game.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod camera;
mod cursor;
mod script;
mod step;
mod timer;
mod transition;

pub use camera::FollowCamera;
pub use script::Script;
pub use timer::{HitStop, Timer};
pub use transition::{Transition, Wipe};
