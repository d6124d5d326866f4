//! Hit boxes, and bodies among solids.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_collision::*;
pub use truetick_core::*;
pub use truetick_map::*;

pub mod prelude {
    pub use truetick_collision::*;
    pub use truetick_core::prelude::*;
    pub use truetick_map::*;
}

#[allow(dead_code)]
#[path = "../../../map/tests/maps/common.rs"]
mod common;
mod edges;
mod hitboxes;
mod layers;
mod level;
mod one_way;
mod platforms;
mod property;
mod queries;
mod sliding;
mod slopes;
mod tile_objects;
