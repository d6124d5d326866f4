//! Telling which parts of an array differ from a copy of it.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// Changes are tracked for this many sprites together.
pub const CHUNK: usize = 512;
/// How many versions an array takes from the common counter at once.
const RESERVED: u64 = 1 << 16;

/// The chunks that `places` lie in.
pub(in crate::draw) fn chunks(places: Range<usize>) -> Range<usize> {
    if places.is_empty() { 0..0 } else { places.start / CHUNK..places.end.div_ceil(CHUNK) }
}

/// No version is given twice in a process. So an equal version means equal contents, even between clones that have
/// gone their own ways.
fn reserve(count: u64) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(count, Ordering::Relaxed)
}

pub(in crate::draw) fn new_version() -> u64 {
    reserve(1)
}

/// The version of an array, and of each of its chunks.
#[derive(Debug, Default)]
pub struct Versions {
    newest: u64,
    chunks: Vec<u64>,
    unused: Range<u64>,
}

impl Versions {
    /// The version of the whole array.
    pub fn newest(&self) -> u64 {
        self.newest
    }

    #[inline]
    pub(in crate::draw) fn touch(&mut self, chunk: usize) {
        if self.unused.is_empty() {
            let first = reserve(RESERVED);
            self.unused = first..first + RESERVED;
        }
        self.newest = self.unused.start;
        self.unused.start += 1;
        if chunk >= self.chunks.len() {
            self.chunks.resize(chunk + 1, 0);
        }
        self.chunks[chunk] = self.newest;
    }
}

impl Clone for Versions {
    fn clone(&self) -> Self {
        Self { newest: self.newest, chunks: self.chunks.clone(), unused: 0..0 }
    }
}

/// The versions that a copy of some of an array's chunks has.
#[derive(Default)]
pub struct UploadedVersions {
    newest: u64,
    chunks: Vec<u64>,
}

impl UploadedVersions {
    /// The version that the whole array had when it was last copied.
    pub fn newest(&self) -> u64 {
        self.newest
    }

    /// Calls `copy` with each run of `sprites` that the copy lacks. `sprites` starts a chunk, always the same one.
    #[inline]
    pub fn catch_up(&mut self, versions: &Versions, sprites: Range<usize>, mut copy: impl FnMut(Range<usize>)) {
        let wanted = &versions.chunks[sprites.start / CHUNK..sprites.end.div_ceil(CHUNK)];
        if self.newest == versions.newest && self.chunks.len() == wanted.len() {
            return;
        }
        self.newest = versions.newest;
        self.chunks.resize(wanted.len(), 0);
        let mut next = 0;
        while let Some(first) = (next..wanted.len()).find(|&chunk| self.chunks[chunk] != wanted[chunk]) {
            next = (first..wanted.len()).find(|&chunk| self.chunks[chunk] == wanted[chunk]).unwrap_or(wanted.len());
            copy(sprites.start + first * CHUNK..(sprites.start + next * CHUNK).min(sprites.end));
        }
        self.chunks.copy_from_slice(wanted);
    }
}
