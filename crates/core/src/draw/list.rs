//! The draw list: what a frame hands to the GPU. A frame is passes, a pass is calls, and a call has one state.

mod bake;
mod bounds;
pub(crate) mod call;
pub(crate) mod materials;
mod order;
pub(crate) mod pass;
mod sort;
mod templates;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use self::call::{Call, Item};
use self::materials::Materials;
use self::order::{Order, Place};
pub(super) use self::pass::GroupPicture;
use self::pass::Schedule;
pub(crate) use self::pass::{Output, Pass};
use self::templates::DrawnTemplates;
pub(super) use self::templates::Template;
use super::quad::{Detail, Quad};
use super::retained::Retained;
use super::source::Sources;
use super::state::{DrawState, TurnedScissor};
use super::view::MIPMAPS_BELOW;
use crate::picture::Color;

/// The index of the canvas's pass.
const CANVAS: u32 = 0;

/// Sprites that stay on the GPU, as one frame draws them.
pub struct RetainedDraw {
    /// Their arrays.
    pub sprites: Arc<dyn Retained>,
    /// How far through their tick they are.
    pub fraction: f32,
    /// The fewest pixels that a unit has in their view.
    pub least_scale: f32,
}

/// What a frame hands to the renderer. It is kept from frame to frame, so that a steady frame allocates nothing.
pub struct DrawList {
    /// In the order in which they began. The first is the canvas's.
    pub passes: Vec<Pass>,
    /// The order in which the passes are drawn.
    pub schedule: Schedule,
    /// The calls of all passes, in drawing order.
    pub calls: Vec<Call>,
    /// The states that the calls name.
    pub states: Vec<DrawState>,
    /// The scissors that the states name.
    pub turned_scissors: Vec<TurnedScissor>,
    /// The materials that the states name.
    pub materials: Materials,
    /// All that is drawn one by one.
    pub quads: Vec<Quad>,
    /// What the quads have no room for.
    pub details: Vec<Detail>,
    /// The pictures that the quads and the materials name.
    pub sources: Sources,
    /// The batches that the calls name.
    pub retained: Vec<RetainedDraw>,
    /// Some sprite among the quads is turned, or not at its own size.
    pub has_transformed: bool,
    /// The fewest pixels that a unit has in the view of what is drawn now.
    least_scale: f32,
    pub(super) templates: DrawnTemplates,
    order: Order,
}

impl DrawList {
    pub(super) fn new() -> Self {
        Self {
            passes: Vec::new(),
            schedule: Schedule::default(),
            calls: Vec::new(),
            states: Vec::new(),
            turned_scissors: Vec::new(),
            materials: Materials::default(),
            quads: Vec::new(),
            details: Vec::new(),
            sources: Sources::new(),
            retained: Vec::new(),
            has_transformed: false,
            least_scale: 1.0,
            templates: DrawnTemplates::default(),
            order: Order::default(),
        }
    }

    /// Forgets the frame, and lets go of its images and batches.
    pub(super) fn reset(&mut self) {
        self.discard_calls();
        self.passes.clear();
        self.schedule.clear();
        self.states.clear();
        self.turned_scissors.clear();
        self.materials.clear();
    }

    /// Returns its index.
    pub(super) fn begin_pass(&mut self, pass: Pass) -> u32 {
        self.passes.push(pass);
        self.passes.len() as u32 - 1
    }

    pub(super) fn end_pass(&mut self, pass: u32) {
        self.schedule.end(pass, &self.passes[pass as usize].output);
    }

    /// Sends what is drawn from now on to that pass and layer.
    pub(super) fn select(&mut self, pass: u32, layer: i64, state: DrawState) {
        let known = find_recent(&self.states, |known| *known == state);
        let index = known.unwrap_or(self.states.len() as u32);
        if known.is_none() {
            self.states.push(state);
        }
        self.least_scale = state.view.scales().least;
        self.order.select(Place { pass, layer, state: index });
    }

    /// Fills the current pass with `color`, over all that it has.
    pub(super) fn clear_pass(&mut self, color: Color) {
        // Otherwise, another pass or a material may still need a source.
        if self.passes.len() == 1 && self.materials.all.is_empty() {
            self.discard_calls();
        }
        let pass = &mut self.passes[self.order.place().pass as usize];
        pass.clear = Some(color);
        pass.cleared_at = self.order.end_section();
    }

    /// Notes that a sprite of `source` is drawn with `stretch` units to a texel.
    #[inline]
    pub(super) fn note_sprite(&mut self, source: u32, stretch: Vec2, is_turned: bool) {
        if is_turned || stretch.abs() != Vec2::ONE {
            self.has_transformed = true;
        }
        self.note_scale(source, stretch.abs().min_element());
    }

    /// Notes that `source` is drawn with `scale` units to a texel, where that is least.
    #[inline]
    pub(super) fn note_scale(&mut self, source: u32, scale: f32) {
        if scale * self.least_scale < MIPMAPS_BELOW {
            self.sources.is_shrunk[source as usize] = true;
        }
    }

    /// Returns the index of the first.
    pub(super) fn add_details(&mut self, details: &[Detail]) -> u32 {
        self.details.extend_from_slice(details);
        (self.details.len() - details.len()) as u32
    }

    #[inline]
    pub(super) fn push(&mut self, z: i32, quad: Quad) {
        self.order.add_quad(z, self.quads.len());
        self.quads.push(quad);
    }

    /// There must be at least one.
    #[inline]
    pub(super) fn extend(&mut self, z: i32, quads: impl Iterator<Item = Quad>) {
        self.order.add_quad(z, self.quads.len());
        self.quads.extend(quads);
    }

    pub(super) fn push_retained(&mut self, z: i32, sprites: Arc<dyn Retained>, fraction: f32) {
        self.order.add_item(z, Item::Retained(self.retained.len() as u32), self.quads.len());
        self.retained.push(RetainedDraw { sprites, fraction, least_scale: self.least_scale });
    }

    pub(super) fn push_instances(&mut self, z: i32, count: u32, pictures: Range<u32>) {
        self.order.add_item(z, Item::Instances { count, pictures }, self.quads.len());
    }

    pub(super) fn push_group(&mut self, z: i32, pass: u32) {
        self.order.add_item(z, Item::Group(pass), self.quads.len());
    }

    /// Puts everything in drawing order, joins the runs that one call can draw, and gives each pass its calls.
    pub(super) fn finish(&mut self) {
        self.end_pass(CANVAS);
        self.order.finish(&self.passes, &mut self.quads, &mut self.calls);
        let mut start = 0;
        for calls in self.calls.chunk_by(|one, other| one.pass == other.pass) {
            self.passes[calls[0].pass as usize].calls = start..start + calls.len();
            start += calls.len();
        }
        self.shrink_groups();
    }

    fn discard_calls(&mut self) {
        self.calls.clear();
        self.quads.clear();
        self.details.clear();
        self.templates.clear();
        self.sources.clear();
        self.retained.clear();
        self.has_transformed = false;
        self.order.clear();
    }
}

/// Looks among the last few. Things that share an index can share a draw call, and a frame has few states and
/// materials, or else all different ones.
fn find_recent<T>(all: &[T], is_it: impl Fn(&T) -> bool) -> Option<u32> {
    let back = all.iter().rev().take(8).position(is_it)?;
    Some((all.len() - 1 - back) as u32)
}
