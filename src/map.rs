//! Tile maps and collision. All of it is pure.
//!
//! One model serves every format. A [`TileMap`] is one level: a list of layers, each of which holds tiles, values,
//! objects or a picture. A cell holds a [`Tile`], which names a [`TileInfo`] in the table that the levels share.

mod cells;
mod collision;
mod edits;
mod grid;
mod layer;
mod object;
mod placed;
mod properties;
mod tile;
mod tile_info;
mod tile_map;

pub use collision::*;
pub use grid::Orientation;
pub(crate) use grid::{Axis, Grid, Stagger};
pub use layer::LayerKind;
pub(crate) use layer::{Backdrop, Layer, LayerBlend, Style};
pub use object::{MapObject, ObjectShape};
pub use placed::PlacedTile;
pub use properties::Properties;
pub(crate) use tile::Flips;
pub use tile::Tile;
pub use tile_info::TileInfo;
pub(crate) use tile_info::{Fit, TileFrame, TileTable};
pub(crate) use tile_map::{Level, Neighbour};
pub use tile_map::{MapLayer, TileMap};
