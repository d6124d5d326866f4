//! Rigid bodies for [truetick](https://docs.rs/truetick), through [Rapier](https://rapier.rs). [`Physics`] has an example.
//!
//! It is a thin layer: Rapier counts in the same pixels, seconds and radians, and [`Physics::rapier_mut`] gives all of it.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod contacts;
mod convert;
mod debug;
mod joint;
mod level;
mod physics;
mod rigid;
mod saved;

pub use contacts::RigidContact;
pub use joint::{Joint, JointId};
pub use physics::Physics;
pub use rapier2d;
pub use rigid::{Rigid, RigidId, RigidPose};
