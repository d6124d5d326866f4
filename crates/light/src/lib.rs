//! Light and shadow for [truetick](https://docs.rs/truetick). [`Lighting`] has an example.
//!
//! Each light has a row in a *shadow map*, which holds how near the first edge is in each direction. The GPU draws every edge
//! into every row (`shadows.wgsl`), and then adds all lights up in one call (`lights.wgsl`). That sum multiplies the scene.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod glow;
mod light;
mod lighting;
mod occluders;
mod shaders;
mod sight;
mod targets;

pub use glow::Glow;
pub use light::Light;
pub use lighting::Lighting;
pub use occluders::Occluders;
