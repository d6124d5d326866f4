//! Polygons as triangles, with a fringe one pixel wide that smooths their edges.

use earcut::Earcut;
use glam::Vec2;

/// How many times its width a sharp corner's mitre may reach.
const LONGEST_MITRE: f32 = 4.0;

/// Keeps its buffers from one polygon to the next.
#[derive(Default)]
pub(super) struct Tessellator {
    earcut: Earcut<f32>,
    points: Vec<Vec2>,
    /// For each point, the step that moves both of its edges outward by one unit.
    mitres: Vec<Vec2>,
    indices: Vec<u32>,
}

impl Tessellator {
    /// Calls `emit` with each triangle's corners and how much of the colour each has. `pixel` is a pixel's width.
    pub(super) fn run(
        &mut self,
        points: &[Vec2],
        turn: Vec2,
        outline: Option<f32>,
        pixel: f32,
        mut emit: impl FnMut([(Vec2, f32); 3]),
    ) {
        if !self.prepare(points, turn) {
            return;
        }
        let half = pixel / 2.0;
        let at =
            |index: usize, (outward, cover): (f32, f32)| (self.points[index] + self.mitres[index] * outward, cover);
        let rings: &[(f32, f32)] = match outline {
            None => &[(half, 0.0), (-half, 1.0)],
            Some(width) => {
                // A band thinner than a pixel is a pixel wide, and fainter.
                let (cover, width) = ((width / pixel).min(1.0), width.max(pixel));
                &[(half, 0.0), (-half, cover), (half - width, cover), (-half - width, 0.0)]
            }
        };
        for &[outer, inner] in rings.array_windows() {
            for from in 0..self.points.len() {
                let to = (from + 1) % self.points.len();
                emit([at(from, outer), at(to, outer), at(to, inner)]);
                emit([at(from, outer), at(to, inner), at(from, inner)]);
            }
        }
        if outline.is_none() {
            self.earcut.earcut(
                (0..self.points.len()).map(|index| at(index, rings[1]).0.to_array()),
                &[],
                &mut self.indices,
            );
            for corners in self.indices.as_chunks::<3>().0 {
                emit(corners.map(|index| at(index as usize, rings[1])));
            }
        }
    }

    /// Returns whether there is anything to draw.
    fn prepare(&mut self, points: &[Vec2], turn: Vec2) -> bool {
        let (low, high) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let centre = low.midpoint(high);
        self.points.clear();
        self.points.extend(points.iter().map(|&at| centre + turn.rotate(at - centre)));
        self.points.dedup();
        if self.points.first() == self.points.last() {
            self.points.pop();
        }
        let (points, count) = (&self.points, self.points.len());
        let area: f32 =
            (0..count).map(|index| (points[index] - centre).perp_dot(points[(index + 1) % count] - centre)).sum();
        let normal =
            |from: usize| (points[from] - points[(from + 1) % count]).normalize_or_zero().perp() * area.signum();
        self.mitres.clear();
        self.mitres.extend((0..count).map(|index| {
            let between = normal((index + count - 1) % count).midpoint(normal(index));
            between / between.length_squared().max(between.length() / LONGEST_MITRE).max(f32::EPSILON)
        }));
        count >= 3 && area.is_finite()
    }
}
