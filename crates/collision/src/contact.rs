//! What a body, a ray or a query has met.

use glam::{IVec2, Vec2};

use crate::units::Point;

/// Names a box in [`Solids`](crate::Solids). No later box gets the same name.
///
/// [`Body`](crate::Body) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct BoxId(pub(crate) u64);

/// One of the things in [`Solids`](crate::Solids).
///
/// [`Body`](crate::Body) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Solid {
    /// The tile in that cell.
    Tile(IVec2),
    /// A box, one-way or not.
    Box(BoxId),
    /// A polygon or an object that is not on the grid.
    Shape,
}

/// A surface that a [`Body`](crate::Body) has touched.
///
/// [`Body`](crate::Body) has an example.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Contact {
    pub(crate) solid: Solid,
    pub(crate) normal: Point,
}

impl Contact {
    /// What it belongs to.
    pub fn solid(self) -> Solid {
        self.solid
    }

    /// The way that it faces, 1 long: `(0, −1)` for a level floor.
    pub fn normal(self) -> Vec2 {
        self.normal.to_pixels().normalize_or_zero()
    }
}

/// Where a ray or a swept box is stopped.
///
/// [`Solids`](crate::Solids) has an example.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Hit {
    pub(crate) contact: Contact,
    pub(crate) start: Point,
    pub(crate) end: Point,
}

impl Hit {
    /// What stopped it.
    pub fn solid(self) -> Solid {
        self.contact.solid
    }

    /// The way that the surface faces, 1 long. It is zero if the ray or the box began inside the solid.
    pub fn normal(self) -> Vec2 {
        self.contact.normal()
    }

    /// The end of the ray, or the top left corner of the box.
    pub fn position(self) -> Vec2 {
        self.end.to_pixels()
    }

    /// How far it went.
    pub fn distance(self) -> f32 {
        (self.end - self.start).to_pixels().length()
    }
}
