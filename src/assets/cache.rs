//! The assets that have been decoded.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Decode;

/// A kind of asset, and a canonical path.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    kind: TypeId,
    path: PathBuf,
}

impl Key {
    pub(super) fn of<T: Decode>(path: PathBuf) -> Self {
        Self { kind: TypeId::of::<T>(), path }
    }
}

/// It keeps notes `N` with each asset.
#[derive(Default)]
pub(super) struct Cache<N> {
    entries: HashMap<Key, Entry<N>>,
    /// For each kind, the paths as the game has written them.
    spellings: HashMap<TypeId, HashMap<PathBuf, Key>>,
}

struct Entry<N> {
    asset: Box<dyn Any + Send>,
    notes: N,
    /// Its files have changed. It stands in until they decode again.
    is_outdated: bool,
}

impl<N: Clone> Cache<N> {
    /// The asset, unless it is outdated.
    pub(super) fn get<T: Decode>(&mut self, key: &Key) -> Option<(T, N)> {
        let entry = self.entries.get(key).filter(|entry| !entry.is_outdated)?;
        Some((entry.asset.downcast_ref::<T>()?.clone(), entry.notes.clone()))
    }

    /// The last good version of what the game has asked for by that very path.
    pub(super) fn get_by_spelling<T: Decode>(&mut self, spelling: &Path) -> Option<T> {
        let key = self.spellings.get(&TypeId::of::<T>())?.get(spelling)?;
        self.entries.get(key)?.asset.downcast_ref().cloned()
    }

    pub(super) fn add_spelling(&mut self, spelling: &Path, key: Key) {
        self.spellings.entry(key.kind).or_default().insert(spelling.to_owned(), key);
    }

    pub(super) fn notes(&self, key: &Key) -> Option<&N> {
        self.entries.get(key).map(|entry| &entry.notes)
    }

    /// Returns the asset to use, which is another thread's if that was quicker.
    pub(super) fn insert<T: Decode>(&mut self, key: Key, asset: T, notes: N) -> T {
        if let Some((earlier, _)) = self.get(&key) {
            return earlier;
        }
        self.supersede(&key, &asset);
        self.entries.insert(key, Entry { asset: Box::new(asset.clone()), notes, is_outdated: false });
        asset
    }

    /// Forgets the asset at `key`, and leads those who hold it to `new`. Every reload takes effect here.
    pub(super) fn supersede<T: Decode>(&mut self, key: &Key, new: &T) {
        let Some(entry) = self.entries.remove(key) else { return };
        entry.asset.downcast_ref::<T>().into_iter().for_each(|old| old.hand_over(new));
    }

    pub(super) fn mark_outdated(&mut self, mut is_outdated: impl FnMut(&Key, &N) -> bool) {
        for (key, entry) in &mut self.entries {
            entry.is_outdated |= is_outdated(key, &entry.notes);
        }
    }
}
