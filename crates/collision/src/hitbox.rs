//! Convex shapes that are placed and turned freely.

mod gap;
mod sweep;

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::{Vec2, vec2};
use serde::{Deserialize, Deserializer, Serialize};
use truetick_core::{Color, Draw, Frame, Rect, Shape, is_default};

pub use self::sweep::SweepHit;

/// A circle, a capsule, a box or a convex polygon, at some place and angle. Two that only touch do not overlap.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_collision::Hitbox;
/// let sword = Hitbox::rect(vec2(40.0, 6.0)).at(vec2(20.0, 0.0)).rotation(0.3);
/// let slime = Hitbox::circle(8.0).at(vec2(36.0, 8.0));
/// assert!(sword.overlaps(&slime));
/// assert_eq!(slime.ray(vec2(36.0, -50.0), vec2(36.0, 50.0)).unwrap().position(), vec2(36.0, 0.0));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Hitbox {
    /// The shape is all that lies within `radius` of this.
    core: Core,
    #[serde(default, skip_serializing_if = "is_default")]
    radius: f32,
    position: Vec2,
    /// Where its own x axis points.
    axis: Vec2,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Core {
    Point,
    /// This is one end, and the other lies opposite.
    Segment(Vec2),
    /// This is half its size.
    Rect(Vec2),
    /// Its corners are clockwise, and there is at least one.
    Polygon(#[serde(deserialize_with = "checked")] Arc<[Vec2]>),
}

impl Hitbox {
    fn of(core: Core) -> Self {
        Self { core, radius: 0.0, position: Vec2::ZERO, axis: Vec2::X }
    }

    /// A circle around the origin. With a radius of 0 it is a point.
    pub fn circle(radius: f32) -> Self {
        Self::of(Core::Point).rounded(radius)
    }

    /// All within `radius` of the line between two points. Its position is their middle.
    pub fn capsule(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::of(Core::Segment((to - from) / 2.0)).rounded(radius).at(from.midpoint(to))
    }

    /// A box with its centre at the origin. `Hitbox::from(rect)` is where that `Rect` is.
    pub fn rect(size: Vec2) -> Self {
        Self::of(Core::Rect(size.abs() / 2.0))
    }

    /// The smallest convex polygon around `points`, which are in any order. Its position is their origin.
    pub fn polygon(points: &[Vec2]) -> Self {
        Self::of(Core::Polygon(hull(points)))
    }

    /// The same, with its position there.
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// The same, turned around its position to that angle.
    pub fn rotation(self, radians: f32) -> Self {
        Self { axis: Vec2::from_angle(radians), ..self }
    }

    /// The same, grown by `radius` all round, so that its corners are round.
    pub fn rounded(self, radius: f32) -> Self {
        Self { radius: self.radius + radius.max(0.0), ..self }
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// How far it reaches past its [`corners`](Self::corners).
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Clockwise, and without its radius: a circle has one, and a capsule two.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        self.corners_from(Vec2::ZERO)
    }

    /// The upright box around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let widened = |(low, high): (Vec2, Vec2), corner| (low.min(corner), high.max(corner));
        let (low, high) = match self.core {
            Core::Point => (self.position, self.position),
            _ => self.corners().fold((Vec2::MAX, Vec2::MIN), widened),
        };
        Rect::from_corners(low - self.radius, high + self.radius)
    }

    /// It as a clockwise polygon, with that many `sides` to a quarter of a circle.
    pub fn outline(&self, sides: u32) -> Vec<Vec2> {
        let mut corners = Vec::from_iter(self.corners());
        corners.dedup();
        if self.radius == 0.0 {
            return corners;
        }
        let (count, mut outline) = (corners.len(), Vec::new());
        let outward = |index: usize| (corners[index % count] - corners[(index + 1) % count]).perp().to_angle();
        for (index, &corner) in corners.iter().enumerate() {
            let start = outward(index + count - 1);
            let turn = if count == 1 { TAU } else { (outward(index) - start).rem_euclid(TAU) };
            let steps = (turn / FRAC_PI_2 * sides.max(1) as f32 - 0.01).ceil().max(1.0);
            let arc = (0..steps as u32 + u32::from(count > 1))
                .map(|step| Vec2::from_angle(start + turn * step as f32 / steps));
            outline.extend(arc.map(|way| corner + way * self.radius));
        }
        outline
    }

    /// Its corners, counted from `origin`. Counting from a point near them keeps their precision far out in the world.
    fn corners_from(&self, origin: Vec2) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        let (count, offset) = (self.core.len(), self.position - origin);
        (0..count).map(move |index| offset + self.axis.rotate(self.core.corner(index)))
    }

    /// From each corner to the next, counted from `origin`.
    fn edges_from(&self, origin: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        let corners = self.corners_from(origin);
        corners.clone().zip(corners.cycle().skip(1))
    }
}

impl Core {
    fn len(&self) -> usize {
        match self {
            Self::Point => 1,
            Self::Segment(_) => 2,
            Self::Rect(_) => 4,
            Self::Polygon(corners) => corners.len(),
        }
    }

    fn corner(&self, index: usize) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Segment(end) => [-*end, *end][index],
            Self::Rect(half) => [-*half, vec2(half.x, -half.y), *half, vec2(-half.x, half.y)][index],
            Self::Polygon(corners) => corners[index],
        }
    }
}

impl From<Rect> for Hitbox {
    fn from(rect: Rect) -> Self {
        Self::rect(rect.size).at(rect.center())
    }
}

/// It draws its outline, for debugging.
impl Draw for &Hitbox {
    fn draw(self, frame: &mut Frame) {
        let (outline, width) = (self.outline(6), 1.5 / frame.pixels_per_unit());
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            frame.draw(Shape::line(from, to, width).color(Color::hex(0x86e398)));
        }
    }
}

/// The clockwise corners of the convex hull. With no finite point it is the origin.
fn hull(points: &[Vec2]) -> Arc<[Vec2]> {
    let mut points = Vec::from_iter(points.iter().filter(|point| point.is_finite()).map(|&point| point + 0.0));
    points.sort_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
    points.dedup();
    if points.len() < 2 {
        return [points.pop().unwrap_or_default()].into();
    }
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain = Vec::<Vec2>::new();
        for &point in points {
            while let [.., before, last] = chain[..]
                && (last - before).perp_dot(point - last) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat().into()
}

fn checked<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[Vec2]>, D::Error> {
    Ok(hull(&Vec::deserialize(deserializer)?))
}
