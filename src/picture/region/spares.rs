//! Handles that have been drawn, kept for the next clone of the same region.
//!
//! A game clones a region for each sprite that it draws, and the frame drops it again. Counting those references takes
//! two atomic operations, which cost more than all the rest of the sprite. So the frame hands the region back here, and
//! the next clone takes it. The frame lets go of its spares when it ends.

use std::cell::Cell;

use super::Region;

pub(crate) const SLOTS: usize = 256;

thread_local! {
    static SPARES: [Cell<Option<Region>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] };
}

/// For a region's address. Those come from the allocator, so one multiplication mixes them well enough.
#[inline]
pub(crate) fn slot_of(address: usize) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    ((address as u64).wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOTS.ilog2())) as usize
}

impl Region {
    /// In place of dropping it. `take_spare` must follow, at the latest when the frame ends.
    #[inline]
    pub(crate) fn keep_as_spare(self) {
        // While a thread ends it has no spares.
        let _ = SPARES.try_with(|spares| spares[slot_of(self.address())].set(Some(self)));
    }

    /// The spare of the region at `address`. Another region's in the same slot is dropped.
    #[inline]
    pub(crate) fn take_spare(address: usize) -> Option<Self> {
        let spare = SPARES.try_with(|spares| spares[slot_of(address)].take()).ok()??;
        (spare.address() == address).then_some(spare)
    }
}
