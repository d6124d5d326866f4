//! A value that is shared, and able to follow its file.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::saved::AssetPath;
use crate::version::{Successor, Versioned, look_for_newest, reload_count};

/// A loaded `T` that can find the version which a reload has put in its place. It is cheap to clone.
///
/// It derefs to the version that was loaded, which never changes, so logic can use that. To show a saved file at once, as
/// the built-in kinds do, draw [`newest`](Self::newest).
///
/// ```no_run
/// # use truetick_core as truetick;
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
    path: AssetPath,
    successor: Successor<Handle<T>>,
}

impl<T> Handle<T> {
    /// A first version. It follows a file only as a part of a loaded asset: see [`WeakAsset::of_handle`](super::WeakAsset::of_handle).
    pub fn new(value: T) -> Self {
        Self::loaded(value, AssetPath::default())
    }

    /// As [`new`](Self::new), for a value that was read from the file at `path`. Serde writes a handle as that path.
    pub fn loaded(value: T, path: AssetPath) -> Self {
        Self(Arc::new(Version { value, path, successor: Successor::default() }))
    }

    /// The file that `handle` was loaded from.
    pub fn path_of(handle: &Self) -> &AssetPath {
        &handle.0.path
    }

    /// The newest version of its file. Without hot reload that is always this one.
    #[must_use]
    pub fn newest(&self) -> Self {
        self.newer().unwrap_or_else(|| self.clone())
    }

    /// The newest version, unless it is this one. That costs one load and one branch.
    #[inline]
    pub fn newer(&self) -> Option<Self> {
        self.0.successor.get()
    }

    /// As [`newer`](Self::newer), for a value that was made from other assets.
    ///
    /// After each reload, `remake` is asked once for a version that is made from their newest ones. It gives `None` if
    /// the version that it is given still has those.
    #[inline]
    pub fn newer_or_remade(&self, remake: impl FnOnce(&Self) -> Option<Self>) -> Option<Self> {
        if reload_count() == 0 { None } else { look_for_newest(self, remake) }
    }

    /// Whether both are the same version of the same file.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A function that gives it back for as long as something holds it.
    pub(super) fn weak(&self) -> impl Fn() -> Option<Self> + use<T> {
        let weak = Arc::downgrade(&self.0);
        move || weak.upgrade().map(Self)
    }
}

impl<T> Versioned for Handle<T> {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}

impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.path.serialize(serializer)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0.value).finish()
    }
}
