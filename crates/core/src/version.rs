//! How an asset finds the version that has replaced it.
//!
//! Every old version links straight to the newest, and the newest knows the old ones only weakly. So there is no
//! chain and no cycle: a version is freed as soon as the game lets go of it.
//!
//! The loader replaces what was read from a file. What was made from that, such as a clip, is made again from the new
//! version when it is first asked for.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use crate::platform::lock;

static RELOADS: AtomicU64 = AtomicU64::new(0);

/// Goes up with each reload in the process. While it is zero, nothing has a newer version.
///
/// A cache of what was worked out from assets can make it a part of its keys. Logic must not use it.
#[inline]
pub fn reload_count() -> u64 {
    RELOADS.load(Ordering::Relaxed)
}

/// Something that a reload can replace.
pub(crate) trait Versioned: Clone {
    fn successor(&self) -> &Successor<Self>;

    /// It, made again from the newest versions of its parts. `None` if they are the ones that it has.
    fn remake(&self) -> Option<Self> {
        None
    }

    /// Its newest version, unless it is that. Until the first reload this is one load and one branch.
    #[inline]
    fn newest(&self) -> Option<Self> {
        if reload_count() == 0 { None } else { look_for_newest(self, Self::remake) }
    }
}

#[cold]
pub(crate) fn look_for_newest<T: Versioned>(asset: &T, remake: impl FnOnce(&T) -> Option<T>) -> Option<T> {
    let now = RELOADS.load(Ordering::Acquire);
    let is_current = |version: &T| version.successor().0.current_at.load(Ordering::Relaxed) == now;
    if is_current(asset) {
        return None;
    }
    let known = asset.successor().get();
    let latest = known.as_ref().unwrap_or(asset);
    if !is_current(latest) {
        if let Some(remade) = remake(latest) {
            latest.successor().point_to(&remade);
            return Some(remade);
        }
        latest.successor().0.current_at.store(now, Ordering::Relaxed);
    }
    known
}

/// One version's link to the newest. Its clones are the same link.
#[derive(Clone)]
pub(crate) struct Successor<T>(Arc<Slot<T>>);

/// A link that keeps no version alive.
pub(crate) struct WeakSuccessor<T>(Weak<Slot<T>>);

struct Slot<T> {
    /// The count of reloads at which this version was last found to be the newest.
    current_at: AtomicU64,
    /// Whether `links` has a newest version. It saves taking the lock.
    is_replaced: AtomicBool,
    links: Mutex<VersionLinks<T>>,
}

struct VersionLinks<T> {
    newest: Option<T>,
    /// The versions that link to this one.
    older: Vec<Weak<Slot<T>>>,
}

impl<T: Versioned> Successor<T> {
    #[inline]
    pub(crate) fn get(&self) -> Option<T> {
        if self.0.is_replaced.load(Ordering::Acquire) { self.0.links().newest.clone() } else { None }
    }

    pub(crate) fn replace_with(&self, new: &T) {
        self.point_to(new);
        RELOADS.fetch_add(1, Ordering::Release);
    }

    pub(crate) fn downgrade(&self) -> WeakSuccessor<T> {
        WeakSuccessor(Arc::downgrade(&self.0))
    }

    fn point_to(&self, new: &T) {
        if Arc::ptr_eq(&self.0, &new.successor().0) {
            return;
        }
        let older = std::mem::take(&mut self.0.links().older);
        let slots: Vec<_> = older.iter().filter_map(Weak::upgrade).chain([Arc::clone(&self.0)]).collect();
        new.successor().0.links().older.extend(slots.iter().map(Arc::downgrade));
        for slot in slots {
            slot.links().newest = Some(new.clone());
            slot.is_replaced.store(true, Ordering::Release);
        }
    }
}

impl<T> WeakSuccessor<T> {
    pub(crate) fn upgrade(&self) -> Option<Successor<T>> {
        self.0.upgrade().map(Successor)
    }
}

impl<T> Slot<T> {
    fn links(&self) -> MutexGuard<'_, VersionLinks<T>> {
        lock(&self.links)
    }
}

impl<T> Default for Successor<T> {
    fn default() -> Self {
        let links = Mutex::new(VersionLinks { newest: None, older: Vec::new() });
        Self(Arc::new(Slot { current_at: AtomicU64::new(0), is_replaced: AtomicBool::new(false), links }))
    }
}

impl<T> fmt::Debug for Successor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Successor")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Default)]
    struct Version(Arc<Successor<Version>>);

    impl Versioned for Version {
        fn successor(&self) -> &Successor<Self> {
            &self.0
        }
    }

    #[test]
    fn holding_the_first_version_through_a_thousand_reloads_keeps_only_it_and_the_newest() {
        let first = Version::default();
        let (mut current, mut all) = (first.clone(), vec![Arc::downgrade(&first.0)]);
        for _ in 0..1000 {
            let next = Version::default();
            current.successor().replace_with(&next);
            all.push(Arc::downgrade(&next.0));
            current = next;
            assert!(Arc::ptr_eq(&first.newest().unwrap().0, &current.0) && current.newest().is_none());
        }
        let alive = || (0..all.len()).filter(|&index| all[index].strong_count() > 0).collect::<Vec<_>>();
        assert_eq!(alive(), [0, 1000]);
        assert!(current.0.0.links().older.len() <= 2);
        drop((first, current));
        assert_eq!(alive(), [0_usize; 0]);
    }
}
