//! What each kind of asset does for the loader.

use std::path::Path;
use std::sync::Arc;

use super::Reader;
use crate::error::Error;
use crate::version::{Versioned, WeakSuccessor};

/// Turns a file into an asset. It cannot be named outside the crate, which seals `Asset`.
pub trait Decode: Clone + Send + Sync + 'static {
    /// `path` has been found already. Every file is read through `reader`.
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error>;

    /// About how many bytes it keeps alive. `sources` is the size of the files that it read, and the weight of the
    /// assets that it loaded.
    fn cache_weight(&self, sources: u64) -> u64 {
        sources
    }

    /// Without one, the cache cannot tell whether the game holds it.
    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        None
    }

    /// Readies a new asset whose file is watched.
    fn reloadable(self) -> Self {
        self
    }

    /// Links it to the version that replaces it.
    fn hand_over(&self, _new: &Self) {}

    /// What a reload is told to. A kind with no weak handle is kept alive for that.
    fn reload_follower(&self) -> Option<Box<dyn Follower<Self>>> {
        let strong = || {
            let asset = self.clone();
            WeakAsset::new(move || Some(asset.clone()))
        };
        Some(Box::new(self.weak_handle().unwrap_or_else(strong)))
    }
}

/// Finds an asset for as long as something else holds it.
pub struct WeakAsset<T>(Box<dyn Fn() -> Option<T> + Send>);

impl<T> WeakAsset<T> {
    pub(crate) fn new(upgrade: impl Fn() -> Option<T> + Send + 'static) -> Self {
        Self(Box::new(upgrade))
    }

    /// For an asset that `wrap` makes of `shared`.
    pub(crate) fn of<S: Send + Sync + 'static>(shared: &Arc<S>, wrap: impl Fn(Arc<S>) -> T + Send + 'static) -> Self {
        let weak = Arc::downgrade(shared);
        Self::new(move || weak.upgrade().map(&wrap))
    }

    pub(super) fn upgrade(&self) -> Option<T> {
        self.0()
    }
}

/// Passes a new version on to whatever holds an old one.
pub trait Follower<T>: Send {
    /// Whether anything does.
    fn is_alive(&self) -> bool;
    fn hand_over(&self, new: &T);
}

impl<T: Decode> Follower<T> for WeakAsset<T> {
    fn is_alive(&self) -> bool {
        self.upgrade().is_some()
    }

    fn hand_over(&self, new: &T) {
        self.upgrade().into_iter().for_each(|old| old.hand_over(new));
    }
}

impl<T: Versioned + Send> Follower<T> for WeakSuccessor<T> {
    fn is_alive(&self) -> bool {
        self.upgrade().is_some()
    }

    fn hand_over(&self, new: &T) {
        self.upgrade().into_iter().for_each(|successor| successor.replace_with(new));
    }
}
