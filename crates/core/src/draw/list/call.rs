//! The draw calls of a finished list.

use std::ops::Range;

/// What a call draws.
#[derive(Clone, Debug)]
pub enum Item {
    /// A run of `DrawList::quads`.
    Quads(Range<u32>),
    /// An index into `DrawList::retained`.
    Retained(u32),
    /// Instances that the state's shader places.
    Instances {
        /// How many.
        count: u32,
        /// The sources that they choose among.
        pictures: Range<u32>,
    },
    /// The picture of the pass with this index.
    Group(u32),
}

/// One draw call, unless its textures differ.
#[derive(Clone, Debug)]
pub struct Call {
    /// An index into `DrawList::passes`.
    pub pass: u32,
    /// An index into `DrawList::states`.
    pub state: u32,
    /// What it draws.
    pub item: Item,
}

impl Call {
    /// Takes over the quads of `next` if one draw call can draw both, and tells whether it did.
    pub(super) fn try_join(&mut self, next: &Call) -> bool {
        let (Item::Quads(run), Item::Quads(more)) = (&mut self.item, &next.item) else { return false };
        let can_join = self.state == next.state && self.pass == next.pass && run.end == more.start;
        if can_join {
            run.end = more.end;
        }
        can_join
    }
}
