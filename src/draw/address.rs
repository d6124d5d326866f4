//! A map whose keys are addresses. They come from the allocator, so one multiplication mixes them well enough.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type ByAddress<T> = HashMap<usize, T, BuildHasherDefault<Multiply>>;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// From 0 to 255.
#[inline]
pub(super) fn hash_byte(address: usize) -> usize {
    ((address as u64).wrapping_mul(GOLDEN_RATIO) >> 56) as usize
}

#[derive(Default)]
pub(super) struct Multiply(u64);

impl Hasher for Multiply {
    #[inline]
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(usize::from(byte)));
    }

    #[inline]
    fn write_usize(&mut self, address: usize) {
        self.0 = (self.0 ^ address as u64).wrapping_mul(GOLDEN_RATIO);
    }
}
