use glam::{Vec2, vec2};

use super::frame::{Draw, Frame};
use super::polygon::Polygon;
use super::quad::{Kind, Quad};
use super::setters;
use crate::picture::{Color, Rect};
use crate::shader::word::effects;

/// A rectangle, a circle, a line or a polygon, with smooth edges. It starts filled and white.
///
/// ```
/// # use truetick_core::*;
/// fn draw_health(frame: &mut Frame, share: f32) {
///     let corner = vec2(8.0, 8.0);
///     frame.draw(Shape::rect(corner, vec2(100.0 * share, 10.0)).rounded(3.0).color(Color::hex(0xff4a62)));
///     frame.draw(Shape::rect(corner, vec2(100.0, 10.0)).rounded(3.0).outline(1.0));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a shape shows only when it is drawn"]
pub struct Shape<'a> {
    form: Form<'a>,
    rounded: f32,
    rotation: f32,
    outline: Option<f32>,
    hard_edges: Option<bool>,
    color: Color,
    additive: bool,
    z: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form<'a> {
    Box { centre: Vec2, half: Vec2, axis: Vec2 },
    Polygon(&'a [Vec2]),
}

impl<'a> Shape<'a> {
    /// A rectangle, from its top left corner.
    #[inline]
    pub fn rect(corner: Vec2, size: Vec2) -> Self {
        Self::new(Form::Box { centre: corner + size / 2.0, half: size.abs() / 2.0, axis: Vec2::X })
    }

    /// A circle.
    #[inline]
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self::new(Form::Box { centre, half: Vec2::splat(radius.max(0.0)), axis: Vec2::X }).rounded(radius)
    }

    /// A line with round ends. `.rounded(0.0)` makes them square; either way they reach half the width past each point.
    #[inline]
    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let half = vec2(from.distance(to) + width.max(0.0), width.max(0.0)) / 2.0;
        Self::new(Form::Box { centre: from.midpoint(to), half, axis: (to - from).normalize_or(Vec2::X) })
            .rounded(half.y)
    }

    /// A polygon, wound either way. It may be concave, but its edges should not cross.
    #[inline]
    pub fn polygon(points: &'a [Vec2]) -> Self {
        Self::new(Form::Polygon(points))
    }

    /// Draws only a band of that width, inside its edge.
    #[inline]
    pub fn outline(self, width: f32) -> Self {
        Self { outline: Some(width.max(0.0)), ..self }
    }

    /// With hard edges a pixel is in or out, so shapes side by side show no seam.
    ///
    /// In a game with `Config::pixel_art`, a square-cornered rectangle has them unless it is turned or thinner than a
    /// pixel. Every other shape starts smooth.
    #[inline]
    pub fn hard_edges(self, hard_edges: bool) -> Self {
        Self { hard_edges: Some(hard_edges), ..self }
    }

    setters! {
        /// Its colour.
        color: Color;
        /// The radius of a rectangle's or a line's corners.
        rounded: f32;
        /// Turns it about the centre of its bounds, in radians, clockwise.
        rotation: f32;
        /// Adds its light to what is behind it.
        additive: bool;
        /// Within a layer, a higher z covers a lower one.
        z: i32;
    }

    #[inline]
    fn new(form: Form<'a>) -> Self {
        Self {
            form,
            rounded: 0.0,
            rotation: 0.0,
            outline: None,
            hard_edges: None,
            color: Color::WHITE,
            additive: false,
            z: 0,
        }
    }
}

impl From<Rect> for Shape<'_> {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::rect(rect.position, rect.size)
    }
}

impl Draw for Shape<'_> {
    /// Inlined, it shows which form a call has, so a game without polygons links no tessellator.
    #[inline(always)]
    fn draw(self, frame: &mut Frame) {
        match self.form {
            Form::Box { centre, half, axis } => self.emit_box(frame, centre, half, axis),
            Form::Polygon(points) => self.emit_polygon(frame, points),
        }
    }
}

impl Shape<'_> {
    fn emit_box(&self, frame: &mut Frame, centre: Vec2, half: Vec2, axis: Vec2) {
        let radius = self.rounded.max(0.0).min(half.min_element());
        let band = self.outline.filter(|&width| width < half.min_element()).unwrap_or(2.0 * half.min_element());
        let axis = Vec2::from_angle(self.rotation).rotate(axis);
        let is_block = || radius == 0.0 && axis == Vec2::X && band * frame.pixels_per_unit() >= 1.0;
        let band = if self.hard_edges.unwrap_or_else(|| frame.pixel_art && is_block()) { -band } else { band };
        let details = frame.list.add_details(&[[half.x, half.y, radius, band].map(f32::to_bits)]);
        let paint = Kind::Box as u32 | effects(self.additive, 0.0) | details;
        frame.list.push(self.z, Quad { points: [centre, axis, axis.perp()], color: self.color, paint });
    }

    fn emit_polygon(&self, frame: &mut Frame, points: &[Vec2]) {
        let Self { outline, color, additive, z, .. } = *self;
        let (turn, has_hard_edges) = (Vec2::from_angle(self.rotation), self.hard_edges == Some(true));
        let polygon = Polygon { points, turn, outline, has_hard_edges, color, additive, z };
        frame.tessellator.draw(&polygon, &frame.scope.state, &mut frame.list);
    }
}
