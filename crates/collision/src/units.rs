//! Collision counts in whole *units*, so that nothing depends on how a float is rounded.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use glam::{Vec2, vec2};
use truetick_core::{Error, Rect, serde_as_saved};

/// Units in a pixel.
pub(crate) const PIXEL: i64 = 256;
/// The longest length, in units. It keeps the product of any two within an `i64`.
pub(crate) const FARTHEST: i64 = (1 << 20) * PIXEL;

/// The nearest number of units. NaN is zero.
#[inline]
pub(crate) fn to_units(pixels: f32) -> i64 {
    let half = 0.5_f64.copysign(pixels.into());
    ((f64::from(pixels) * PIXEL as f64 + half) as i64).clamp(-FARTHEST, FARTHEST)
}

/// `dividend / divisor`, rounded up. The divisor is positive.
pub(crate) fn divide_up(dividend: i64, divisor: i64) -> i64 {
    -(-dividend).div_euclid(divisor)
}

/// A point or a motion, in units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: i64,
    pub(crate) y: i64,
}

pub(crate) const fn point(x: i64, y: i64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ZERO: Self = point(0, 0);
    pub(crate) const UP: Self = point(0, -1);
    pub(crate) const DOWN: Self = point(0, 1);
    pub(crate) const LEFT: Self = point(-1, 0);
    pub(crate) const RIGHT: Self = point(1, 0);

    #[inline]
    pub(crate) fn from_pixels(pixels: Vec2) -> Self {
        point(to_units(pixels.x), to_units(pixels.y))
    }

    pub(crate) fn to_pixels(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32) / PIXEL as f32
    }

    pub(crate) fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points clockwise of this.
    pub(crate) fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn times(self, factor: i64) -> Self {
        point(self.x * factor, self.y * factor)
    }

    pub(crate) fn min(self, other: Self) -> Self {
        point(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        point(self.x.max(other.x), self.y.max(other.y))
    }

    /// Its length along the axis on which it is longer.
    pub(crate) fn extent(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }

    /// The same direction, at most `limit` long on either axis.
    pub(crate) fn shortened(self, limit: i64) -> Self {
        let extent = self.extent();
        if extent <= limit { self } else { point(self.x * limit / extent, self.y * limit / extent) }
    }

    /// The nearest point that is not past the edge of the world.
    pub(crate) fn within_world(self) -> Self {
        self.max(point(-FARTHEST, -FARTHEST)).min(point(FARTHEST, FARTHEST))
    }

    fn to_saved(self) -> [f64; 2] {
        [self.x, self.y].map(exact_pixels)
    }

    fn from_saved([x, y]: [f64; 2]) -> Result<Self, Error> {
        Ok(point(exact_units(x)?, exact_units(y)?))
    }
}

serde_as_saved!(Point);

/// A length as a save has it.
pub(crate) fn exact_pixels(units: i64) -> f64 {
    units as f64 / PIXEL as f64
}

/// The length of a save. The far corner of the longest box may lie past the edge of the world.
pub(crate) fn exact_units(pixels: f64) -> Result<i64, Error> {
    let units = (pixels * PIXEL as f64).round();
    let is_near = units.abs() <= (3 * FARTHEST) as f64;
    if is_near {
        Ok(units as i64)
    } else {
        Err(Error::invalid(format!("{pixels:e} pixels is past the edge of the world")))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        point(-self.x, -self.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// An upright box, in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Area {
    /// It is at least one unit wide and high, so it cannot slip between two solids that touch.
    pub(crate) fn from_rect(rect: Rect) -> Self {
        let min = Point::from_pixels(rect.position);
        Self { min, max: min + Point::from_pixels(rect.size).max(point(1, 1)) }
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::new(self.min.to_pixels(), self.size().to_pixels())
    }

    fn to_saved(self) -> SavedArea {
        SavedArea { position: self.min, size: self.size() }
    }

    fn from_saved(SavedArea { position, size }: SavedArea) -> Result<Self, Error> {
        if size.x < 1 || size.y < 1 || size.extent() > FARTHEST {
            return Err(Error::invalid(format!("a box cannot have the size {}", size.to_pixels())));
        }
        Ok(Self { min: position, max: position + size })
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn moved(self, motion: Point) -> Self {
        Self { min: self.min + motion, max: self.max + motion }
    }

    pub(crate) fn grown(self, margin: i64) -> Self {
        Self { min: self.min - point(margin, margin), max: self.max + point(margin, margin) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// A box around all that it covers during `motion`.
    pub(crate) fn swept(self, motion: Point) -> Self {
        self.union(self.moved(motion))
    }

    /// Touching is not overlapping.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        // Each comparison is as likely as not, so branches would cost more than they save.
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The corner that lies farthest against `direction`.
    pub(crate) fn corner_against(self, direction: Point) -> Point {
        let x = if direction.x > 0 { self.min.x } else { self.max.x };
        let y = if direction.y > 0 { self.min.y } else { self.max.y };
        point(x, y)
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct SavedArea {
    position: Point,
    size: Point,
}

serde_as_saved!(Area);

/// An exact share of a motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    pub(crate) part: i64,
    /// Positive.
    pub(crate) whole: i64,
}

impl Fraction {
    pub(crate) const ONE: Self = Self { part: 1, whole: 1 };

    pub(crate) fn compare(self, other: Self) -> Ordering {
        (i128::from(self.part) * i128::from(other.whole)).cmp(&(i128::from(other.part) * i128::from(self.whole)))
    }

    /// That share of `length`, rounded down.
    fn floor_of(self, length: i64) -> i64 {
        (i128::from(length) * i128::from(self.part)).div_euclid(self.whole.into()) as i64
    }

    /// That share of `motion`. Each axis is rounded up where `side` is positive, and down elsewhere.
    pub(crate) fn of(self, motion: Point, side: Point) -> Point {
        let round = |length: i64, side: i64| if side > 0 { -self.floor_of(-length) } else { self.floor_of(length) };
        point(round(motion.x, side.x), round(motion.y, side.y))
    }
}
