//! A glyph's contours, filled and stroked.

use ab_glyph_rasterizer::{Rasterizer, point};
use glam::{Vec2, vec2};
use read_fonts::model::glyph::outline::PathElement;

use super::mask::{Mask, cover_byte};

/// How far the lines that are stroked in place of a curve may stray from it, in texels.
const TOLERANCE: f32 = 0.05;
/// A path with more curves is damaged.
const MOST_CURVES: usize = 1 << 14;

/// In texels from the pen, with y down.
pub(super) struct Path(Vec<Curve>);

enum Curve {
    Line([Vec2; 2]),
    Quadratic([Vec2; 3]),
    Cubic([Vec2; 4]),
}

impl Path {
    /// `scale` is the texels to one of the font's units.
    pub(super) fn new(elements: &[PathElement], scale: f32) -> Self {
        let at = |x: f32, y: f32| vec2(x, -y) * scale;
        let (mut curves, mut start, mut pen) = (Vec::new(), Vec2::ZERO, Vec2::ZERO);
        for element in elements.iter().take(MOST_CURVES) {
            let curve = match *element {
                PathElement::MoveTo { x, y } => {
                    (start, pen) = (at(x, y), at(x, y));
                    continue;
                }
                PathElement::LineTo { x, y } => Curve::Line([pen, at(x, y)]),
                PathElement::QuadTo { cx0, cy0, x, y } => Curve::Quadratic([pen, at(cx0, cy0), at(x, y)]),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                    Curve::Cubic([pen, at(cx0, cy0), at(cx1, cy1), at(x, y)])
                }
                PathElement::Close => Curve::Line([pen, start]),
            };
            // Some fonts have a contour of one point, as an anchor.
            if curve.points().iter().any(|&point| point != pen) {
                pen = curve.at(1.0);
                curves.push(curve);
            }
        }
        Self(curves)
    }

    /// The corners of the whole texels that it lies in, if there are any.
    pub(super) fn bounds(&self) -> Option<(Vec2, Vec2)> {
        let points = self.0.iter().flat_map(Curve::points);
        let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
        low.cmplt(high).all().then(|| (low.floor(), high.ceil()))
    }

    /// `mask` must hold all of it.
    pub(super) fn fill(&self, mask: &mut Mask) {
        let mut rasterizer = Rasterizer::new(mask.size.x as usize, mask.size.y as usize);
        let corner = mask.corner;
        let inside = |at: Vec2| point(at.x - corner.x as f32, at.y - corner.y as f32);
        for curve in &self.0 {
            match *curve {
                Curve::Line([a, b]) => rasterizer.draw_line(inside(a), inside(b)),
                Curve::Quadratic([a, b, c]) => rasterizer.draw_quad(inside(a), inside(b), inside(c)),
                Curve::Cubic([a, b, c, d]) => rasterizer.draw_cubic(inside(a), inside(b), inside(c), inside(d)),
            }
        }
        rasterizer.for_each_pixel(|index, cover| mask.cover[index] = cover_byte(cover));
    }

    /// Adds all that lies within `distance` of it to a mask that it has filled.
    pub(super) fn stroke(&self, mask: &mut Mask, distance: f32) {
        // A texel whose centre is inside gains the whole distance, which the lines below do not know.
        mask.cover.iter_mut().filter(|cover| **cover > u8::MAX / 2).for_each(|cover| {
            *cover = cover.saturating_add(cover_byte(distance));
        });
        for curve in &self.0 {
            let steps = curve.steps();
            let at = |step: u32| curve.at(step as f32 / steps as f32);
            (0..steps).for_each(|step| stroke_line(mask, at(step), at(step + 1), distance));
        }
    }
}

fn stroke_line(mask: &mut Mask, from: Vec2, to: Vec2, distance: f32) {
    let (along, reach) = (to - from, distance + 0.5);
    let per_length_squared = along.length_squared().max(f32::EPSILON).recip();
    let (low, high) = ((from.min(to) - reach).floor(), (from.max(to) + reach).ceil());
    mask.edit(low.as_ivec2(), high.as_ivec2(), |texel, cover| {
        if *cover < u8::MAX {
            let centre = texel.as_vec2() + 0.5 - from;
            let nearest = along * (centre.dot(along) * per_length_squared).clamp(0.0, 1.0);
            *cover = cover_byte(reach - centre.distance(nearest)).max(*cover);
        }
    });
}

impl Curve {
    fn points(&self) -> &[Vec2] {
        match self {
            Self::Line(points) => points,
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
        }
    }

    /// From 0 at its start to 1 at its end.
    fn at(&self, t: f32) -> Vec2 {
        let between = |from: Vec2, to: Vec2| from * (1.0 - t) + to * t;
        let quadratic = |a, b, c| between(between(a, b), between(b, c));
        match *self {
            Self::Line([a, b]) => between(a, b),
            Self::Quadratic([a, b, c]) => quadratic(a, b, c),
            Self::Cubic([a, b, c, d]) => between(quadratic(a, b, c), quadratic(b, c, d)),
        }
    }

    /// How many lines follow it within the tolerance, by Wang's formula.
    fn steps(&self) -> u32 {
        let degree = self.points().len() as f32 - 1.0;
        let bends = self.points().windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).length());
        let bend = bends.fold(0.0, f32::max) * degree * (degree - 1.0) / 8.0;
        ((bend / TOLERANCE).sqrt().ceil() as u32).max(1)
    }
}
