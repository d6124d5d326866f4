//! Ids that stay valid while sprites move up in their arrays.

use std::ops::Range;

use super::columns::{Kept, put};
use crate::draw::retained::CHUNK;

const NONE: u32 = u32::MAX;

/// Names a sprite in its [`SpriteBatch`](super::SpriteBatch). Once the sprite is removed, its id does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId {
    slot: u32,
    generation: u32,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Goes up when its sprite is removed.
    generation: u32,
    /// Its sprite's place in the arrays; for a free slot, the next free one.
    index: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    slots: Vec<Slot>,
    /// For each place in the arrays, its slot, or `NONE` for a gap.
    owners: Vec<u32>,
    free: Option<u32>,
    gaps: usize,
}

impl Slots {
    pub(super) fn alive(&self) -> usize {
        self.owners.len() - self.gaps
    }

    #[inline]
    pub(super) fn is_alive(&self, index: usize) -> bool {
        self.owners[index] != NONE
    }

    #[inline]
    pub(super) fn find(&self, id: SpriteId) -> Option<usize> {
        let slot = self.slots.get(id.slot as usize).filter(|slot| slot.generation == id.generation)?;
        // Another batch's id can match a free slot.
        (self.owners.get(slot.index as usize) == Some(&id.slot)).then_some(slot.index as usize)
    }

    pub(super) fn id(&self, index: usize) -> SpriteId {
        let slot = self.owners[index];
        SpriteId { slot, generation: self.slots[slot as usize].generation }
    }

    /// Lists the sprites of one chunk, counted from its start, and returns how many there are.
    #[inline]
    pub(super) fn list_alive(&self, chunk: Range<usize>, listed: &mut [u16; CHUNK]) -> usize {
        let mut count = 0;
        for (at, &owner) in self.owners[chunk].iter().enumerate() {
            listed[count % CHUNK] = at as u16;
            count += usize::from(owner != NONE);
        }
        count
    }

    /// Names the place after the last.
    pub(super) fn push(&mut self) -> SpriteId {
        let slot = self.free.unwrap_or(self.slots.len() as u32);
        let old = self.slots.get(slot as usize).copied().unwrap_or(Slot { generation: 0, index: NONE });
        self.free = Some(old.index).filter(|&next| next != NONE);
        let index = self.owners.len();
        put(&mut self.slots, slot as usize, Slot { index: index as u32, ..old });
        put(&mut self.owners, index, slot);
        SpriteId { slot, generation: old.generation }
    }

    pub(super) fn remove(&mut self, index: usize) {
        let owner = std::mem::replace(&mut self.owners[index], NONE);
        let slot = &mut self.slots[owner as usize];
        *slot = Slot { generation: slot.generation.wrapping_add(1), index: self.free.unwrap_or(NONE) };
        (self.free, self.gaps) = (Some(owner), self.gaps + 1);
    }

    /// Closes its own gaps, and lists in `kept` what the other arrays must keep.
    pub(super) fn close_gaps(&mut self, kept: &mut Kept) {
        kept.first = self.owners.iter().position(|&owner| owner == NONE).unwrap_or(self.owners.len());
        kept.indices.resize(self.owners.len() - kept.first, 0);
        let mut count = 0;
        for (index, &owner) in self.owners.iter().enumerate().skip(kept.first) {
            kept.indices[count] = index as u32;
            count += usize::from(owner != NONE);
        }
        kept.indices.truncate(count);
        kept.apply(&mut self.owners);
        for (index, &owner) in self.owners.iter().enumerate().skip(kept.first) {
            self.slots[owner as usize].index = index as u32;
        }
        self.gaps = 0;
    }
}
