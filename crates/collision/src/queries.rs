//! Rays and overlaps.

use glam::Vec2;
use truetick_core::Rect;

use crate::contact::{Contact, Hit, Solid};
use crate::piece::{Impact, Piece, first_impact};
use crate::solids::Solids;
use crate::units::{Area, Fraction, PIXEL, Point, divide_up, point};

/// A long ray looks at the tiles around this much of its way at a time.
const STRETCH: i64 = 64 * PIXEL;

impl Solids {
    /// Whether `point` is in a solid. As with a [`Rect`], the top and left edges count and the other two do not.
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(Rect::new(point, Vec2::ZERO))
    }

    /// Whether `rect` shares an area with a solid. Touching does not count, and nor do one-way platforms.
    pub fn overlaps(&self, rect: Rect) -> bool {
        !self.overlapping(rect).is_empty()
    }

    /// The solids that `rect` overlaps, in an order that is the same in every run.
    pub fn overlapping(&self, rect: Rect) -> Vec<Solid> {
        let area = Area::from_rect(rect);
        let holders = self.pieces(area).into_iter().filter(|piece| piece.holds(area));
        let mut solids: Vec<_> = holders.map(|piece| piece.solid).collect();
        solids.dedup();
        solids
    }

    /// The first solid on the straight way between two points. A one-way platform stops only a ray from above.
    ///
    /// A ray may start on a surface, such as the position of a hit.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        // The ray is a box of one unit, on any side of the point that is free.
        let usual = Area::from_rect(Rect::new(from, Vec2::ZERO));
        let around = self.pieces(usual.grown(1));
        let is_free = |&side: &Point| !around.iter().any(|piece| piece.holds(usual.moved(side)));
        let side = [Point::ZERO, Point::UP, Point::LEFT, point(-1, -1)].into_iter().find(is_free).unwrap_or_default();
        let hit = self.cast(usual.moved(side), Point::from_pixels(to) - usual.min)?;
        // The box meets a top or a left edge with its far side.
        let to_surface = match hit.contact.normal {
            Point::UP => point(-side.x, 1),
            Point::DOWN => point(-side.x, 0),
            Point::LEFT => point(1, -side.y),
            Point::RIGHT => point(0, -side.y),
            _ => Point::ZERO,
        };
        Some(Hit { start: usual.min, end: hit.end + to_surface, ..hit })
    }

    /// The first solid that `rect` would run into, if it made `motion` in a straight line.
    pub fn sweep(&self, rect: Rect, motion: Vec2) -> Option<Hit> {
        self.cast(Area::from_rect(rect), Point::from_pixels(motion))
    }

    /// The convex parts of the solids that reach into `rect`, as clockwise polygons. [`edges`](Self::edges) joins them.
    pub fn outlines(&self, rect: Rect) -> Vec<Vec<Vec2>> {
        let outline = |piece: &Piece| piece.shape.corners.iter().map(|&at| (piece.origin + at).to_pixels()).collect();
        self.pieces(Area::from_rect(rect)).iter().map(outline).collect()
    }

    pub(crate) fn pieces(&self, area: Area) -> Vec<Piece<'_>> {
        let mut pieces = Vec::new();
        self.gather(area, &mut pieces);
        pieces
    }

    fn cast(&self, area: Area, motion: Point) -> Option<Hit> {
        let start = area.min;
        if let Some(holder) = self.pieces(area).iter().find(|piece| piece.holds(area)) {
            return Some(Hit { contact: Contact { solid: holder.solid, normal: Point::ZERO }, start, end: start });
        }
        let Impact { time, contact, .. } = self.first_on_the_way(area, motion)?;
        Some(Hit { contact, start, end: start + time.of(motion, contact.normal) })
    }

    fn first_on_the_way(&self, area: Area, motion: Point) -> Option<Impact> {
        let stretches = divide_up(motion.extent(), STRETCH);
        let time = |part| Fraction { part, whole: stretches };
        let place = |part| area.moved(time(part).of(motion, Point::ZERO));
        let mut pieces = Vec::new();
        (0..stretches).find_map(|stretch| {
            pieces.clear();
            self.gather(place(stretch).union(place(stretch + 1)).grown(2), &mut pieces);
            first_impact(&pieces, area, motion).filter(|impact| impact.time.compare(time(stretch + 1)).is_le())
        })
    }
}
