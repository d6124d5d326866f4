//! A grid of numbers with no edges, which a clone shares until it changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};
use rustc_hash::FxHashSet;

/// Cells along each side of a chunk.
const SIDE: i32 = 32;
const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;

/// Zero is an empty cell. Only chunks that have held something take memory.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    chunks: BTreeMap<Key, Arc<Chunk>>,
    /// Around every cell that has held something.
    used: Option<CellRange>,
}

#[derive(Clone)]
struct Chunk {
    values: [u32; CHUNK_CELLS],
    /// For each row, a bit for each cell that is not empty.
    filled: [u32; SIDE as usize],
    /// The same for the cells that reach far, and whether there has been one.
    far: [u32; SIDE as usize],
    has_far: bool,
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

    pub(crate) fn contains(self, cell: IVec2) -> bool {
        self.first.cmple(cell).all() && cell.cmple(self.last).all()
    }

    /// The blocks of `side` cells each way that it touches.
    pub(crate) fn in_blocks(self, side: i32) -> Self {
        Self { first: self.first.div_euclid(IVec2::splat(side)), last: self.last.div_euclid(IVec2::splat(side)) }
    }

    /// A bit for each of its cells in the row of a chunk that begins at `start`.
    fn bits(self, start: IVec2) -> u32 {
        let below = |x: i64| (1_u64 << (x - i64::from(start.x)).clamp(0, SIDE.into())) - 1;
        let is_in_row = (self.first.y..=self.last.y).contains(&start.y);
        if is_in_row { (below(i64::from(self.last.x) + 1) & !below(self.first.x.into())) as u32 } else { 0 }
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
        self.chunks.get(&chunk_of(cell).into()).map_or(0, |chunk| chunk.values[index_in_chunk(cell)])
    }

    pub(crate) fn set(&mut self, cell: IVec2, value: u32) {
        self.set_reaching(cell, value, false);
    }

    /// [`near`](Self::near) finds a cell that `is_far` from further away.
    pub(crate) fn set_reaching(&mut self, cell: IVec2, value: u32, is_far: bool) {
        if value == 0 && self.get(cell) == 0 {
            return;
        }
        let empty = || Arc::new(Chunk { values: [0; _], filled: [0; _], far: [0; _], has_far: false });
        let chunk = Arc::make_mut(self.chunks.entry(chunk_of(cell).into()).or_insert_with(empty));
        let (row, bit) = (cell.y.rem_euclid(SIDE) as usize, 1 << cell.x.rem_euclid(SIDE));
        chunk.values[index_in_chunk(cell)] = value;
        chunk.filled[row] = chunk.filled[row] & !bit | if value != 0 { bit } else { 0 };
        chunk.far[row] = chunk.far[row] & !bit | if is_far { bit } else { 0 };
        chunk.has_far |= is_far;
        let this = CellRange::of(cell);
        self.used = Some(self.used.map_or(this, |used| used.union(this)));
    }

    pub(crate) fn used(&self) -> Option<CellRange> {
        self.used
    }

    /// The cells that hold something else than in `older`, in no order. Chunks that the two share cost nothing.
    pub(crate) fn changed_from<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = IVec2> {
        self.chunks.iter().flat_map(|(key, chunk)| {
            let old = older.chunks.get(key);
            let count = if old.is_some_and(|old| Arc::ptr_eq(old, chunk)) { 0 } else { CHUNK_CELLS };
            let changed =
                (0..count).filter(move |&index| chunk.values[index] != old.map_or(0, |old| old.values[index]));
            changed.map(|index| ivec2(key.x, key.y) * SIDE + ivec2(index as i32 % SIDE, index as i32 / SIDE))
        })
    }

    /// How many cells it keeps memory for.
    pub(crate) fn capacity(&self) -> u64 {
        (self.chunks.len() * CHUNK_CELLS) as u64
    }

    /// How many cells it would keep memory for, in order to hold those.
    pub(crate) fn capacity_for(cells: impl Iterator<Item = IVec2>) -> u64 {
        (FxHashSet::from_iter(cells.map(chunk_of)).len() * CHUNK_CELLS) as u64
    }

    /// The first cell of each chunk that it keeps in `range`.
    pub(crate) fn kept_corners(&self, range: CellRange) -> impl Iterator<Item = IVec2> {
        range.in_blocks(SIDE).entries(&self.chunks).map(|(key, _)| ivec2(key.x, key.y) * SIDE)
    }

    /// The cells of `range` that are not empty, chunk by chunk.
    pub(crate) fn within(&self, range: CellRange) -> impl Iterator<Item = (IVec2, u32)> {
        self.near(range, range)
    }

    /// The same, and with them those of `wider` that reach far.
    pub(crate) fn near(&self, range: CellRange, wider: CellRange) -> impl Iterator<Item = (IVec2, u32)> {
        let chunks = self.used.and_then(|used| used.intersection(wider)).into_iter();
        chunks.flat_map(|used| used.in_blocks(SIDE).entries(&self.chunks)).flat_map(move |(key, chunk)| {
            let (corner, searched) = (ivec2(key.x, key.y) * SIDE, if chunk.has_far { wider } else { range });
            (searched.first.y.max(corner.y)..=searched.last.y.min(corner.y + SIDE - 1)).flat_map(move |y| {
                let (start, row) = (ivec2(corner.x, y), (y - corner.y) as usize);
                let far = if chunk.far[row] != 0 { chunk.far[row] & wider.bits(start) } else { 0 };
                let cells = ones(chunk.filled[row] & range.bits(start) | far).map(move |x| start + IVec2::X * x);
                cells.map(|cell| (cell, chunk.values[index_in_chunk(cell)]))
            })
        })
    }
}

/// The places of the bits that are set, from the lowest.
fn ones(mut bits: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        place
    })
}
