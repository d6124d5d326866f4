//! Keeps all that the last frame used, and a fixed amount beside that.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// About what an entry costs beside what its value holds.
const OVERHEAD: usize = 256;

/// A cache has room for this many entries, however large they are.
const FEW: usize = 4;

pub(super) trait Weigh {
    /// About how many bytes it keeps alive.
    fn weight(&self) -> usize;
}

pub(super) struct Cache<K, V> {
    entries: FxHashMap<K, Entry<V>>,
    frame: u64,
    bytes: usize,
    /// Of the entries that this frame has used.
    used_bytes: usize,
    /// With more than this that a frame did not use, all of that is dropped.
    spare_bytes: usize,
    /// With more than this it starts again, even within a frame.
    most_bytes: usize,
    /// The bytes of its largest entry since then.
    largest: usize,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    /// The frame that last used it.
    used: Option<u64>,
}

impl<K: Hash + Eq, V: Weigh> Cache<K, V> {
    pub(super) fn new(spare_bytes: usize, most_bytes: usize) -> Self {
        Self { entries: FxHashMap::default(), frame: 0, bytes: 0, used_bytes: 0, spare_bytes, most_bytes, largest: 0 }
    }

    #[inline]
    pub(super) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        if self.bytes > self.most_bytes.max(FEW * self.largest) {
            self.entries.clear();
            (self.bytes, self.used_bytes, self.largest) = (0, 0, 0);
        }
        let entry = self.entries.entry(key).or_insert_with(|| {
            let value = make();
            let bytes = OVERHEAD + value.weight();
            self.bytes += bytes;
            self.largest = self.largest.max(bytes);
            Entry { value, bytes, used: None }
        });
        if entry.used != Some(self.frame) {
            entry.used = Some(self.frame);
            self.used_bytes += entry.bytes;
        }
        &mut entry.value
    }

    pub(super) fn end_frame(&mut self) {
        if self.bytes - self.used_bytes > self.spare_bytes {
            self.entries.retain(|_, entry| entry.used == Some(self.frame));
            self.bytes = self.used_bytes;
        }
        self.frame += 1;
        self.used_bytes = 0;
    }
}
