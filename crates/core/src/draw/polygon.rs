//! Polygons. Most become triangles, with a fringe that smooths their edges. One that crosses itself, or has
//! parts too thin for its fringe or its outline, is scanned on the CPU, and becomes spans of pixels.

mod fringe;
mod scan;
mod simplify;

use glam::{Mat2, Vec2, vec2};

use self::fringe::Fringe;
use self::scan::Scanner;
use super::list::DrawList;
use super::quad::{Kind, Quad};
use super::state::DrawState;
use super::triangle::{Triangle, Vertex};
use crate::picture::Color;
use crate::shader::word::effects;

pub(super) struct Polygon<'a> {
    pub(super) points: &'a [Vec2],
    /// A unit vector. It turns about the centre of its bounds.
    pub(super) turn: Vec2,
    pub(super) outline: Option<f32>,
    pub(super) has_hard_edges: bool,
    pub(super) color: Color,
    pub(super) additive: bool,
    pub(super) z: i32,
}

/// Keeps its buffers from one polygon to the next.
#[derive(Default)]
pub(super) struct Tessellator {
    points: Vec<Vec2>,
    fringe: Fringe,
    scanner: Scanner,
}

impl Tessellator {
    pub(super) fn draw(&mut self, polygon: &Polygon<'_>, state: &DrawState, list: &mut DrawList) {
        let Polygon { points, turn, outline, has_hard_edges, color, additive, z } = *polygon;
        let (low, high) = super::bounds(points);
        let centre = low.midpoint(high);
        self.points.clear();
        self.points.extend(points.iter().map(|&at| centre + turn.rotate(at - centre)));
        self.points.dedup();
        if self.points.first() == self.points.last() {
            self.points.pop();
        }
        if self.points.len() < 3 || !self.points.iter().all(|point| point.is_finite()) {
            return;
        }
        let outline = outline.filter(|&width| width < (high - low).min_element() / 2.0);
        // The uv goes over its bounds, and turns with it.
        let uv_origin = centre + turn.rotate(low - centre);
        let to_uv = Mat2::from_diagonal((high - low).recip()) * Mat2::from_cols(turn, turn.perp()).transpose();

        let scales = state.view.scales();
        let pixel = if has_hard_edges { 0.0 } else { scales.most.recip() };
        if !has_hard_edges {
            simplify::simplify(&mut self.points, pixel);
        }
        if (scales.is_uniform() || has_hard_edges) && self.fringe.fit(&self.points, outline, pixel) {
            return self.fringe.triangles(&self.points, |corners| {
                let vertex = |position: Vec2| Vertex::textured(position, to_uv * (position - uv_origin));
                let vertices = corners.map(|corner| vertex(corner.position).with_color(color));
                Triangle { vertices, cover: corners.map(|corner| corner.cover), source: None, additive }.push(list, z);
            });
        }

        let (uv_axes, origin) = (to_uv * state.view.axes.inverse(), state.view.to_pixels(uv_origin));
        let details = [uv_axes.to_cols_array(), [origin.x, origin.y, 0.0, 0.0]].map(|detail| detail.map(f32::to_bits));
        let paint = Kind::Span as u32 | effects(additive, 0.0) | list.add_details(&details);
        self.scanner.scan(&self.points, outline, state, |span| {
            let cover = if has_hard_edges { span.cover.round() } else { span.cover };
            let points = [span.start.as_vec2(), vec2(span.length as f32, 1.0), vec2(cover, 0.0)];
            list.push(z, Quad { points, color, paint });
        });
    }
}

/// Each point with the one after it, all the way round.
fn sides(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}
