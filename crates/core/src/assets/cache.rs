//! The assets that have been decoded.
//!
//! The cache itself keeps those that were used last, up to a budget. It knows the others weakly, so it finds them for
//! as long as the game holds them, and no longer.

use std::any::{Any, TypeId};
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

use super::Load;
use super::key::Key;
use super::weak::{Follower, WeakAsset};
use crate::limits;

/// What an entry costs beside its asset, so that countless small files are held to the budget too.
const ENTRY_BYTES: u64 = 1024;

/// An asset on its way in or out, with the loader's record `N` on it.
pub(super) struct Cached<T, N> {
    pub(super) asset: T,
    /// In bytes.
    pub(super) weight: u64,
    pub(super) record: N,
}

#[derive(Default)]
pub(super) struct Cache<N> {
    entries: HashMap<Key, Entry<N>>,
    /// For each kind, the paths as the game has written them.
    spellings: HashMap<TypeId, HashMap<PathBuf, Key>>,
    /// The assets that are kept, in the order in which they are considered for release.
    queue: VecDeque<Key>,
    kept_bytes: u64,
    /// At this many entries, those that lead to nothing are removed.
    sweep_at: usize,
}

struct Entry<N> {
    handles: Box<dyn AnyHandles>,
    weight: u64,
    record: N,
    /// It was asked for since it last came up in the queue, which earns it another round.
    was_used: bool,
    /// Its files have changed. It stands in until they decode again.
    is_outdated: bool,
}

struct Handles<T> {
    kept: Option<T>,
    weak: Option<WeakAsset<T>>,
    /// One for each time that it was decoded, while files are watched.
    followers: Vec<Box<dyn Follower<T>>>,
}

/// `Handles` of any kind.
trait AnyHandles: Any + Send {
    fn is_kept(&self) -> bool;
    fn release(&mut self);
    fn is_alive(&self) -> bool;
}

impl<T: Load> AnyHandles for Handles<T> {
    fn is_kept(&self) -> bool {
        self.kept.is_some()
    }

    fn release(&mut self) {
        self.kept = None;
    }

    fn is_alive(&self) -> bool {
        let is_held = self.weak.as_ref().is_some_and(|weak| weak.upgrade().is_some());
        self.is_kept() || is_held || self.followers.iter().any(|follower| follower.is_alive())
    }
}

impl<N> Entry<N> {
    fn handles<T: Load>(&mut self) -> Option<&mut Handles<T>> {
        (&mut *self.handles as &mut dyn Any).downcast_mut()
    }

    fn asset<T: Load>(&mut self) -> Option<T> {
        self.was_used = true;
        let handles = self.handles::<T>()?;
        handles.kept.clone().or_else(|| handles.weak.as_ref()?.upgrade())
    }

    fn kept_bytes(&self) -> u64 {
        if self.handles.is_kept() { self.weight + ENTRY_BYTES } else { 0 }
    }
}

impl<N: Clone> Cache<N> {
    /// The asset, unless it is outdated or has been freed.
    pub(super) fn get<T: Load>(&mut self, key: &Key) -> Option<Cached<T, N>> {
        let entry = self.entries.get_mut(key).filter(|entry| !entry.is_outdated)?;
        Some(Cached { asset: entry.asset()?, weight: entry.weight, record: entry.record.clone() })
    }

    /// The last good version of what the game has asked for by that very path.
    pub(super) fn get_by_spelling<T: Load>(&mut self, spelling: &Path) -> Option<T> {
        let key = self.spellings.get(&TypeId::of::<T>())?.get(spelling)?;
        self.entries.get_mut(key)?.asset()
    }

    pub(super) fn add_spelling(&mut self, spelling: &Path, key: Key) {
        self.spellings.entry(key.kind).or_default().insert(spelling.to_owned(), key);
    }

    /// The record on the asset at `key`, if it waits for a new version.
    pub(super) fn outdated_record(&self, key: &Key) -> Option<N> {
        self.entries.get(key).filter(|entry| entry.is_outdated).map(|entry| entry.record.clone())
    }

    /// Returns the asset to use, which is another thread's if that was quicker.
    pub(super) fn insert<T: Load>(&mut self, key: Key, new: Cached<T, N>, is_watched: bool) -> T {
        if let Some(earlier) = self.get(&key) {
            return earlier.asset;
        }
        let Cached { asset, weight, record } = new;
        let was_queued = self.entries.get(&key).is_some_and(|entry| entry.handles.is_kept());
        if self.entries.get(&key).is_some_and(|entry| entry.is_outdated) {
            self.supersede(&key, &asset);
        }
        // A sheet may have been freed while the game still holds its clips.
        let mut followers = self.remove::<T>(&key);
        followers.retain(|follower| follower.is_alive());
        let mut weak = asset.downgrade();
        let follower = weak.as_mut().and_then(|weak| weak.follower.take());
        followers.extend(follower.filter(|_| is_watched));

        let fits = weight <= limits::CACHED_BYTES.most - ENTRY_BYTES;
        let handles = Box::new(Handles { kept: fits.then(|| asset.clone()), weak, followers });
        let entry = Entry { handles, weight, record, was_used: true, is_outdated: false };
        self.kept_bytes += entry.kept_bytes();
        if fits && !was_queued {
            self.queue.push_back(key.clone());
        }
        self.entries.insert(key, entry);
        self.trim();
        asset
    }

    /// Forgets the asset at `key`, and leads those who hold it to `new`. Every reload takes effect here.
    pub(super) fn supersede<T: Load>(&mut self, key: &Key, new: &T) {
        for follower in &self.remove::<T>(key) {
            follower.hand_over(new);
        }
    }

    pub(super) fn mark_outdated(&mut self, mut is_outdated: impl FnMut(&N) -> bool) {
        self.entries.values_mut().for_each(|entry| entry.is_outdated |= is_outdated(&entry.record));
    }

    pub(super) fn mark_one_outdated(&mut self, key: &Key) {
        if let Some(entry) = self.entries.get_mut(key) {
            entry.is_outdated = true;
        }
    }

    /// Returns its followers.
    fn remove<T: Load>(&mut self, key: &Key) -> Vec<Box<dyn Follower<T>>> {
        let Some(mut entry) = self.entries.remove(key) else { return Vec::new() };
        self.kept_bytes -= entry.kept_bytes();
        entry.handles::<T>().map(|handles| std::mem::take(&mut handles.followers)).unwrap_or_default()
    }

    fn trim(&mut self) {
        while self.kept_bytes > limits::CACHED_BYTES.most
            && let Some(key) = self.queue.pop_front()
        {
            let Some(entry) = self.entries.get_mut(&key) else { continue };
            if std::mem::take(&mut entry.was_used) {
                self.queue.push_back(key);
            } else {
                self.kept_bytes -= entry.kept_bytes();
                entry.handles.release();
            }
        }
        if self.entries.len() >= self.sweep_at {
            self.entries.retain(|_, entry| entry.handles.is_alive());
            for spellings in self.spellings.values_mut() {
                spellings.retain(|_, key| self.entries.contains_key(key));
            }
            self.sweep_at = 2 * self.entries.len() + 16;
        }
    }
}
