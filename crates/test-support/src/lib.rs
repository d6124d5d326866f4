//! What the tests and the benchmarks of truetick's crates share. It needs no GPU.

#![cfg(not(target_family = "wasm"))]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

pub mod caps;
pub mod desktop;
pub mod fuzzing;
pub mod heap;
pub mod mutate;
mod programs;
mod scene;
pub mod sheets;
pub mod sound_card;
pub mod sound_server;
pub mod sounds;
mod timing;
mod warnings;

pub use programs::{command, example};
pub use scene::{Scene, canvas, painted, scene, scene_on, solid, swarm};
pub use timing::race;
pub use warnings::warnings;
