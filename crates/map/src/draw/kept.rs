//! What recent frames have made of each layer.

use rustc_hash::FxHashMap;

use crate::MapLayer;

const KEPT_FOR_FRAMES: u64 = 8;

#[derive(Default)]
pub(super) struct Kept<T> {
    /// By a layer's id, and how often the frame had drawn it before: in another view, at another time, or as a clone.
    /// Each has the number of the last frame that drew it.
    all: FxHashMap<(u32, u32), (T, u64)>,
    /// By a layer's id, how often this frame has drawn it.
    draws: FxHashMap<u32, u32>,
    frame: u64,
}

impl<T: Default> Kept<T> {
    /// For the next time that the frame of that `number` draws `layer`.
    pub(super) fn of(&mut self, layer: MapLayer<'_>, number: u64) -> &mut T {
        if std::mem::replace(&mut self.frame, number) != number {
            self.draws.clear();
            self.all.retain(|_, (_, drawn_in)| number - *drawn_in <= KEPT_FOR_FRAMES);
        }
        let draws = self.draws.entry(layer.layer.id).or_default();
        *draws += 1;
        let (kept, drawn_in) = self.all.entry((layer.layer.id, *draws)).or_default();
        *drawn_in = number;
        kept
    }
}
