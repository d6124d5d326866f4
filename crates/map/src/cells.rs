//! A grid of numbers with no edges, which a clone shares until it changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

/// Cells along each side of a chunk.
const SIDE: i32 = 32;
const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;

/// Zero is an empty cell. Only chunks that have held something take memory.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    chunks: BTreeMap<Key, Arc<[u32; CHUNK_CELLS]>>,
    /// Around every cell that has held something.
    used: Option<CellRange>,
}

/// A place that sorts by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) y: i32,
    pub(super) x: i32,
}

impl From<IVec2> for Key {
    fn from(place: IVec2) -> Self {
        Self { y: place.y, x: place.x }
    }
}

/// A block of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellRange {
    pub(crate) first: IVec2,
    pub(crate) last: IVec2,
}

impl CellRange {
    pub(super) fn of(cell: IVec2) -> Self {
        Self { first: cell, last: cell }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (first, last) = (self.first.max(other.first), self.last.min(other.last));
        first.cmple(last).all().then_some(Self { first, last })
    }

    /// The entries of `map` that lie in it, row by row. Empty rows cost nothing, however many there are.
    pub(super) fn entries<V>(self, map: &BTreeMap<Key, V>) -> impl Iterator<Item = (&Key, &V)> {
        let Self { first, last } = self;
        let next_row = move |&y: &i32| {
            let below = (y < last.y).then(|| map.range(Key { y: y + 1, x: i32::MIN }..))?;
            below.map(|(key, _)| key.y).next().filter(|&y| y <= last.y)
        };
        let rows = std::iter::successors(Some(first.y), next_row);
        rows.flat_map(move |y| map.range(Key { y, x: first.x }..=Key { y, x: last.x }))
    }

    fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.first.y..=self.last.y).flat_map(move |y| (self.first.x..=self.last.x).map(move |x| ivec2(x, y)))
    }
}

fn chunk_of(cell: IVec2) -> IVec2 {
    cell.div_euclid(IVec2::splat(SIDE))
}

fn index_in_chunk(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}

impl Cells {
    pub(crate) fn get(&self, cell: IVec2) -> u32 {
        self.chunks.get(&chunk_of(cell).into()).map_or(0, |chunk| chunk[index_in_chunk(cell)])
    }

    pub(crate) fn set(&mut self, cell: IVec2, value: u32) {
        if value == 0 && self.get(cell) == 0 {
            return;
        }
        let chunk = self.chunks.entry(chunk_of(cell).into()).or_insert_with(|| Arc::new([0; CHUNK_CELLS]));
        Arc::make_mut(chunk)[index_in_chunk(cell)] = value;
        let this = CellRange::of(cell);
        self.used = Some(self.used.map_or(this, |used| used.union(this)));
    }

    pub(crate) fn used(&self) -> Option<CellRange> {
        self.used
    }

    /// How many cells it keeps memory for.
    pub(crate) fn capacity(&self) -> u64 {
        (self.chunks.len() * CHUNK_CELLS) as u64
    }

    /// The cells of `range` that are not empty, chunk by chunk.
    pub(crate) fn within(&self, range: CellRange) -> impl Iterator<Item = (IVec2, u32)> {
        let range = self.used.and_then(|used| used.intersection(range));
        range.into_iter().flat_map(move |range| {
            let chunks = CellRange { first: chunk_of(range.first), last: chunk_of(range.last) };
            chunks.entries(&self.chunks).flat_map(move |(key, chunk)| {
                let corner = ivec2(key.x, key.y) * SIDE;
                let shared = CellRange { first: corner.max(range.first), last: (corner + (SIDE - 1)).min(range.last) };
                shared.cells().map(|cell| (cell, chunk[index_in_chunk(cell)])).filter(|&(_, value)| value != 0)
            })
        })
    }
}
