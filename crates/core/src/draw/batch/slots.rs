//! Ids that stay valid while sprites move up in their arrays.

use std::ops::Range;

use super::columns::{Moves, put};
use crate::draw::retained::CHUNK;
use crate::error::Error;
use crate::saved::serde_as_saved;

const NONE: u32 = u32::MAX;

/// Names a sprite in its [`SpriteBatch`](super::SpriteBatch). Once the sprite is removed, its id does nothing.
///
/// [`SpriteRef`](crate::SpriteRef) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId {
    slot: u32,
    generation: u32,
}

impl SpriteId {
    fn to_saved(self) -> (u32, u32) {
        (self.slot, self.generation)
    }

    fn from_saved((slot, generation): (u32, u32)) -> Result<Self, Error> {
        Ok(Self { slot, generation })
    }
}

serde_as_saved!(SpriteId);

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
    /// Where the sweep that closes gaps has come to: these are the gaps that it has gathered.
    swept: Range<usize>,
}

impl Slots {
    /// Sprites with the ids `alive`, in order and with no gaps. The next ones get the ids `next`.
    pub(super) fn with_ids(alive: &[SpriteId], next: &[SpriteId]) -> Result<Self, Error> {
        let next_free = next.iter().skip(1).map(|id| id.slot).chain([NONE]);
        let links = alive.iter().zip(0..).chain(next.iter().zip(next_free));
        let mut slots = vec![None; alive.len() + next.len()];
        for (&SpriteId { slot, generation }, index) in links {
            let place = slots.get_mut(slot as usize).filter(|place| place.is_none());
            let cause = || Error::invalid(format!("the id [{slot}, {generation}] does not fit the batch's other ids"));
            *place.ok_or_else(cause)? = Some(Slot { generation, index });
        }
        let (slots, owners) = (slots.into_iter().flatten().collect(), alive.iter().map(|id| id.slot).collect());
        Ok(Self { slots, owners, free: next.first().map(|id| id.slot), ..Self::default() })
    }

    /// The ids that the next sprites get, for as long as there are old slots.
    pub(super) fn next_ids(&self) -> Vec<SpriteId> {
        let free = std::iter::successors(self.free, |&slot| {
            Some(self.slots[slot as usize].index).filter(|&next| next != NONE)
        });
        free.map(|slot| SpriteId { slot, generation: self.slots[slot as usize].generation }).collect()
    }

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

    /// Takes the sweep on over at most that many `places`, and lists in `moves` what the other arrays must do. Returns
    /// how many places it looked at.
    pub(super) fn sweep(&mut self, places: usize, moves: &mut Moves) -> usize {
        let ahead = self.swept.end..self.swept.end.saturating_add(places).min(self.owners.len());
        if self.swept.is_empty() {
            let staying = self.owners[ahead.clone()].iter().take_while(|&&owner| owner != NONE).count();
            self.swept = ahead.start + staying..ahead.start + staying;
        }
        moves.first = self.swept.start;
        moves.indices.resize(ahead.end - self.swept.end, 0);
        let mut count = 0;
        for (index, &owner) in (self.swept.end..).zip(&self.owners[self.swept.end..ahead.end]) {
            moves.indices[count] = index as u32;
            count += usize::from(owner != NONE);
        }
        moves.indices.truncate(count);
        let gathered = moves.filled().end..ahead.end;
        moves.vacated = (ahead.end < self.owners.len()).then(|| gathered.start.max(self.swept.end)..ahead.end);

        moves.apply(&mut self.owners);
        for index in moves.filled() {
            self.slots[self.owners[index] as usize].index = index as u32;
        }
        if let Some(vacated) = moves.vacated.clone() {
            self.owners[vacated].fill(NONE);
            self.swept = gathered;
        } else {
            self.gaps -= gathered.len();
            self.swept = 0..0;
        }
        ahead.len()
    }
}
