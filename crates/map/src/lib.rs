//! Tile maps from Tiled and LDtk.
//!
//! One model serves every format. A [`TileMap`] is one level: a list of layers, each of which holds tiles, values, objects or
//! a picture. A cell holds a [`Tile`], which names a [`TileInfo`] in the table that the levels share. A frame draws a map, a
//! layer or a [`PlacedMap`].
//!
//! ```no_run
//! # mod truetick { pub mod prelude { pub use {truetick_core::prelude::*, truetick_map::*}; } }
//! use truetick::prelude::*;
//!
//! let map: TileMap = Assets::new("assets").load("meadow.tmx")?;
//! for berry in map.objects_of("berry") {
//!     println!("{} lies in the cell {}", berry.name(), map.cell_at(berry.position()));
//! }
//! # let _ = |frame: &mut Frame| {
//! frame.draw(&map); // in `render`
//! # };
//! # Ok::<(), Error>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod cells;
mod draw;
mod edits;
mod grid;
mod layer;
mod limits;
mod load;
mod object;
mod placed;
mod properties;
mod tile;
mod tile_info;
mod tile_map;

pub use draw::PlacedMap;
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
