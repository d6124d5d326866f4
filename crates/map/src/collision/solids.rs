//! All that a body can run into.

mod riding;
mod saved;

use std::fmt;
use std::sync::Arc;

use glam::Affine2;
use rustc_hash::FxHashMap;
use truetick_core::{Error, Rect};

use super::contact::{BoxId, Solid};
use super::convex::Convex;
use super::index::Index;
use super::layer::{SolidLayer, parts};
use super::piece::Piece;
use super::shapes::Shapes;
use super::units::{Area, Point};
use crate::{MapObject, TileMap};

/// What a [`Body`](super::Body) runs into: layers of a map, shapes, and boxes that can move. A clone shares the layers and shapes.
#[derive(Clone, Default)]
pub struct Solids {
    layers: Vec<Arc<SolidLayer>>,
    shapes: Arc<Shapes>,
    boxes: FxHashMap<BoxId, SolidBox>,
    /// Of the boxes, by id.
    index: Arc<Index>,
    boxes_added: u64,
}

#[derive(Clone)]
struct SolidBox {
    id: BoxId,
    /// Its top left corner.
    origin: Point,
    shape: Arc<Convex>,
    /// `shape` at `origin`.
    bounds: Area,
}

impl SolidBox {
    fn piece(&self) -> Piece<'_> {
        Piece { shape: &self.shape, origin: self.origin, solid: Solid::Box(self.id) }
    }
}

impl Solids {
    /// Nothing is solid.
    pub fn new() -> Self {
        Self::default()
    }

    /// One layer of a map is solid: see [`set_layer`](Self::set_layer).
    pub fn from_layer(map: &TileMap, layer: &str) -> Result<Self, Error> {
        let mut solids = Self::new();
        solids.set_layer(map, layer)?;
        Ok(solids)
    }

    /// Makes a layer solid as it is now, in place of any of that name. No tile is copied, so call it after each change.
    ///
    /// A tile is solid in its collision shapes, or all over if it has none, also as an object. Objects are solid too, and so is every cell
    /// with an IntGrid value, in place of an IntGrid's tiles. The property `solid = false` exempts a tile, a shape or
    /// an object, and `one_way = true` makes it, or the whole layer, a one-way platform.
    pub fn set_layer(&mut self, map: &TileMap, layer: &str) -> Result<(), Error> {
        self.put(SolidLayer::new(map, layer)?);
        Ok(())
    }

    /// As `set_layer`, but only cells with these IntGrid values are solid. Each value has a shape, in pixels from the
    /// top left corner of its cell.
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

    /// Adds a box that can move: a platform, a door or a crate.
    pub fn add_box(&mut self, rect: Rect) -> BoxId {
        self.add(Area::from_rect(rect), false)
    }

    /// Adds a box that stops only what comes from above.
    pub fn add_one_way_box(&mut self, rect: Rect) -> BoxId {
        self.add(Area::from_rect(rect), true)
    }

    fn add(&mut self, bounds: Area, is_one_way: bool) -> BoxId {
        let id = BoxId(self.boxes_added);
        self.boxes_added += 1;
        self.put_box(id, bounds, is_one_way);
        id
    }

    fn put_box(&mut self, id: BoxId, bounds: Area, is_one_way: bool) {
        let shape = Arc::new(Convex::from_area(bounds.moved(-bounds.min), is_one_way));
        self.boxes.insert(id, SolidBox { id, origin: bounds.min, shape, bounds });
        Arc::make_mut(&mut self.index).insert(id.0, bounds);
    }

    /// Takes a box away, if it is there.
    pub fn remove_box(&mut self, id: BoxId) {
        if let Some(known) = self.boxes.remove(&id) {
            Arc::make_mut(&mut self.index).remove(id.0, known.bounds);
        }
    }

    /// Where a box is, unless it was removed.
    pub fn box_rect(&self, id: BoxId) -> Option<Rect> {
        Some(self.boxes.get(&id)?.bounds.to_rect())
    }

    /// Adds the pieces whose bounds overlap `area`.
    pub(super) fn gather<'a>(&'a self, area: Area, pieces: &mut Vec<Piece<'a>>) {
        for layer in &self.layers {
            layer.gather(area, pieces);
        }
        self.shapes.gather(area, pieces);
        pieces.extend(self.index.overlapping(area).into_iter().map(|key| self.boxes[&BoxId(key)].piece()));
    }
}

impl fmt::Debug for Solids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layers: Vec<_> = self.layers.iter().map(|layer| &layer.name).collect();
        write!(f, "Solids({layers:?}, {} boxes)", self.boxes.len())
    }
}
