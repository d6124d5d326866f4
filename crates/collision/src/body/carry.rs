//! What a moving box does to a body.

use super::{Body, LEG};
use crate::contact::{BoxId, Contact, Solid};
use crate::nearby::Nearby;
use crate::piece::Piece;
use crate::solids::Solids;
use crate::units::{Area, Point, point};

/// A box's move. Another that makes the same one is a part of the same platform, and does not carry the body again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ride {
    /// The height of its top before.
    pub(super) level: i64,
    pub(super) motion: Point,
}

impl Body {
    #[inline]
    pub(crate) fn area(&self) -> Area {
        self.area
    }

    /// Carries or pushes it as the box `id` goes by `motion`, from where `piece` is to where `solids` already has it.
    pub(crate) fn meet_box(&mut self, id: BoxId, mut piece: Piece, motion: Point, solids: &Solids) {
        if self.dropped_from == Some(id) {
            return;
        }
        let mut nearby = Nearby::new(solids, Some(id));
        let ride = Ride { level: piece.bounds().min.y, motion };
        if self.last_ride == Some(ride) {
            // This part may have held the body up until now.
            self.advance(point(0, (ride.level + motion.y - self.area.max.y).max(0)), &mut nearby);
            piece.origin += motion;
            self.is_newly_crushed |= piece.holds(self.area);
            return self.settle(0, &mut Nearby::new(solids, self.dropped_from));
        }
        let (start, wall, ceiling) = (self.area, self.wall, self.ceiling);
        let is_lifted = self.is_lifted_by(&piece, motion);
        let mut rides = is_lifted || self.ground.is_some_and(|ground| ground.solid == Solid::Box(id));
        if rides && motion.y != 0 {
            self.last_ride = Some(ride);
        }
        let mut rest = motion;
        while rest != Point::ZERO {
            let leg = rest.shortened(LEG);
            rest -= leg;
            let before = piece;
            piece.origin += leg;
            if rides && (self.is_on_top_of(before.bounds()) || self.is_lifted_by(&before, leg)) {
                self.ride(leg, &mut nearby);
            } else if let Some(impact) = before.sweep(self.area, -leg) {
                self.give_way(piece.bounds(), impact.contact.normal, &mut nearby);
                rides = impact.contact.normal == Point::UP && !self.is_top_down;
            }
            self.is_newly_crushed |= piece.holds(self.area);
        }
        (self.wall, self.ceiling) = (wall, ceiling);
        if rides && self.is_on_top_of(piece.bounds()) {
            self.ground = Some(Contact { solid: Solid::Box(id), normal: Point::UP });
        } else if (rides || self.area != start) && !self.is_top_down {
            self.settle(0, &mut Nearby::new(solids, self.dropped_from));
        }
    }

    /// Whether a box that is level with its ground rises under it. Of a platform of several, that may be the next one.
    fn is_lifted_by(&self, piece: &Piece, motion: Point) -> bool {
        let Some(ground) = self.ground.filter(|_| motion.y < 0 && self.area.max.y == piece.bounds().min.y) else {
            return false;
        };
        let is_on_box = matches!(ground.solid, Solid::Box(_));
        self.is_on_top_of(piece.bounds()) || (is_on_box && piece.sweep(self.area, -motion).is_some())
    }

    fn is_on_top_of(&self, platform: Area) -> bool {
        self.area.max.y == platform.min.y && self.area.moved(Point::DOWN).overlaps(platform)
    }

    /// One axis at a time, so that a wall which holds it back does not keep it from going up or down.
    fn ride(&mut self, leg: Point, nearby: &mut Nearby) {
        let height = self.area.min.y + leg.y;
        self.slide(point(leg.x, 0), nearby);
        self.advance(point(0, height - self.area.min.y), nearby);
    }

    /// Moves out of `pusher`, through the face with that normal.
    fn give_way(&mut self, pusher: Area, normal: Point, nearby: &mut Nearby) {
        let depth = normal.dot(pusher.corner_against(-normal) - self.area.corner_against(normal));
        let push = normal.times(depth.max(0));
        if self.is_top_down {
            self.glide(push, nearby);
        } else {
            self.slide(push, nearby);
        }
    }
}
