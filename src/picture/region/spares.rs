//! Handles that have been drawn, kept for the next clone of the same region.
//!
//! A game clones a region for each sprite that it draws, and the frame drops it again. Counting those references takes
//! two atomic operations, which cost more than all the rest of the sprite. So the frame hands the region back here, and
//! the next clone takes it. The frame lets go of its spares when it ends.

use std::cell::Cell;
use std::sync::atomic::{AtomicU16, Ordering};

use super::Region;

thread_local! {
    static SPARES: [Cell<Option<Region>>; Slot::COUNT] = const { [const { Cell::new(None) }; Slot::COUNT] };
}

/// A region's place in small tables. Regions take them in turn, so those of one sheet do not share any.
#[derive(Clone, Copy)]
pub(crate) struct Slot(u16);

impl Slot {
    pub(crate) const COUNT: usize = 1024;

    pub(in crate::picture) fn next() -> Self {
        static NEXT: AtomicU16 = AtomicU16::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

impl Region {
    /// In place of dropping it. `take_spare` must follow, at the latest when the frame ends.
    #[inline]
    pub(crate) fn keep_as_spare(self) {
        let (slot, mut held) = (self.slot().index(), Some(self));
        // While a thread ends it has no spares.
        let _ = SPARES.try_with(|spares| held = spares[slot].replace(held.take()));
        if let Some(left_over) = held {
            discard(left_over);
        }
    }

    /// The spare of the region at `address`. Another region's in the same slot is dropped.
    #[inline]
    pub(crate) fn take_spare(slot: Slot, address: usize) -> Option<Self> {
        let spare = SPARES.try_with(|spares| spares[slot.index()].take()).ok()??;
        if spare.address() != address {
            discard(spare);
            return None;
        }
        Some(spare)
    }
}

/// Keeps the code that drops a region out of a game's loop over its sprites.
#[cold]
#[inline(never)]
fn discard(_: Region) {}
