use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AssetFile, Load, WeakAsset, restore};
use crate::error::AppResult;
use crate::saved::AssetPath;

/// Any file, as it is stored. It derefs to `[u8]`, and is cheap to clone.
///
/// ```
/// # use truetick_core::*;
/// fn first_byte(ctx: &Context) -> AppResult<Option<u8>> {
///     let level: Bytes = ctx.load("level.bin")?;
///     Ok(level.first().copied())
/// }
/// ```
#[derive(Clone)]
pub struct Bytes(Arc<(Vec<u8>, AssetPath)>);

impl Load for Bytes {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        Ok(reader.read(path).map(|bytes| Self(Arc::new((bytes, file.asset_path()))))?)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.1.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore::by_path(deserializer)
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Bytes {}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0.0
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({})", self.len())
    }
}
