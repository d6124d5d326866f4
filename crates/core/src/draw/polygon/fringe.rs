//! A polygon as triangles: rings of them along its edge, one pixel wide where they fade, and the rest by ear clipping.

use earcut::Earcut;
use glam::Vec2;

use super::sides;

/// How many times its width a sharp corner's mitre may reach.
const LONGEST_MITRE: f32 = 4.0;
/// The search for crossings gives up after this many comparisons for each side.
const COMPARISONS: usize = 32;

#[derive(Default)]
pub(super) struct Fringe {
    /// For each point, the step that moves both of its sides outward by one unit.
    mitres: Vec<Vec2>,
    /// From the outside in.
    rings: Vec<Ring>,
    is_filled: bool,
    earcut: Earcut<f32>,
    indices: Vec<u32>,
    moved: Vec<Vec2>,
    /// The sides of a ring, by their left ends.
    sorted: Vec<Side>,
}

/// The polygon's edge, moved outward.
#[derive(Clone, Copy)]
struct Ring {
    outward: f32,
    cover: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) position: Vec2,
    /// How much of the colour it has.
    pub(super) cover: f32,
}

/// From its left end.
struct Side {
    from: Vec2,
    to: Vec2,
    /// Its place in the ring.
    index: usize,
}

impl Fringe {
    /// Lays the rings out, and tells whether they fit without overlapping. `pixel` is a pixel's width, or zero for
    /// hard edges.
    pub(super) fn fit(&mut self, points: &[Vec2], outline: Option<f32>, pixel: f32) -> bool {
        let (half, ring) = (pixel / 2.0, |outward, cover| Ring { outward, cover });
        self.is_filled = outline.is_none();
        self.rings.clear();
        match outline {
            None => self.rings.extend([ring(half, 0.0), ring(-half, 1.0)]),
            Some(width) => {
                // A band thinner than a pixel is a pixel wide, and fainter.
                let (cover, width) = ((width / pixel).min(1.0), width.max(pixel));
                self.rings.extend([ring(half, 0.0), ring(-half, cover)]);
                self.rings.extend([ring(half - width, cover), ring(-half - width, 0.0)]);
            }
        }
        let innermost = self.rings[self.rings.len() - 1].outward;
        self.find_mitres(points) && self.can_move(points, half) && self.can_move(points, innermost)
    }

    /// After a `fit` of the same points.
    pub(super) fn triangles(&mut self, points: &[Vec2], mut emit: impl FnMut([Corner; 3])) {
        let at = |index: usize, ring: Ring| Corner {
            position: points[index] + self.mitres[index] * ring.outward,
            cover: ring.cover,
        };
        for &[outer, inner] in self.rings.array_windows().filter(|[outer, inner]| outer.outward > inner.outward) {
            for from in 0..points.len() {
                let to = (from + 1) % points.len();
                emit([at(from, outer), at(to, outer), at(to, inner)]);
                emit([at(from, outer), at(to, inner), at(from, inner)]);
            }
        }
        if self.is_filled {
            let inside = |index: usize| at(index, self.rings[1]);
            let ring = (0..points.len()).map(|index| inside(index).position.to_array());
            self.earcut.earcut(ring, &[], &mut self.indices);
            for corners in self.indices.as_chunks::<3>().0 {
                emit(corners.map(|index| inside(index as usize)));
            }
        }
    }

    /// False if a corner is too sharp for a mitre.
    fn find_mitres(&mut self, points: &[Vec2]) -> bool {
        let area: f32 = sides(points).map(|(from, to)| (from - points[0]).perp_dot(to - points[0])).sum();
        let normal = |from: Vec2, to: Vec2| (from - to).normalize_or_zero().perp() * area.signum();
        let mut before = normal(points[points.len() - 1], points[0]);
        self.mitres.clear();
        for (from, to) in sides(points) {
            let after = normal(from, to);
            let between = std::mem::replace(&mut before, after).midpoint(after);
            self.mitres.push(between / between.length_squared());
        }
        self.mitres.iter().all(|mitre| mitre.length() <= LONGEST_MITRE)
    }

    /// Whether, with its edge moved `outward`, no side has turned round and none crosses another.
    fn can_move(&mut self, points: &[Vec2], outward: f32) -> bool {
        self.moved.clear();
        self.moved.extend(points.iter().zip(&self.mitres).map(|(&point, &mitre)| point + mitre * outward));
        let keeps_its_way =
            |((from, to), (start, end)): ((Vec2, Vec2), (Vec2, Vec2))| (to - from).dot(end - start) > 0.0;
        sides(points).zip(sides(&self.moved)).all(keeps_its_way) && self.has_no_crossing()
    }

    fn has_no_crossing(&mut self) -> bool {
        self.sorted.clear();
        self.sorted.extend(sides(&self.moved).enumerate().map(|(index, (one, other))| {
            let (from, to) = if one.x <= other.x { (one, other) } else { (other, one) };
            Side { from, to, index }
        }));
        self.sorted.sort_unstable_by(|one, other| one.from.x.total_cmp(&other.from.x));
        let mut comparisons_left = COMPARISONS * self.sorted.len();
        for (index, side) in self.sorted.iter().enumerate() {
            for other in self.sorted[index + 1..].iter().take_while(|other| other.from.x <= side.to.x) {
                let are_neighbours = [1, self.sorted.len() - 1].contains(&side.index.abs_diff(other.index));
                if comparisons_left == 0 || (!are_neighbours && side.touches(other)) {
                    return false;
                }
                comparisons_left -= 1;
            }
        }
        true
    }
}

impl Side {
    /// Of a side that shares some x with it.
    fn touches(&self, other: &Self) -> bool {
        let is_above = |one: &Self, other: &Self| one.from.y.max(one.to.y) < other.from.y.min(other.to.y);
        !is_above(self, other) && !is_above(other, self) && self.line_meets(other) && other.line_meets(self)
    }

    fn line_meets(&self, other: &Self) -> bool {
        let hand = |point: Vec2| (self.to - self.from).perp_dot(point - self.from);
        hand(other.from) * hand(other.to) <= 0.0
    }
}
