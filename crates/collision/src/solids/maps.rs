//! What a map adds to the solids.

use std::sync::Arc;

use glam::Affine2;
use truetick_core::Error;
use truetick_map::{MapObject, TileMap};

use super::Solids;
use crate::layer::{SolidLayer, parts};

impl Solids {
    /// One layer of a map is solid: see [`set_layer`](Self::set_layer). It fails if the map has no such layer.
    pub fn from_layer(map: &TileMap, layer: &str) -> Result<Self, Error> {
        let mut solids = Self::new();
        solids.set_layer(map, layer)?;
        Ok(solids)
    }

    /// Makes a layer solid as it is now, in place of any of that name. No tile is copied, so call it after each change.
    ///
    /// A tile is solid in its collision shapes, or all over if it has none, also as an object. Objects are solid too, and
    /// so is every cell with an IntGrid value, in place of an IntGrid's tiles. The property `solid = false` exempts a tile,
    /// a shape or an object, and `one_way = true` makes it, or the whole layer, a one-way platform. It fails if the map has
    /// no such layer.
    pub fn set_layer(&mut self, map: &TileMap, layer: &str) -> Result<(), Error> {
        self.put(SolidLayer::new(map, layer)?);
        Ok(())
    }

    /// As `set_layer`, but only cells with these IntGrid values are solid. Each value has a shape, in pixels from the top
    /// left corner of its cell. It fails if the map has no such layer.
    pub fn set_values(&mut self, map: &TileMap, layer: &str, shapes: &[(u32, MapObject)]) -> Result<(), Error> {
        self.put(SolidLayer::of_values(map, layer, shapes)?);
        Ok(())
    }

    fn put(&mut self, layer: SolidLayer) {
        match self.layers.iter_mut().find(|known| known.name == layer.name) {
            Some(known) => *known = Arc::new(layer),
            None => self.layers.push(Arc::new(layer)),
        }
    }

    /// Adds a shape that never moves. A polygon may be concave, and a polyline is a wall with no thickness.
    pub fn add_shape(&mut self, shape: &MapObject) {
        Arc::make_mut(&mut self.shapes).extend(parts(shape, Affine2::IDENTITY, false));
    }
}
