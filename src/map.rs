//! Tile maps and collision. All of it is pure.

mod collision;

pub use collision::*;
