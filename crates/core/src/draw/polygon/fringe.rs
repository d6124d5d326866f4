//! A polygon as triangles: rings of them along its edge, one pixel wide where they fade, and the rest by ear clipping.

use earcut::Earcut;
use glam::Vec2;

use super::sides;

/// A corner whose mitre would reach more times its width is cut off.
const LONGEST_MITRE: f32 = 4.0;
/// How near to its middle the inner ring of a triangle may come.
const DEEPEST_INSET: f32 = 0.98;
/// The search for crossings gives up after this many comparisons for each side.
const COMPARISONS: usize = 32;

#[derive(Default)]
pub(super) struct Fringe {
    /// One for each point.
    joints: Vec<Joint>,
    /// From the outside in.
    rings: Vec<Ring>,
    is_filled: bool,
    earcut: Earcut<f32>,
    indices: Vec<u32>,
    moved: Vec<Vec2>,
    /// The sides of a ring, by their left ends.
    sorted: Vec<Side>,
}

/// Where two sides meet.
#[derive(Clone, Copy)]
struct Joint {
    /// Of the side before it and the side after it, pointing outward.
    normals: [Vec2; 2],
    /// The step that moves both sides outward by one unit.
    mitre: Vec2,
    /// 1 at a sharp tip, -1 at a sharp notch, and otherwise 0.
    sharpness: f32,
}

impl Joint {
    /// The steps to where the side before it ends and the side after it starts, once they have moved `outward`.
    fn moved(self, outward: f32) -> [Vec2; 2] {
        let steps = if self.sharpness * outward > 0.0 { self.normals } else { [self.mitre; 2] };
        steps.map(|step| step * outward)
    }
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
            None => {
                // A sliver has no pixel that it covers whole. It is fainter, so that its area stays the same.
                let inset = half.min(DEEPEST_INSET * inradius(points));
                let cover = if inset < half { 3.0 * inset / (inset + pixel) } else { 1.0 };
                self.rings.extend([ring(half, 0.0), ring(-inset, cover)]);
            }
            Some(width) => {
                // A band thinner than a pixel is a pixel wide, and fainter.
                let (cover, width) = ((width / pixel).min(1.0), width.max(pixel));
                self.rings.extend([ring(half, 0.0), ring(-half, cover)]);
                self.rings.extend([ring(half - width, cover), ring(-half - width, 0.0)]);
            }
        }
        let innermost = self.rings[self.rings.len() - 1].outward;
        self.find_joints(points) && self.can_move(points, half) && self.can_move(points, innermost)
    }

    /// After a `fit` of the same points.
    pub(super) fn triangles(&mut self, points: &[Vec2], mut emit: impl FnMut([Corner; 3])) {
        let at = |index: usize, ring: Ring| {
            self.joints[index]
                .moved(ring.outward)
                .map(|step| Corner { position: points[index] + step, cover: ring.cover })
        };
        for &[outer, inner] in self.rings.array_windows().filter(|[outer, inner]| outer.outward > inner.outward) {
            let last = points.len() - 1;
            let mut starts = [at(last, outer)[1], at(last, inner)[1]];
            for index in 0..points.len() {
                let (outside, inside) = (at(index, outer), at(index, inner));
                // The side before the point, and then the cut across its corner, if it has one.
                for ends in [[outside[0], inside[0]], [outside[1], inside[1]]] {
                    if starts[0].position != ends[0].position {
                        emit([starts[0], ends[0], ends[1]]);
                    }
                    if starts[1].position != ends[1].position {
                        emit([starts[0], ends[1], starts[1]]);
                    }
                    starts = ends;
                }
            }
        }
        if self.is_filled {
            // `fit` has left the innermost ring there.
            self.earcut.earcut(self.moved.iter().map(|point| point.to_array()), &[], &mut self.indices);
            for corners in self.indices.as_chunks::<3>().0 {
                emit(corners.map(|index| Corner { position: self.moved[index as usize], cover: self.rings[1].cover }));
            }
        }
    }

    /// False if a side doubles back on the one before it.
    fn find_joints(&mut self, points: &[Vec2]) -> bool {
        let hand = twice_the_area(points).signum();
        let normal = |from: Vec2, to: Vec2| (from - to).normalize_or_zero().perp() * hand;
        let mut before = normal(points[points.len() - 1], points[0]);
        self.joints.clear();
        for (from, to) in sides(points) {
            let after = normal(from, to);
            let between = before.midpoint(after);
            let mitre = between / between.length_squared();
            let is_sharp = mitre.length_squared() > LONGEST_MITRE.powi(2);
            let sharpness = if is_sharp { before.perp_dot(after).signum() * hand } else { 0.0 };
            self.joints.push(Joint { normals: [before, after], mitre, sharpness });
            before = after;
        }
        self.joints.iter().all(|joint| joint.mitre.is_finite())
    }

    /// Whether, with its edge moved `outward`, no side has turned round and none crosses another.
    fn can_move(&mut self, points: &[Vec2], outward: f32) -> bool {
        self.moved.clear();
        let mut before = points[points.len() - 1];
        let mut start = before + self.joints[points.len() - 1].moved(outward)[1];
        for (&point, joint) in points.iter().zip(&self.joints) {
            let [end, next_start] = joint.moved(outward).map(|step| point + step);
            if (point - before).dot(end - start) <= 0.0 {
                return false;
            }
            self.moved.push(end);
            self.moved.extend((next_start != end).then_some(next_start));
            (before, start) = (point, next_start);
        }
        points.len() == 3 || self.has_no_crossing()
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

/// It is negative if the points run the other way round.
fn twice_the_area(points: &[Vec2]) -> f32 {
    sides(points).map(|(from, to)| (from - points[0]).perp_dot(to - points[0])).sum()
}

/// The radius of the largest circle inside a triangle. For any other polygon it is infinite.
fn inradius(points: &[Vec2]) -> f32 {
    let perimeter = || sides(points).map(|(from, to)| from.distance(to)).sum::<f32>();
    if points.len() == 3 { twice_the_area(points).abs() / perimeter() } else { f32::INFINITY }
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
