//! How much a map may hold. Each limit is checked before the memory is taken; the manual lists them.

use truetick_core::limits::Limit;
pub(crate) use truetick_core::limits::{LAYERS, SIDE};

/// Over all layers and levels: those that the file lists, and again those that memory is kept for.
pub(crate) const MAP_CELLS: Limit = Limit::new(1 << 27, "cells in one map");
pub(crate) const MAP_REACH: Limit = Limit::new(1 << 20, "cells from the origin");
pub(crate) const MAP_PIXELS: Limit = Limit::new(1 << 29, "pixels in a map's images");
pub(crate) const MAP_TILES: Limit = Limit::new(1 << 20, "tiles in a map's tilesets");
/// Templates and tiles let a small file ask for many copies of their properties and points.
pub(crate) const MAP_OBJECT_BYTES: Limit = Limit::new(1 << 28, "bytes of objects and properties in one map");

pub(crate) const CLASS_DEPTH: Limit = Limit::new(64, "levels of classes in a class");
pub(crate) const WORLD_MAPS: Limit = Limit::new(1 << 14, "maps in one world");

/// Whether a map may use that cell.
pub(crate) fn cell(cell: glam::IVec2) -> Result<(), String> {
    let distance = cell.x.unsigned_abs().max(cell.y.unsigned_abs());
    MAP_REACH.check(distance.into()).map_err(|cause| format!("the cell ({}, {}) is too far: {cause}", cell.x, cell.y))
}
