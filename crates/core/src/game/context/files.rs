//! Loading: at once, in the background, and again after a reload.

use std::path::Path;

use super::Context;
use crate::assets::{Asset, Assets};
use crate::error::Error;

impl Context {
    /// The asset at `path`, from the asset folder. It is cached, and cheap to clone. It fails if the file is missing,
    /// damaged or past a limit, and names the place.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T, Error> {
        self.assets.load(path)
    }

    /// Whether the asset at `path` has a new version, because it or a file that it uses was saved. It is true for one
    /// tick, in which [`load`](Self::load) gives that version. Without hot reload it is never true.
    pub fn reloaded(&self, path: impl AsRef<Path>) -> bool {
        let reloaded = &self.state.reloaded;
        !reloaded.is_empty() && self.assets.resolve(path.as_ref()).is_some_and(|file| reloaded.contains(&file))
    }

    /// The game's loader.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }
}
