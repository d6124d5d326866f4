//! The pieces around one body, for the length of one move.

use crate::contact::{BoxId, Contact, Solid};
use crate::piece::{Piece, first_impact};
use crate::solids::Solids;
use crate::units::{Area, Fraction, PIXEL, Point, point};

/// So much more is gathered than was asked for, so that most moves gather once.
const MARGIN: i64 = 4 * PIXEL;

pub(crate) struct Nearby<'a> {
    solids: &'a Solids,
    ignored: Option<BoxId>,
    /// Where `pieces` is complete.
    known: Option<Area>,
    pieces: Vec<Piece<'a>>,
}

/// How far a box can go, and what stops it there.
pub(crate) struct Advance {
    pub(crate) motion: Point,
    pub(crate) contact: Option<Contact>,
}

impl<'a> Nearby<'a> {
    pub(crate) fn new(solids: &'a Solids, ignored: Option<BoxId>) -> Self {
        Self { solids, ignored, known: None, pieces: Vec::new() }
    }

    /// Every piece that reaches into `area`, and perhaps more.
    pub(crate) fn around(&mut self, area: Area) -> &[Piece<'a>] {
        if !self.known.is_some_and(|known| known.encloses(area)) {
            let known = area.grown(MARGIN);
            self.known = Some(known);
            self.pieces.clear();
            self.solids.gather(known, &mut self.pieces);
            if let Some(id) = self.ignored {
                self.pieces.retain(|piece| piece.solid != Solid::Box(id));
            }
        }
        &self.pieces
    }

    pub(crate) fn is_free(&mut self, area: Area) -> bool {
        !self.around(area).iter().any(|piece| piece.holds(area))
    }

    /// The part of `motion` that `area` can make. All of the straight way there is free, and that is what keeps a body
    /// out of every solid: it moves by nothing else.
    pub(crate) fn advance(&mut self, area: Area, motion: Point) -> Advance {
        let pieces = self.around(area.swept(motion));
        let Some(impact) = first_impact(pieces, area, motion) else { return Advance { motion, contact: None } };
        let is_clear = |&motion: &Point| motion == Point::ZERO || first_impact(pieces, area, motion).is_none();

        // The impact falls between whole units. Rounding away from the surface can lead into another, in a corner.
        let away = impact.contact.normal;
        let sides = [away, point(1, 1), point(1, -1), point(-1, 1), point(-1, -1)];
        let rounded = sides.into_iter().map(|side| impact.time.of(motion, side));
        let halfway = Fraction { part: 1, whole: 2 }.of(impact.time.of(motion, away), away);
        let motion = rounded.chain([halfway]).find(is_clear).unwrap_or(Point::ZERO);
        Advance { motion, contact: Some(impact.contact) }
    }
}
