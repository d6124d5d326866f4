//! The patches that recent frames drew.

use rustc_hash::FxHashMap;
use truetick_core::{StaticBatch, Time};

use super::patch::Patch;
use crate::MapLayer;
use crate::cells::CellRange;

const KEPT_FOR_FRAMES: u64 = 8;

#[derive(Default)]
pub(super) struct Patches {
    /// By a layer's id, and how often the frame had drawn it before: in another view, at another time, or as a clone.
    /// Each has the number of the last frame that drew it.
    all: FxHashMap<(u32, u32), (Patch, u64)>,
    /// By a layer's id, how often this frame has drawn it.
    draws: FxHashMap<u32, u32>,
    frame: u64,
}

impl Patches {
    /// At least the tiles of `layer` that lie in `cells`, for the frame of that `number`.
    pub(super) fn showing(&mut self, layer: MapLayer<'_>, cells: CellRange, time: Time, number: u64) -> StaticBatch {
        if std::mem::replace(&mut self.frame, number) != number {
            self.draws.clear();
            self.all.retain(|_, (_, drawn_in)| number - *drawn_in <= KEPT_FOR_FRAMES);
        }
        let draws = self.draws.entry(layer.layer.id).or_default();
        *draws += 1;
        let (patch, drawn_in) = self.all.entry((layer.layer.id, *draws)).or_default();
        *drawn_in = number;
        patch.show(layer, cells, time)
    }
}
