//! All that a body can run into.

mod riding;

use std::fmt;
use std::sync::Arc;

use glam::Mat2;
use truetick_core::{Error, Rect};

use super::contact::{BoxId, Solid};
use super::convex::Convex;
use super::layer::{SolidLayer, parts};
use super::piece::Piece;
use super::units::{Area, Point};
use crate::{MapObject, TileMap};

/// What a [`Body`](super::Body) runs into: layers of a map, shapes, and boxes that can move. A clone shares the layers and shapes.
#[derive(Clone, Default)]
pub struct Solids {
    layers: Vec<Arc<SolidLayer>>,
    shapes: Arc<Vec<Convex>>,
    /// In order of id.
    boxes: Vec<SolidBox>,
    boxes_added: u64,
}

#[derive(Clone)]
struct SolidBox {
    id: BoxId,
    /// Its top left corner.
    origin: Point,
    shape: Arc<Convex>,
    /// `shape` at `origin`, kept here so that a search reads one array.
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
    /// A tile is solid in its collision shapes, or all over if it has none. Objects are solid too, and so is every cell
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
        Arc::make_mut(&mut self.shapes).extend(parts(shape, Mat2::IDENTITY, false));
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
        let shape = Arc::new(Convex::from_area(bounds.moved(-bounds.min), is_one_way));
        self.boxes.push(SolidBox { id, origin: bounds.min, shape, bounds });
        id
    }

    /// Takes a box away, if it is there.
    pub fn remove_box(&mut self, id: BoxId) {
        self.boxes.retain(|known| known.id != id);
    }

    /// Where a box is, unless it was removed.
    pub fn box_rect(&self, id: BoxId) -> Option<Rect> {
        Some(self.boxes[self.box_index(id)?].bounds.to_rect())
    }

    fn box_index(&self, id: BoxId) -> Option<usize> {
        self.boxes.binary_search_by_key(&id, |known| known.id).ok()
    }

    /// Adds the pieces whose bounds overlap `area`.
    pub(super) fn gather<'a>(&'a self, area: Area, pieces: &mut Vec<Piece<'a>>) {
        for layer in &self.layers {
            layer.gather(area, pieces);
        }
        pieces.extend(Piece::overlapping(&self.shapes, Point::ZERO, Solid::Shape, area));
        pieces.extend(self.boxes.iter().filter(|known| known.bounds.overlaps(area)).map(SolidBox::piece));
    }
}

impl fmt::Debug for Solids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layers: Vec<_> = self.layers.iter().map(|layer| &layer.name).collect();
        write!(f, "Solids({layers:?}, {} boxes)", self.boxes.len())
    }
}
