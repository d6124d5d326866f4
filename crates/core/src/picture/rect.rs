use glam::Vec2;

use crate::time::Lerp;

/// An upright rectangle: a button, a hit box, or what a camera sees.
///
/// It holds its top and left edges and not the other two, so a point lies in exactly one cell of a grid. Without a
/// positive width and height it holds nothing.
///
/// ```
/// # use truetick_core::*;
/// let button = Rect::from_center(vec2(100.0, 50.0), vec2(80.0, 20.0));
/// assert!(button.contains(vec2(60.0, 40.0)));
/// assert!(!button.contains(button.end()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// Its top left corner.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Rect {
    /// From its top left corner.
    pub const fn new(position: Vec2, size: Vec2) -> Self {
        Self { position, size }
    }

    /// From its centre.
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::new(center - size / 2.0, size)
    }

    /// From two opposite corners, in any order.
    pub fn from_corners(one: Vec2, other: Vec2) -> Self {
        Self::new(one.min(other), (other - one).abs())
    }

    /// Its bottom right corner.
    pub fn end(self) -> Vec2 {
        self.position + self.size
    }

    /// Its centre.
    pub fn center(self) -> Vec2 {
        self.position + self.size / 2.0
    }

    /// Whether `point` lies in it.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.position).all() && point.cmplt(self.end()).all()
    }

    /// Whether the two share an area. Two that only touch do not.
    pub fn overlaps(self, other: Self) -> bool {
        let starts_before_end = |one: Self, other: Self| one.position.cmplt(other.end()).all();
        [(self, self), (other, other), (self, other), (other, self)].into_iter().all(|(a, b)| starts_before_end(a, b))
    }

    /// The area that the two share. Its size is zero along an axis on which they do not meet.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let corner = self.position.max(other.position);
        Self::new(corner, (self.end().min(other.end()) - corner).max(Vec2::ZERO))
    }
}

impl Lerp for Rect {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self::new(self.position.interpolate(&to.position, t), self.size.interpolate(&to.size, t))
    }
}
