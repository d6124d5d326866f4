//! Drops the points of a polygon that make no difference to its pixels, by Douglas and Peucker's method.

use glam::Vec2;

/// A polygon with no more points than this keeps them all.
const FEW: usize = 64;
/// How far its edge may move, in pixels.
const TOLERANCE: f32 = 1.0 / 32.0;
/// Below this depth a stretch is cut in the middle, which bounds the work on a zigzag.
const DEEPEST_FREE_CUT: u32 = 12;

/// `pixel` is a pixel's width. At least three points stay.
pub(super) fn simplify(points: &mut Vec<Vec2>, pixel: f32) {
    let count = points.len();
    if count > FEW {
        points.push(points[0]);
        let mut simplifier = Simplifier { points, kept: 0, tolerance: pixel * TOLERANCE };
        (0..3).for_each(|third| simplifier.keep(third * count / 3, (third + 1) * count / 3, 0));
        let kept = simplifier.kept;
        points.truncate(kept);
    }
}

struct Simplifier<'a> {
    points: &'a mut [Vec2],
    /// The points that stay are moved to the front, over those that have been passed.
    kept: usize,
    tolerance: f32,
}

impl Simplifier<'_> {
    /// Keeps the point `start`, and those before `end` that matter.
    fn keep(&mut self, start: usize, end: usize, depth: u32) {
        let (from, along) = (self.points[start], self.points[end] - self.points[start]);
        let per_unit = along / along.length_squared().max(f32::MIN_POSITIVE);
        let (mut farthest, mut most) = (None, self.tolerance.powi(2));
        for index in start + 1..end {
            let away = self.points[index] - from;
            let gap = (away - along * away.dot(per_unit).clamp(0.0, 1.0)).length_squared();
            if gap > most {
                (farthest, most) = (Some(index), gap);
            }
        }
        let Some(farthest) = farthest else {
            self.points[self.kept] = from;
            self.kept += 1;
            return;
        };
        let cut = if depth < DEEPEST_FREE_CUT { farthest } else { start.midpoint(end) };
        self.keep(start, cut, depth + 1);
        self.keep(cut, end, depth + 1);
    }
}
