//! Handles that have been drawn, kept for the next clone of the same region.
//!
//! A game clones a region for each sprite that it draws, and the frame drops it again. Counting those references takes
//! two atomic operations, which cost more than all the rest of the sprite. So the frame hands the region back here, and
//! the next clone takes it. The frame lets go of its spares when it ends or is dropped.

use std::cell::Cell;
use std::mem::ManuallyDrop;

use super::{Extent, Region};

thread_local! {
    /// It is empty outside a frame. With a destructor, each use would first ask whether that has been registered.
    static SPARES: ManuallyDrop<[Cell<Option<Extent>>; Slot::COUNT]> =
        const { ManuallyDrop::new([const { Cell::new(None) }; Slot::COUNT]) };
}

/// A region's place in small tables. Regions take them in turn, so those of one sheet do not share any.
#[derive(Clone, Copy)]
pub(crate) struct Slot(u16);

impl Slot {
    pub(crate) const COUNT: usize = 1024;

    #[inline]
    pub(super) fn of(id: u64) -> Self {
        Self(id as u16)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

impl Region {
    /// In place of dropping it. `drop_spare` must follow, at the latest when the frame ends.
    #[inline]
    pub(crate) fn keep_as_spare(self) {
        let Self { extent, slot } = self;
        if let Some(left_over) = replace(slot, Some(extent)) {
            discard(left_over);
        }
    }

    pub(crate) fn drop_spare(slot: Slot) {
        replace(slot, None);
    }
}

/// The spare of the region at `address`. Another region's in the same slot is dropped.
#[inline]
pub(super) fn take(slot: Slot, address: usize) -> Option<Extent> {
    let spare = replace(slot, None)?;
    if spare.address() != address {
        discard(spare);
        return None;
    }
    Some(spare)
}

#[inline(always)]
fn replace(slot: Slot, new: Option<Extent>) -> Option<Extent> {
    // It cannot fail. Unlike `with`, it is inlined into a game's crate.
    SPARES.try_with(|spares| spares[slot.index()].replace(new)).ok()?
}

/// Keeps the code that drops a region out of a game's loop over its sprites.
#[cold]
#[inline(never)]
fn discard(_: Extent) {}
