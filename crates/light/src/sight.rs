//! What a point sees. It uses only the four basic operations, so it is the same on every machine.

use truetick_core::Vec2;
use truetick_core::glam::{DVec2, dvec2};

/// Directions that are nearer than this, in quarter turns, count as one.
const SAME_WAY: f64 = 1e-9;

/// Its ends are counted from the eye.
#[derive(Clone, Copy)]
struct Wall(DVec2, DVec2);

impl Wall {
    fn of([from, to]: [Vec2; 2], eye: Vec2) -> Self {
        Self(from.as_dvec2() - eye.as_dvec2(), to.as_dvec2() - eye.as_dvec2())
    }

    fn left(self) -> f64 {
        self.0.x.min(self.1.x)
    }

    fn right(self) -> f64 {
        self.0.x.max(self.1.x)
    }

    fn faces_eye(self) -> bool {
        self.1.perp_dot(self.0) > 0.0
    }

    /// Of one that faces the eye: whether a ray in that direction meets it.
    fn covers(self, way: DVec2) -> bool {
        self.1.perp_dot(way) >= 0.0 && way.perp_dot(self.0) >= 0.0
    }

    /// How many times `way` it is to its line.
    fn depth(self, way: DVec2) -> f64 {
        self.0.perp_dot(self.1 - self.0) / way.perp_dot(self.1 - self.0)
    }

    fn crossing(self, other: Self) -> Option<DVec2> {
        let (along, across, gap) = (self.1 - self.0, other.1 - other.0, other.0 - self.0);
        let [own, others] = [gap.perp_dot(across), gap.perp_dot(along)].map(|it| it / along.perp_dot(across));
        (own > 0.0 && own < 1.0 && others > 0.0 && others < 1.0).then(|| self.0 + along * own)
    }
}

/// A target on the edge itself is seen.
pub(crate) fn blocks(edge: [Vec2; 2], eye: Vec2, target: Vec2) -> bool {
    let (wall, way) = (Wall::of(edge, eye), target.as_dvec2() - eye.as_dvec2());
    wall.faces_eye() && wall.covers(way) && wall.depth(way) < 1.0
}

/// Between two neighbouring directions in which a wall ends or crosses another, one wall is the nearest all the way.
pub(crate) fn polygon(eye: Vec2, reach: f32, edges: impl Iterator<Item = [Vec2; 2]>) -> Vec<Vec2> {
    if !(reach > 0.0 && reach.is_finite() && eye.is_finite()) {
        return Vec::new();
    }
    let corners = [dvec2(1.0, 1.0), dvec2(1.0, -1.0), dvec2(-1.0, -1.0), dvec2(-1.0, 1.0)]
        .map(|corner| corner * f64::from(reach));
    let sides = (0..4).map(|index| Wall(corners[index], corners[(index + 1) % 4]));
    let mut walls = Vec::from_iter(edges.map(|edge| Wall::of(edge, eye)).filter(|wall| wall.faces_eye()).chain(sides));
    walls.sort_by(|one, other| one.left().total_cmp(&other.left()));

    let points = walls.iter().flat_map(|wall| [wall.0, wall.1]).chain(crossings(&walls));
    let mut ways = Vec::from_iter(points.map(way_to));
    ways.sort_by(|&one, &other| quarter_turns(one).total_cmp(&quarter_turns(other)));
    ways.dedup_by(|next, kept| quarter_turns(*next) - quarter_turns(*kept) < SAME_WAY);

    let (mut outline, mut last) = (Vec::new(), None);
    for (sector, nearest) in nearest_walls(&walls, &ways).into_iter().enumerate() {
        let Some(index) = nearest else { continue };
        let (wall, start, end) = (walls[index], ways[sector], ways[(sector + 1) % ways.len()]);
        let [start, end] = [start, end].map(|way| (eye.as_dvec2() + way * wall.depth(way)).as_vec2());
        if last.replace(index) == Some(index) {
            outline.pop();
        } else {
            outline.push(start);
        }
        outline.push(end);
    }
    outline.dedup();
    if outline.first() == outline.last() {
        outline.pop();
    }
    outline
}

/// The `walls` are in the order of their left ends.
fn crossings(walls: &[Wall]) -> impl Iterator<Item = DVec2> {
    walls.iter().enumerate().flat_map(|(index, &wall)| {
        let beside = walls[index + 1..].iter().take_while(move |other| other.left() <= wall.right());
        beside.filter_map(move |&other| wall.crossing(other))
    })
}

/// For the sector from each of `ways` to the next, the index of the nearest wall. A wall is tried only where it lies.
fn nearest_walls(walls: &[Wall], ways: &[DVec2]) -> Vec<Option<usize>> {
    let count = ways.len();
    let place_of = |end: DVec2| {
        let turns = quarter_turns(way_to(end));
        ways.partition_point(|&way| quarter_turns(way) < turns)
    };
    let mut nearest: Vec<Option<usize>> = vec![None; count];
    for (index, wall) in walls.iter().enumerate() {
        // Its end may count as the direction before, so it starts one sector early.
        let (first, last) = (place_of(wall.1) + count - 1, place_of(wall.0) + 2 * count);
        for sector in (first..=first + (last - first) % count).map(|sector| sector % count) {
            let middle = ways[sector] + ways[(sector + 1) % count];
            let is_nearer = |other: usize| wall.depth(middle) < walls[other].depth(middle);
            if wall.covers(middle) && nearest[sector].is_none_or(is_nearer) {
                nearest[sector] = Some(index);
            }
        }
    }
    nearest
}

fn way_to(point: DVec2) -> DVec2 {
    point / point.abs().element_sum()
}

/// It grows with the angle, from 0 to 4. The sizes of the two coordinates of `way` add up to 1.
fn quarter_turns(way: DVec2) -> f64 {
    if way.y >= 0.0 { 1.0 - way.x } else { 3.0 + way.x }
}
