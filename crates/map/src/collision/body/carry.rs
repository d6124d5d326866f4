//! What a moving box does to a body.

use super::super::contact::{BoxId, Solid};
use super::super::nearby::Nearby;
use super::super::piece::Piece;
use super::super::solids::Solids;
use super::super::units::{Area, Point, point};
use super::{Body, LEG};

impl Body {
    #[inline]
    pub(in super::super) fn area(&self) -> Area {
        self.area
    }

    /// Carries or pushes it as the box `id` goes by `motion`, from where `piece` is to where `solids` already has it.
    pub(in super::super) fn meet_box(&mut self, id: BoxId, mut piece: Piece, motion: Point, solids: &Solids) {
        if self.dropped_from == Some(id) {
            return;
        }
        let mut nearby = Nearby::new(solids, Some(id));
        let (start, wall, ceiling) = (self.area, self.wall, self.ceiling);
        let mut rides = self.ground.is_some_and(|ground| ground.solid == Solid::Box(id));
        let mut rest = motion;
        while rest != Point::ZERO {
            let leg = rest.shortened(LEG);
            rest -= leg;
            let before = piece;
            piece.origin += leg;
            if rides && self.is_on_top_of(before.bounds()) {
                self.ride(leg, &mut nearby);
            } else if let Some(impact) = before.sweep(self.area, -leg) {
                self.give_way(piece.bounds(), impact.contact.normal, &mut nearby);
                rides = impact.contact.normal == Point::UP && !self.is_top_down;
            }
            self.is_newly_crushed |= piece.holds(self.area);
        }
        (self.wall, self.ceiling) = (wall, ceiling);
        if (rides || self.area != start) && !self.is_top_down {
            self.settle(0, &mut Nearby::new(solids, self.dropped_from));
        }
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
