//! Finds the part of each group's picture that its contents cover, so that a small group costs little.

use glam::{UVec2, Vec2, vec2};

use super::call::{Call, Item};
use super::{DrawList, Output};
use crate::draw::quad::{Kind, Quad};
use crate::draw::view::View;
use crate::picture::Area;

/// The pixels that stay clear around the contents, for smooth edges and for filtering.
const MARGIN: f32 = 2.0;
/// To look at more quads in a call would cost more than it saves.
const MOST_QUADS: usize = 4096;

impl DrawList {
    pub(super) fn shrink_groups(&mut self) {
        // The groups inside one began after it.
        for index in (0..self.passes.len()).rev() {
            let pass = &self.passes[index];
            let is_clear = pass.clear.is_some_and(|color| color.a == 0);
            if is_clear && matches!(pass.output, Output::Group(picture) if !picture.is_shaded) {
                let areas = self.calls[pass.calls.clone()].iter().map(|call| self.covered(call));
                let covered = areas.filter(|area| !area.is_empty()).reduce(Area::union);
                let padded = covered.map(|area| Area::between(area.corner.saturating_sub(UVec2::ONE), area.end() + 1));
                self.passes[index].drawn = padded.unwrap_or(Area::whole(UVec2::ONE)).intersection(pass.drawn);
            }
        }
    }

    fn covered(&self, call: &Call) -> Area {
        let state = &self.states[call.state as usize];
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        let mut cover = |pixel: Vec2| (low, high) = (pixel.min(low), pixel.max(high));
        match &call.item {
            Item::Quads(run) if run.len() <= MOST_QUADS => {
                let quads = &self.quads[run.start as usize..run.end as usize];
                quads.iter().flat_map(|quad| self.corners(quad, state.view)).for_each(cover);
            }
            Item::Group(pass) if state.material.is_none() => {
                let drawn = self.passes[*pass as usize].drawn;
                for texel in [drawn.corner, drawn.end()] {
                    cover(state.view.pixel + state.view.axes * texel.as_vec2());
                }
            }
            _ => return state.scissor.area,
        }
        Area::between((low - MARGIN).as_uvec2(), (high + MARGIN).ceil().as_uvec2()).intersection(state.scissor.area)
    }

    /// Pixels that have all of `quad` between them.
    fn corners(&self, quad: &Quad, view: View) -> [Vec2; 4] {
        let [first, second, third] = quad.points;
        let (low, high) = match quad.kind() {
            Kind::Span => return [first, first, first, first + second],
            Kind::Triangle => return [first, first, second, third].map(|point| view.to_pixels(point)),
            Kind::Box => {
                let [x, y, ..] = self.details[quad.index() as usize].map(f32::from_bits);
                (-vec2(x, y), vec2(x, y))
            }
            Kind::Sprite => {
                let layout = &self.sources.all[quad.index() as usize].layout;
                let stored = layout.offset.as_vec2();
                (stored.min(Vec2::ZERO), (stored + layout.trimmed.as_vec2()).max(layout.size.as_vec2()))
            }
        };
        let corners = [low, vec2(high.x, low.y), vec2(low.x, high.y), high];
        corners.map(|corner| view.to_pixels(first + second * corner.x + third * corner.y))
    }
}
