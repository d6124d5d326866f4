//! A set of shared values that keeps none of them alive.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

pub(super) struct Live<T> {
    by_hash: FxHashMap<u64, Weak<T>>,
    /// It goes up with each new value.
    version: u64,
}

impl<T> Live<T> {
    pub(super) fn new() -> Self {
        Self { by_hash: FxHashMap::default(), version: 0 }
    }

    pub(super) fn add(&mut self, hash: u64, value: &Arc<T>) {
        if self.by_hash.get(&hash).is_none_or(|known| known.strong_count() == 0) {
            self.by_hash.retain(|_, known| known.strong_count() > 0);
            self.by_hash.insert(hash, Arc::downgrade(value));
            self.version += 1;
        }
    }

    /// All that are alive, or none if there has been no new one since it last set `seen`.
    pub(super) fn unless_seen(&self, seen: &mut u64) -> impl Iterator<Item = Arc<T>> + use<'_, T> {
        let has_new = std::mem::replace(seen, self.version) != self.version;
        self.by_hash.values().take_while(move |_| has_new).filter_map(Weak::upgrade)
    }
}
