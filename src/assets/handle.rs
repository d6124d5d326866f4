//! A game's own kind of asset, shared and able to follow its file.

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use super::{Decode, Load, Reader, WeakAsset};
use crate::error::Error;
use crate::version::{Successor, Versioned};

/// A loaded `T` that can find the version which a reload has put in its place. It is cheap to clone.
///
/// It derefs to the version that was loaded, which never changes, so logic can use that. To show a saved file at once, as
/// the built-in kinds do, draw [`newest`](Self::newest).
///
/// ```no_run
/// # use truetick::prelude::*;
/// # #[derive(Clone)] struct Level;
/// # impl Load for Level { fn load(_: &AssetFile) -> AppResult<Self> { Ok(Self) } }
/// # impl Draw for &Level { fn draw(self, _: &mut Frame) {} }
/// # fn both(ctx: &mut Context, frame: &mut Frame) -> AppResult {
/// let level: Handle<Level> = ctx.load("one.level")?; // in `init`
/// frame.draw(&*level.newest()); // in `render`
/// # Ok(())
/// # }
/// ```
pub struct Handle<T>(Arc<Version<T>>);

struct Version<T> {
    value: T,
    successor: Successor<Handle<T>>,
}

impl<T> Handle<T> {
    /// The newest version of its file. Without hot reload that is always this one.
    #[must_use]
    pub fn newest(&self) -> Self {
        Versioned::newest(self).unwrap_or_else(|| self.clone())
    }

    /// Whether both are the same version of the same file.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: Load> Decode for Handle<T> {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Ok(Self(Arc::new(Version { value: T::decode(path, reader)?, successor: Successor::default() })))
    }

    fn weak_handle(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }

    fn hand_over(&self, new: &Self) {
        self.replace_with(new);
    }
}

impl<T> Versioned for Handle<T> {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0.value).finish()
    }
}
