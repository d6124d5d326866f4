//! Particles for [truetick](https://docs.rs/truetick). [`Emitter`] has an example.
//!
//! No particle is stored. Each is a closed form of its seed and its age, which the GPU works out (`particles.wgsl`). An emitter
//! keeps only when and where it has emitted, so a million particles cost a tick, a snapshot and an upload nothing.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod draw;
mod effect;
mod emission;
mod emitter;
mod file;

pub use effect::Effect;
pub use emission::Burst;
pub use emitter::Emitter;
