//! What names an asset in the cache.

use std::any::TypeId;
use std::path::{Path, PathBuf};

/// A kind of asset, and a canonical path.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) kind: TypeId,
    path: PathBuf,
}

impl Key {
    pub(super) fn of<T: 'static>(path: PathBuf) -> Self {
        Self { kind: TypeId::of::<T>(), path }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}
