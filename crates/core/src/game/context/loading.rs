//! What logic sees of loading in the background.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Context;
use crate::assets::Asset;
use crate::error::Error;
use crate::game::loading::Outcome;
use crate::saved::AssetPath;

/// An asset that [`Context::load_later`] is loading. Clones stand for the same load.
///
/// ```
/// # use truetick_core::*;
/// fn start(ctx: &Context) -> Loading<Image> {
///     ctx.load_later("sky.png")
/// }
///
/// fn update(ctx: &Context, next: &Loading<Image>, sky: &mut Image) -> AppResult {
///     if let Some(loaded) = next.get(ctx) {
///         *sky = loaded?;
///     }
///     Ok(())
/// }
/// ```
pub struct Loading<T> {
    id: u64,
    path: AssetPath,
    result: Outcome<T>,
}

impl<T: Asset> Loading<T> {
    /// `None` until the tick in which the load finishes, and from then on always the same result. The load fails as
    /// [`Context::load`] does.
    pub fn get(&self, ctx: &Context) -> Option<Result<T, Error>> {
        if ctx.state.loads.borrow().pending().contains(&self.id) {
            return None;
        }
        self.result.get().map(|result| result.as_ref().cloned().map_err(Error::duplicate))
    }
}

impl<T> Clone for Loading<T> {
    fn clone(&self) -> Self {
        Self { id: self.id, path: self.path.clone(), result: Arc::clone(&self.result) }
    }
}

impl<T> Serialize for Loading<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path.serialize(serializer)
    }
}

/// It is loaded at once, and so comes back finished.
impl<'de, T: Asset> Deserialize<'de> for Loading<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = AssetPath::deserialize(deserializer)?;
        Ok(Self { id: u64::MAX, result: Arc::new(path.load().into()), path })
    }
}

/// It does not show whether the thread is done, which logic may not know.
impl<T> fmt::Debug for Loading<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Loading({})", self.id)
    }
}

impl Context {
    /// Starts to load the asset at `path` on another thread. It finishes in a later tick, never in this one.
    ///
    /// In a window that is whenever the file is ready, and a replay repeats it. With no window it is the next tick.
    pub fn load_later<T: Asset>(&self, path: impl AsRef<Path>) -> Loading<T> {
        let id = self.state.loads.borrow_mut().start();
        let result = self.load_jobs.borrow_mut().start(id, &self.assets, path.as_ref());
        let path = path.as_ref().to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Loading { id, path: AssetPath::new(&path), result }
    }

    /// For a loading bar: the share of the loads that have finished, of those that were started since there was last
    /// none under way. It is 1 exactly when none is.
    pub fn load_progress(&self) -> f32 {
        self.state.loads.borrow().progress()
    }
}
