//! Loading the assets that a save names. Serde has no way to hand a loader down, so the thread holds it meanwhile.

use std::cell::Cell;

use serde::{Deserialize, Deserializer, de};

use super::{Asset, Assets, Handle};
use crate::error::Error;
use crate::saved::AssetPath;

thread_local! {
    static LENT: Cell<Option<Assets>> = const { Cell::new(None) };
}

/// Puts back what was lent before, also after a panic.
struct Loan(Option<Assets>);

impl Drop for Loan {
    fn drop(&mut self) {
        LENT.set(self.0.take());
    }
}

impl Assets {
    /// Runs `read`, in which serde loads the assets that it meets from here. [`Context::saved`](crate::Context::saved) does
    /// that by itself.
    pub fn restoring<R>(&self, read: impl FnOnce() -> R) -> R {
        let _loan = Loan(LENT.replace(Some(self.clone())));
        read()
    }
}

impl AssetPath {
    /// Loads the asset again, for an implementation of `Deserialize`. It fails if the file does not load, or outside
    /// [`Context::saved`](crate::Context::saved) and [`Assets::restoring`].
    pub fn load<T: Asset>(&self) -> Result<T, Error> {
        let path = self.as_str().ok_or_else(|| Error::invalid("an asset that was made in code cannot be loaded"))?;
        // It is taken away meanwhile, or a data file that names itself would load without end.
        let loan = Loan(LENT.take());
        let cause = || Error::invalid(format!("{path:?} can be loaded only inside ctx.saved or Assets::restoring"));
        loan.0.as_ref().ok_or_else(cause)?.load(path)
    }
}

/// Reads an asset that is saved as its path alone.
pub(super) fn by_path<'de, T: Asset, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    AssetPath::deserialize(deserializer)?.load().map_err(de::Error::custom)
}

impl<'de, T: Asset> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        by_path(deserializer)
    }
}
