//! A cell: all the states that count as one place.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

const MOST_NUMBERS: usize = 6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub(crate) id: u64,
    /// The field of the state that it stands for. It is zero for a cell of the whole game.
    pub(crate) field: u64,
    /// The first whole numbers that it is made of, which place it on the map.
    numbers: [i32; MOST_NUMBERS],
    count: u8,
}

impl Cell {
    #[inline]
    pub(crate) fn of(value: impl Hash) -> Self {
        let mut hasher = CellHasher::default();
        value.hash(&mut hasher);
        Self { id: hasher.finish(), ..hasher.cell }
    }

    pub(crate) fn numbers(&self) -> &[i32] {
        &self.numbers[..self.count.into()]
    }

    #[inline]
    pub(crate) fn add_number(&mut self, number: i32) {
        if let Some(place) = self.numbers.get_mut(usize::from(self.count)) {
            *place = number;
            self.count += 1;
        }
    }
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// It notes the numbers that it is given, so that a game needs no second function for the map.
#[derive(Default)]
struct CellHasher {
    inner: FxHasher,
    cell: Cell,
}

macro_rules! numbers {
    ($($method:ident($kind:ty))*) => {$(
        #[inline]
        fn $method(&mut self, number: $kind) {
            self.inner.write_u64(number as u64);
            self.cell.add_number(number as i32);
        }
    )*};
}

impl Hasher for CellHasher {
    numbers! {
        write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64) write_usize(usize)
        write_i8(i8) write_i16(i16) write_i32(i32) write_i64(i64) write_isize(isize)
    }

    /// An array of numbers comes as bytes. Those of most cells have 32 bits.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.inner.write(bytes);
        if let (numbers, []) = bytes.as_chunks() {
            numbers.iter().for_each(|&number| self.cell.add_number(i32::from_ne_bytes(number)));
        }
    }

    fn finish(&self) -> u64 {
        self.inner.finish()
    }
}
