//! Tile maps, over files that the tests write.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_core::*;
pub use truetick_map::*;

pub mod prelude {
    pub use truetick_core::prelude::*;
    pub use truetick_map::*;
}

mod bad_input;
mod classes;
mod common;
mod fuzz;
mod grids;
mod ldtk;
mod model;
mod reload;
mod tiled;
mod worlds;

use common::*;
use test_support::{canvas, caps, heap, mutate, scene, sheets as build, solid};

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;
