//! All that a body can run into.

#[cfg(feature = "map")]
mod maps;
mod riding;
mod saved;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use truetick_core::Rect;

use crate::contact::{BoxId, Solid};
use crate::convex::Convex;
use crate::hitbox::Hitbox;
use crate::index::Index;
#[cfg(feature = "map")]
use crate::layer::SolidLayer;
use crate::piece::Piece;
use crate::shapes::Shapes;
use crate::units::{Area, Point};

/// What a [`Body`](crate::Body) runs into: layers of a map, shapes, and boxes that can move. A clone shares the layers and shapes.
///
/// ```
/// # use {truetick_core::*, truetick_collision::*};
/// let mut solids = Solids::new();
/// solids.add_box(Rect::new(vec2(100.0, 0.0), vec2(20.0, 50.0)));
///
/// let hit: Hit = solids.ray(vec2(0.0, 25.0), vec2(300.0, 25.0)).unwrap();
/// assert_eq!((hit.distance(), hit.normal()), (100.0, Vec2::NEG_X));
/// ```
#[derive(Clone, Default)]
pub struct Solids {
    #[cfg(feature = "map")]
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

    /// Adds a hit box that never moves. What is round becomes a polygon, with 16 sides to a circle.
    pub fn add_hitbox(&mut self, hitbox: &Hitbox) {
        Arc::make_mut(&mut self.shapes).extend(Convex::split(&hitbox.outline(4), false));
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
    pub(crate) fn gather<'a>(&'a self, area: Area, pieces: &mut Vec<Piece<'a>>) {
        #[cfg(feature = "map")]
        for layer in &self.layers {
            layer.gather(area, pieces);
        }
        self.shapes.gather(area, pieces);
        pieces.extend(self.index.overlapping(area).into_iter().map(|key| self.boxes[&BoxId(key)].piece()));
    }
}

impl fmt::Debug for Solids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Solids");
        #[cfg(feature = "map")]
        shown.field("layers", &Vec::from_iter(self.layers.iter().map(|layer| &layer.name)));
        shown.field("shapes", &self.shapes.all.len()).field("boxes", &self.boxes.len()).finish()
    }
}
