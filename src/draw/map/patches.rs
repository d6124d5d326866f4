//! The patches that recent frames drew. One is made again when its layer changes, or the view leaves it.

use std::sync::Arc;

use super::patch::Patch;
use crate::draw::retained::{Retained, new_version};
use crate::map::MapLayer;
use crate::picture::Rect;
use crate::time::Time;
use crate::version::reloads;

/// How far a patch reaches past each side of the view, as a part of the view's size.
const MARGIN: f32 = 0.125;
/// A patch serves views down to this part of its own size.
const LEAST_VIEW: f32 = 0.4;
/// As long as the GPU keeps its copy.
const KEPT_FOR_FRAMES: u32 = 8;

#[derive(Default)]
pub(in crate::draw) struct Patches {
    all: Vec<Kept>,
    /// Scratch space, so that a steady frame allocates nothing.
    pub(super) object_order: Vec<usize>,
}

struct Kept {
    layer_name: String,
    revision: u64,
    reloads: u64,
    area: Rect,
    patch: Arc<Patch>,
    /// 0 if this frame has drawn it.
    idle_frames: u32,
}

impl Kept {
    fn suits_size_of(&self, view: Rect) -> bool {
        view.size.cmple(self.area.size).all() && view.size.cmpge(self.area.size * LEAST_VIEW).all()
    }

    fn shows(&self, layer: MapLayer<'_>, view: Rect, time: Time) -> bool {
        let is_current = self.revision == layer.layer.revision && self.reloads == reloads();
        let covers = self.area.position.cmple(view.position).all() && self.area.end().cmpge(view.end()).all();
        let can_show_time = || self.idle_frames > 0 || self.patch.shows_time(layer, time);
        is_current && covers && self.suits_size_of(view) && can_show_time()
    }
}

impl Patches {
    /// At least the tiles of `layer` that lie in `view`.
    pub(super) fn showing(&mut self, layer: MapLayer<'_>, view: Rect, time: Time) -> Arc<dyn Retained> {
        let found = self.all.iter().position(|kept| kept.shows(layer, view, time));
        let index = found.unwrap_or_else(|| self.add(layer, view, time));
        let kept = &mut self.all[index];
        kept.idle_frames = 0;
        if !kept.patch.shows_time(layer, time) {
            Arc::make_mut(&mut kept.patch).show_time(layer, time);
        }
        kept.patch.clone()
    }

    /// It takes over the GPU's buffers of the patch that it replaces. Returns its index.
    fn add(&mut self, layer: MapLayer<'_>, view: Rect, time: Time) -> usize {
        let is_replaced =
            |kept: &Kept| kept.idle_frames > 0 && kept.layer_name == layer.name() && kept.suits_size_of(view);
        let replaced = self.all.iter().position(is_replaced);
        let identity = replaced.map_or_else(new_version, |index| self.all.swap_remove(index).patch.identity);
        let area = Rect::from_center(view.center(), view.size * (1.0 + 2.0 * MARGIN));
        self.all.push(Kept {
            layer_name: layer.name().into(),
            revision: layer.layer.revision,
            reloads: reloads(),
            area,
            patch: Arc::new(Patch::new(identity, layer, area, time)),
            idle_frames: 0,
        });
        self.all.len() - 1
    }

    /// At the end of a frame.
    pub(in crate::draw) fn sweep(&mut self) {
        self.all.retain_mut(|kept| {
            kept.idle_frames += 1;
            kept.idle_frames <= KEPT_FOR_FRAMES
        });
    }
}
