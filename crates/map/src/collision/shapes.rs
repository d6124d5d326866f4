//! Shapes that never move.

use super::contact::Solid;
use super::convex::Convex;
use super::index::Index;
use super::piece::Piece;
use super::units::{Area, Point};

#[derive(Clone, Default)]
pub(super) struct Shapes {
    pub(super) all: Vec<Convex>,
    index: Index,
}

impl Shapes {
    pub(super) fn extend(&mut self, shapes: impl IntoIterator<Item = Convex>) {
        for shape in shapes {
            self.index.insert(self.all.len() as u64, shape.bounds);
            self.all.push(shape);
        }
    }

    /// Adds those whose bounds overlap `area`, in the order in which they were added.
    pub(super) fn gather<'a>(&'a self, area: Area, pieces: &mut Vec<Piece<'a>>) {
        if !self.all.is_empty() {
            let piece = |key: u64| Piece { shape: &self.all[key as usize], origin: Point::ZERO, solid: Solid::Shape };
            pieces.extend(self.index.overlapping(area).into_iter().map(piece));
        }
    }
}
