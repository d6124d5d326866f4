//! Getting out of a solid, when the game has put a body into one or one onto a body.

use super::super::nearby::Nearby;
use super::super::units::Point;
use super::Body;

impl Body {
    /// Takes the shortest straight way out, of at most half its size. It tells whether the body is now free.
    pub(super) fn escape(&mut self, nearby: &mut Nearby) -> bool {
        if nearby.is_free(self.area) {
            return true;
        }
        let directions = [Point::UP, Point::LEFT, Point::RIGHT, Point::DOWN];
        let ways = directions.into_iter().filter_map(|direction| self.way_out(direction, nearby));
        let Some(way) = ways.min_by_key(|way| way.extent()) else { return false };
        self.area = self.area.moved(way);
        true
    }

    fn way_out(&self, direction: Point, nearby: &mut Nearby) -> Option<Point> {
        let area = self.area;
        let holders = nearby.around(area).iter().filter(|piece| piece.holds(area));
        let distance = holders.filter_map(|piece| piece.way_out(area, direction)).max()?;
        let way = direction.times(distance);
        let is_near = distance <= area.size().dot(direction).abs() / 2;
        (is_near && nearby.advance(area, way).contact.is_none()).then_some(way)
    }
}
