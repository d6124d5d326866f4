//! The draw list: what a frame hands to the GPU. A frame is passes, a pass is calls, and a call has one state.

pub(crate) mod materials;
pub(crate) mod pass;
mod sort;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use self::materials::Materials;
pub(super) use self::pass::GroupPicture;
use self::pass::Schedule;
pub(crate) use self::pass::{Output, Pass};
use self::sort::Sorter;
use super::quad::{Detail, Quad};
use super::retained::Retained;
use super::source::Sources;
use super::state::{DrawState, TurnedScissor};
use super::view::MIPMAPS_BELOW;
use crate::picture::Color;

/// The index of the canvas's pass.
const CANVAS: u32 = 0;

/// What a call draws.
#[derive(Clone, Debug)]
pub enum Item {
    /// A run of `DrawList::quads`.
    Quads(Range<u32>),
    /// An index into `DrawList::retained`.
    Retained(u32),
    /// The picture of the pass with this index.
    Group(u32),
}

/// One draw call, unless its textures differ; before `finish`, a run of things with the same layer and z.
#[derive(Clone, Debug)]
pub struct Call {
    order: Order,
    /// An index into `DrawList::states`.
    pub state: u32,
    /// What it draws.
    pub item: Item,
}

impl Call {
    /// Takes over the quads of `next` if one draw call can draw both, and tells whether it did.
    #[inline]
    fn try_join(&mut self, next: &Call) -> bool {
        let (Item::Quads(run), Item::Quads(more)) = (&mut self.item, &next.item) else { return false };
        let can_join = self.state == next.state && self.order.pass == next.order.pass && run.end == more.start;
        if can_join {
            run.end = more.end;
        }
        can_join
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Order {
    pass: u32,
    layer: i64,
    z: i32,
    /// How many calls were made before it.
    sequence: u32,
}

/// Sprites that stay on the GPU, as one frame draws them.
pub struct RetainedDraw {
    /// Their arrays.
    pub sprites: Arc<dyn Retained>,
    /// How far through their tick they are.
    pub fraction: f32,
    /// The fewest pixels that a unit has in their view.
    pub least_scale: f32,
}

/// Where new things go.
#[derive(Clone, Copy, Default)]
struct Cursor {
    pass: u32,
    layer: i64,
    state: u32,
    /// Of the state's view.
    least_scale: f32,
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
    cursor: Cursor,
    /// The z of the last call, while it takes more quads.
    open: Option<i32>,
    sorter: Sorter,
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
            cursor: Cursor::default(),
            open: None,
            sorter: Sorter::default(),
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
        self.close();
        let known = find_recent(&self.states, |known| *known == state);
        let index = known.unwrap_or(self.states.len() as u32);
        if known.is_none() {
            self.states.push(state);
        }
        self.cursor = Cursor { pass, layer, state: index, least_scale: state.view.scales().least };
    }

    /// Fills the current pass with `color`, over all that it has.
    pub(super) fn clear_pass(&mut self, color: Color) {
        self.close();
        // Otherwise, another pass or a material may still need a source.
        if self.passes.len() == 1 && self.materials.all.is_empty() {
            self.discard_calls();
        }
        let pass = &mut self.passes[self.cursor.pass as usize];
        pass.clear = Some(color);
        pass.cleared_at = self.calls.len() as u32;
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
        if scale * self.cursor.least_scale < MIPMAPS_BELOW {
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
        if self.open != Some(z) {
            let next = self.quads.len() as u32;
            self.add_call(z, Item::Quads(next..next));
            self.open = Some(z);
        }
        self.quads.push(quad);
    }

    pub(super) fn push_retained(&mut self, z: i32, sprites: Arc<dyn Retained>, fraction: f32) {
        self.add_call(z, Item::Retained(self.retained.len() as u32));
        self.retained.push(RetainedDraw { sprites, fraction, least_scale: self.cursor.least_scale });
    }

    pub(super) fn push_group(&mut self, z: i32, pass: u32) {
        self.add_call(z, Item::Group(pass));
    }

    /// Puts everything in drawing order, joins the runs that one call can draw, and gives each pass its calls.
    pub(super) fn finish(&mut self) {
        self.close();
        self.end_pass(CANVAS);
        if self.passes.iter().any(|pass| pass.cleared_at > 0) {
            self.calls.retain(|call| call.order.sequence >= self.passes[call.order.pass as usize].cleared_at);
        }
        if !self.calls.is_sorted_by_key(|call| call.order) {
            self.sorter.sort(&mut self.calls, &mut self.quads);
        }
        self.calls.dedup_by(|next, call| call.try_join(next));
        let mut start = 0;
        for calls in self.calls.chunk_by(|one, other| one.order.pass == other.order.pass) {
            self.passes[calls[0].order.pass as usize].calls = start..start + calls.len();
            start += calls.len();
        }
    }

    fn discard_calls(&mut self) {
        self.calls.clear();
        self.quads.clear();
        self.details.clear();
        self.sources.clear();
        self.retained.clear();
        self.has_transformed = false;
        self.open = None;
    }

    #[inline(never)]
    fn add_call(&mut self, z: i32, item: Item) {
        self.close();
        let Cursor { pass, layer, state, .. } = self.cursor;
        self.calls.push(Call { order: Order { pass, layer, z, sequence: self.calls.len() as u32 }, state, item });
    }

    fn close(&mut self) {
        if let (Some(_), Some(Call { item: Item::Quads(run), .. })) = (self.open.take(), self.calls.last_mut()) {
            run.end = self.quads.len() as u32;
        }
    }
}

/// Looks among the last few. Things that share an index can share a draw call, and a frame has few states and
/// materials, or else all different ones.
fn find_recent<T>(all: &[T], is_it: impl Fn(&T) -> bool) -> Option<u32> {
    let back = all.iter().rev().take(8).position(is_it)?;
    Some((all.len() - 1 - back) as u32)
}
