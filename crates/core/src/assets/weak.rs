//! How the cache finds an asset that the game holds, and tells it of a reload.

use std::sync::Arc;

use super::Handle;
use crate::version::{Versioned, WeakSuccessor};

/// Finds an asset for as long as something else holds it. [`Load::downgrade`](super::Load::downgrade) gives one.
pub struct WeakAsset<T> {
    upgrade: Box<dyn Fn() -> Option<T> + Send>,
    /// Only a kind that follows reloads has one.
    pub(super) follower: Option<Box<dyn Follower<T>>>,
}

impl<T: 'static> WeakAsset<T> {
    pub(crate) fn new(upgrade: impl Fn() -> Option<T> + Send + 'static) -> Self {
        Self { upgrade: Box::new(upgrade), follower: None }
    }

    /// For an asset that `wrap` makes of `shared`.
    pub fn of<S: Send + Sync + 'static>(shared: &Arc<S>, wrap: fn(Arc<S>) -> T) -> Self {
        let weak = Arc::downgrade(shared);
        Self::new(move || weak.upgrade().map(wrap))
    }

    /// For an `asset` that `wrap` makes of the handle that `handle_of` finds in it. After a reload, that handle leads to
    /// the one in the new version.
    pub fn of_handle<S: Send + Sync + 'static>(
        asset: &T,
        handle_of: fn(&T) -> &Handle<S>,
        wrap: fn(Handle<S>) -> T,
    ) -> Self {
        let upgrade = handle_of(asset).weak();
        Self::new(move || upgrade().map(wrap)).following(asset, handle_of)
    }

    /// A reload replaces the `part` of `asset`. Its link may outlive the asset, as in the clips of a sheet.
    pub(crate) fn following<V: Versioned + Send + 'static>(self, asset: &T, part: fn(&T) -> &V) -> Self {
        let link = part(asset).successor().downgrade();
        Self { follower: Some(Box::new(Link { link, part })), ..self }
    }

    pub(super) fn upgrade(&self) -> Option<T> {
        (self.upgrade)()
    }
}

impl<T> std::fmt::Debug for WeakAsset<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("WeakAsset")
    }
}

/// Passes a new version on to whatever holds an old one.
pub(super) trait Follower<T>: Send {
    /// Whether anything does.
    fn is_alive(&self) -> bool;
    fn hand_over(&self, new: &T);
}

struct Link<T, V> {
    link: WeakSuccessor<V>,
    part: fn(&T) -> &V,
}

impl<T, V: Versioned + Send> Follower<T> for Link<T, V> {
    fn is_alive(&self) -> bool {
        self.link.upgrade().is_some()
    }

    fn hand_over(&self, new: &T) {
        if let Some(successor) = self.link.upgrade() {
            successor.replace_with((self.part)(new));
        }
    }
}
