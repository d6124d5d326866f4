//! Getting out of a solid, when the game has put a body into one or one onto a body.

use super::Body;
use crate::nearby::Nearby;
use crate::units::{Area, Point};

impl Body {
    /// Takes the shortest way out, of at most half its size. It tells whether the body is now free.
    pub(super) fn escape(&mut self, nearby: &mut Nearby) -> bool {
        if nearby.is_free(self.area) {
            return true;
        }
        let Some(way) = self.straight_way(nearby).or_else(|| self.way_out_of_corner(nearby)) else { return false };
        self.area = self.area.moved(way);
        true
    }

    fn straight_way(&self, nearby: &mut Nearby) -> Option<Point> {
        let ways = [Point::UP, Point::LEFT, Point::RIGHT, Point::DOWN].into_iter().filter_map(|direction| {
            let way = way_out_of_all(self.area, direction, nearby)?;
            nearby.advance(self.area, way).contact.is_none().then_some(way)
        });
        ways.min_by_key(|way| way.extent())
    }

    /// Up or down out of one solid, and sideways out of the others. The body still overlaps its old place, so it has
    /// passed through nothing.
    fn way_out_of_corner(&self, nearby: &mut Nearby) -> Option<Point> {
        let mut ways = Vec::new();
        for vertical in [Point::UP, Point::DOWN] {
            let mut lifts = ways_out_of_each(self.area, vertical, nearby);
            lifts.dedup();
            for lift in lifts.into_iter().filter(|&lift| is_near(self.area, lift)) {
                for sideways in [Point::LEFT, Point::RIGHT] {
                    let way = way_out_of_all(self.area.moved(lift), sideways, nearby).map(|shift| lift + shift);
                    ways.extend(way.filter(|&way| nearby.is_free(self.area.moved(way))));
                }
            }
        }
        ways.into_iter().min_by_key(|way| way.dot(*way))
    }
}

/// For each piece that holds `area`, the way in `direction` that leaves it.
fn ways_out_of_each(area: Area, direction: Point, nearby: &mut Nearby) -> Vec<Point> {
    let holders = nearby.around(area).iter().filter(|piece| piece.holds(area));
    holders.filter_map(|piece| piece.way_out(area, direction)).map(|distance| direction.times(distance)).collect()
}

fn way_out_of_all(area: Area, direction: Point, nearby: &mut Nearby) -> Option<Point> {
    let longest = ways_out_of_each(area, direction, nearby).into_iter().max_by_key(|way| way.extent());
    longest.filter(|&way| is_near(area, way))
}

fn is_near(area: Area, way: Point) -> bool {
    way.x.abs() <= area.size().x / 2 && way.y.abs() <= area.size().y / 2
}
