//! What each kind of asset does for the loader.

use std::path::Path;

use super::Reader;
use crate::error::Error;

/// Turns a file into an asset. It cannot be named outside the crate, which seals `Asset`.
pub trait Decode: Clone + Send + Sync + 'static {
    /// `path` has been found already. Every file is read through `reader`.
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error>;

    /// Readies a new asset whose file is watched.
    fn reloadable(self) -> Self {
        self
    }

    /// Links it to the version that replaces it.
    fn hand_over(&self, _new: &Self) {}
}
