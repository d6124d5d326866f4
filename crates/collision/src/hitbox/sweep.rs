//! When a moving hit box meets another.

use glam::Vec2;

use super::Hitbox;

/// In pixels. What is no deeper in a hit box than this has only come to rest on it, and is free to leave.
const RESTING: f32 = 1.0 / 64.0;
/// A motion whose angle to a surface has a sine below this slides along it.
const GRAZING: f32 = 1e-3;

/// Where a ray or a moving [`Hitbox`] is stopped.
///
/// ```
/// # use {truetick_core::*, truetick_collision::*};
/// let target = Hitbox::circle(10.0).at(vec2(60.0, 0.0));
/// let hit = target.ray(Vec2::ZERO, vec2(100.0, 0.0)).unwrap();
/// assert!((hit.fraction() - 0.5).abs() < 1e-4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SweepHit {
    fraction: f32,
    position: Vec2,
    normal: Vec2,
}

impl SweepHit {
    /// The share of its way that it has made, from 0 to 1.
    pub fn fraction(self) -> f32 {
        self.fraction
    }

    /// The end of the ray, or the position of the hit box.
    pub fn position(self) -> Vec2 {
        self.position
    }

    /// The way that the surface faces, 1 long. For what began inside, it is the shortest way out.
    pub fn normal(self) -> Vec2 {
        self.normal
    }
}

impl Hitbox {
    /// Where the straight way between two points first meets it. A ray that starts inside hits at once.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<SweepHit> {
        Self::circle(0.0).at(from).sweep(to - from, self)
    }

    /// Where it would first meet `other`, if it made `motion` in a straight line, however fast.
    ///
    /// If they overlap it hits at once. From the position of a hit it is free to slide along or to leave.
    pub fn sweep(&self, motion: Vec2, other: &Self) -> Option<SweepHit> {
        let hit = |(fraction, normal)| SweepHit { fraction, position: self.position + motion * fraction, normal };
        let gap = self.gap(other);
        if gap.width < -RESTING {
            return Some(hit((0.0, gap.normal)));
        }
        // Between convex shapes, a gap that does not begin to narrow never does.
        let narrowing = -motion.dot(gap.normal);
        if gap.width < RESTING && narrowing > GRAZING * motion.length() {
            return Some(hit((gap.width.max(0.0) / narrowing, gap.normal))).filter(|hit| hit.fraction <= 1.0);
        }
        if !(gap.width >= RESTING && narrowing >= gap.width) {
            return None;
        }
        let (origin, radius) = (other.position, self.radius + other.radius);
        let onto_other = other
            .edges_from(origin)
            .flat_map(|edge| self.corners_from(origin).map(move |corner| (corner, motion, edge, 1.0)));
        let onto_own = self
            .edges_from(origin)
            .flat_map(|edge| other.corners_from(origin).map(move |corner| (corner, -motion, edge, -1.0)));
        let meetings = onto_other.chain(onto_own).flat_map(|(corner, motion, edge, side)| {
            let found = [meet_side(corner, motion, edge, radius), meet_circle(corner - edge.0, motion, radius)];
            found.into_iter().flatten().map(move |(fraction, normal)| (fraction, normal * side))
        });
        meetings
            .filter(|(fraction, _)| (0.0..=1.0).contains(fraction))
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map(hit)
    }
}

/// When a point comes within `radius` of the outer side of an edge, and that side's normal.
fn meet_side(start: Vec2, motion: Vec2, (from, to): (Vec2, Vec2), radius: f32) -> Option<(f32, Vec2)> {
    let along = (to - from).try_normalize()?;
    let normal = -along.perp();
    let fraction = (normal.dot(start - from) - radius) / -normal.dot(motion);
    let place = along.dot(start + motion * fraction - from);
    // With no slack, rounding would let a point through the very corner between two edges.
    let is_beside = (-RESTING / 16.0..=from.distance(to) + RESTING / 16.0).contains(&place);
    (normal.dot(motion) < 0.0 && is_beside).then_some((fraction, normal))
}

/// The same for a circle around the origin.
fn meet_circle(start: Vec2, motion: Vec2, radius: f32) -> Option<(f32, Vec2)> {
    let way = motion.try_normalize()?;
    let aside = way.perp_dot(start);
    let half_chord = (radius * radius - aside * aside).sqrt();
    let fraction = (-start.dot(way) - half_chord) / motion.length();
    (half_chord > 0.0).then(|| (fraction, (way.perp() * aside - way * half_chord) / radius))
}
