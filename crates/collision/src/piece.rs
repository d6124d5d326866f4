//! A box against one convex shape, by the separating axis test.

use std::cmp::Ordering;

use crate::contact::{Contact, Solid};
use crate::convex::Convex;
use crate::units::{Area, Fraction, Point, divide_up};

/// A shape at its place in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) shape: &'a Convex,
    pub(crate) origin: Point,
    pub(crate) solid: Solid,
}

/// How far a box is from one face.
#[derive(Clone, Copy)]
struct Gap {
    normal: Point,
    /// Multiplied by the normal's length. It is negative if the box reaches behind the face.
    width: i64,
}

/// The moment at which a moving box meets a piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(crate) time: Fraction,
    pub(crate) contact: Contact,
    /// Two corners met, so another normal would be as true.
    is_ambiguous: bool,
}

impl Impact {
    /// By time. At a seam several come at once, and the first is then the surface that the tiles form together.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        let rank = |impact: &Self| {
            let normal = impact.contact.normal;
            let is_upright = normal.x == 0 || normal.y == 0;
            (impact.is_ambiguous, is_upright, normal.y == 0)
        };
        self.time.compare(other.time).then_with(|| rank(self).cmp(&rank(other)))
    }
}

impl<'a> Piece<'a> {
    /// Those of `shapes` whose bounds overlap `area`, when they stand at `origin`.
    #[cfg(feature = "map")]
    pub(crate) fn overlapping(
        shapes: &'a [Convex],
        origin: Point,
        solid: Solid,
        area: Area,
    ) -> impl Iterator<Item = Self> {
        let pieces = shapes.iter().map(move |shape| Self { shape, origin, solid });
        pieces.filter(move |piece| piece.bounds().overlaps(area))
    }

    pub(crate) fn bounds(&self) -> Area {
        self.shape.bounds.moved(self.origin)
    }

    /// Slopes come first and walls last, which is the order of preference where corners meet.
    fn gaps(&self, area: Area) -> impl Iterator<Item = Gap> {
        let (area, bounds) = (area.moved(-self.origin), self.shape.bounds);
        let slopes = self.shape.slopes.iter().map(move |face| {
            let nearest = area.corner_against(face.normal);
            Gap { normal: face.normal, width: face.normal.dot(nearest) - face.offset }
        });
        slopes.chain([
            Gap { normal: Point::UP, width: bounds.min.y - area.max.y },
            Gap { normal: Point::DOWN, width: area.min.y - bounds.max.y },
            Gap { normal: Point::LEFT, width: bounds.min.x - area.max.x },
            Gap { normal: Point::RIGHT, width: area.min.x - bounds.max.x },
        ])
    }

    /// Whether `area` is partly inside it. Nothing is ever inside a one-way platform.
    pub(crate) fn holds(&self, area: Area) -> bool {
        !self.shape.is_one_way && self.overlaps(area)
    }

    fn overlaps(&self, area: Area) -> bool {
        self.bounds().overlaps(area) && self.gaps(area).all(|gap| gap.width < 0)
    }

    fn top_ends(&self) -> [Point; 2] {
        self.shape.top_ends().map(|end| self.origin + end)
    }

    /// One-way pieces whose tops join end to end are one platform. This tells whether `area` has sunk into another
    /// piece of this one's platform, and so is no longer above it.
    fn is_sunk_into(&self, pieces: &[Piece], area: Area) -> bool {
        let one_way = || pieces.iter().filter(|piece| piece.shape.is_one_way);
        if !one_way().any(|piece| piece.overlaps(area)) {
            return false;
        }
        // It never turns back, so stairs that branch off a floor are a platform of their own.
        [(0, 1), (1, 0)].into_iter().any(|(ahead, behind)| {
            let mut joints = vec![self.top_ends()[ahead]];
            let mut unreached = Vec::from_iter(one_way());
            while let Some(joint) = joints.pop() {
                for next in unreached.extract_if(.., |piece| piece.top_ends()[behind] == joint) {
                    if next.overlaps(area) {
                        return true;
                    }
                    joints.push(next.top_ends()[ahead]);
                }
            }
            false
        })
    }

    /// How many units `area`, which it holds, must go in `direction` to be out of it.
    pub(crate) fn way_out(&self, area: Area, direction: Point) -> Option<i64> {
        let exits = self.gaps(area).filter(|gap| gap.normal.dot(direction) > 0);
        exits.map(|gap| divide_up(-gap.width, gap.normal.dot(direction))).min()
    }

    /// When `area` would first go into it. A box that starts inside it, or only grazes it, never does.
    pub(crate) fn sweep(&self, area: Area, motion: Point) -> Option<Impact> {
        let mut entry: Option<Impact> = None;
        let mut exit = Fraction::ONE;
        for Gap { normal, width } in self.gaps(area) {
            let speed = normal.dot(motion);
            if width >= 0 && speed >= 0 {
                return None;
            } else if width >= 0 {
                let time = Fraction { part: width, whole: -speed };
                match &mut entry {
                    Some(latest) if time.compare(latest.time).is_lt() => {}
                    Some(latest) if time.compare(latest.time).is_eq() => latest.is_ambiguous = true,
                    _ => {
                        let contact = Contact { solid: self.solid, normal };
                        entry = Some(Impact { time, contact, is_ambiguous: false });
                    }
                }
            } else if speed > 0 {
                exit = std::cmp::min_by(exit, Fraction { part: -width, whole: speed }, |a, b| a.compare(*b));
            }
        }
        let impact = entry.filter(|impact| impact.time.compare(exit).is_lt())?;
        let is_from_above = impact.contact.normal.y < 0;
        (is_from_above || !self.shape.is_one_way).then_some(impact)
    }
}

/// The first of `pieces` that `area` meets.
pub(crate) fn first_impact(pieces: &[Piece], area: Area, motion: Point) -> Option<Impact> {
    let swept = area.swept(motion);
    let near = pieces.iter().filter(|piece| piece.bounds().overlaps(swept));
    let impact = |piece: &Piece| {
        let impact = piece.sweep(area, motion)?;
        let arrived = || area.moved(impact.time.of(motion, impact.contact.normal));
        (!piece.shape.is_one_way || !piece.is_sunk_into(pieces, arrived())).then_some(impact)
    };
    near.filter_map(impact).min_by(Impact::compare)
}
