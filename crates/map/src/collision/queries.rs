//! Rays and overlaps.

use glam::Vec2;
use truetick_core::Rect;

use super::contact::{Contact, Hit, Solid};
use super::piece::{Impact, Piece, first_impact};
use super::solids::Solids;
use super::units::{Area, Fraction, PIXEL, Point, divide_up};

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
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        let area = Area::from_rect(Rect::new(from, Vec2::ZERO));
        let mut hit = self.cast(area, Point::from_pixels(to) - area.min)?;
        // The ray is a box of one unit, which meets a top or a left edge with its far side.
        if matches!(hit.contact.normal, Point::UP | Point::LEFT) {
            hit.end -= hit.contact.normal;
        }
        Some(hit)
    }

    /// The first solid that `rect` would run into, if it made `motion` in a straight line.
    pub fn sweep(&self, rect: Rect, motion: Vec2) -> Option<Hit> {
        self.cast(Area::from_rect(rect), Point::from_pixels(motion))
    }

    /// The convex parts of the solids that reach into `rect`, as clockwise polygons: for drawing them while debugging.
    pub fn outlines(&self, rect: Rect) -> Vec<Vec<Vec2>> {
        let outline = |piece: &Piece| piece.shape.corners.iter().map(|&at| (piece.origin + at).to_pixels()).collect();
        self.pieces(Area::from_rect(rect)).iter().map(outline).collect()
    }

    fn pieces(&self, area: Area) -> Vec<Piece<'_>> {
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
