//! Shapes that never move.

use crate::contact::Solid;
use crate::convex::Convex;
use crate::index::Index;
use crate::piece::Piece;
use crate::units::{Area, Point};

#[derive(Clone, Default)]
pub(crate) struct Shapes {
    pub(crate) all: Vec<Convex>,
    index: Index,
}

impl Shapes {
    pub(crate) fn extend(&mut self, shapes: impl IntoIterator<Item = Convex>) {
        for shape in shapes {
            self.index.insert(self.all.len() as u64, shape.bounds);
            self.all.push(shape);
        }
    }

    /// Adds those whose bounds overlap `area`, in the order in which they were added.
    pub(crate) fn gather<'a>(&'a self, area: Area, pieces: &mut Vec<Piece<'a>>) {
        if !self.all.is_empty() {
            let piece = |key: u64| Piece { shape: &self.all[key as usize], origin: Point::ZERO, solid: Solid::Shape };
            pieces.extend(self.index.overlapping(area).into_iter().map(piece));
        }
    }
}
