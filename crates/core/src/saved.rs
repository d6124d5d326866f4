//! What the saved forms of all assets share: the path of a file.

use std::fmt;
use std::marker::PhantomData;
use std::path::{Component, Path};
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// The name of a value that fails to serialize only because it could not be loaded again. A sum or a tree goes on past it.
pub(crate) const UNSAVED: &str = "truetick::Unsaved";

pub(crate) const UNSUMMED: &str = "truetick::Unsummed";

/// Stands for the folder of a file that lies far from the assets, since that folder may name the player.
pub const ELSEWHERE: &str = ".../";

/// Where an asset came from: its path from the asset folder, with `/` on every system. The default is that of an asset
/// that was made in code.
///
/// A kind of asset that keeps its [`AssetFile::asset_path`](crate::AssetFile::asset_path) can be saved as that, and
/// [loaded](Self::load) again. Serde neither writes nor reads a path that leads out of the asset folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AssetPath(Option<Arc<str>>);

impl AssetPath {
    /// The path with that text.
    pub fn new(path: &str) -> Self {
        Self(Some(path.into()))
    }

    /// Its text, unless the asset was made in code.
    pub fn as_str(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

fn check_inside(path: &str) -> Result<(), String> {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if Path::new(path).components().all(is_plain) && !path.starts_with(ELSEWHERE) {
        return Ok(());
    }
    Err(format!("{path:?} lies outside the asset folder"))
}

impl Serialize for AssetPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let path = self.as_str().ok_or_else(|| "it was made in code, and has no file".to_owned());
        match path.and_then(|path| check_inside(path).map(|()| path)) {
            Ok(path) => serializer.serialize_str(path),
            Err(cause) => serializer.serialize_newtype_struct(UNSAVED, &Refusal(cause)),
        }
    }
}

struct Refusal(String);

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(ser::Error::custom(&self.0))
    }
}

impl<'de> Deserialize<'de> for AssetPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let path = String::deserialize(deserializer)?;
        check_inside(&path).map_err(de::Error::custom)?;
        Ok(Self::new(&path))
    }
}

/// The saved form of an asset that a game can change: its path alone, or else an object with the path as `file` and the
/// fields of `C`.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedAsset<C> {
    /// Where it came from.
    pub file: AssetPath,
    /// What the game has done to it. The default is nothing.
    pub changes: C,
}

#[derive(Serialize, Deserialize)]
struct Changed<F, C> {
    file: F,
    #[serde(flatten)]
    changes: C,
}

impl<C: Serialize + Default + PartialEq> Serialize for SavedAsset<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { file, changes } = self;
        if is_default(changes) { file.serialize(serializer) } else { Changed { file, changes }.serialize(serializer) }
    }
}

impl<'de, C: Deserialize<'de> + Default> Deserialize<'de> for SavedAsset<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PathOrObject(PhantomData))
    }
}

struct PathOrObject<C>(PhantomData<C>);

impl<'de, C: Deserialize<'de> + Default> de::Visitor<'de> for PathOrObject<C> {
    type Value = SavedAsset<C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the path of an asset, or an object with its file")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<Self::Value, E> {
        check_inside(path).map_err(E::custom)?;
        Ok(SavedAsset { file: AssetPath::new(path), changes: C::default() })
    }

    fn visit_map<M: de::MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
        let Changed { file, changes } = Changed::deserialize(MapAccessDeserializer::new(map))?;
        Ok(SavedAsset { file, changes })
    }
}

/// A part of the state that is saved, but that checksums and the inspector pass over: one that is large, and that shows in
/// other fields anyway.
///
/// ```
/// # use truetick_core::*;
/// let with_fog = |fog: u8| Checksum::new().with(&("level 1", Unsummed([fog; 32]))).get();
/// assert_eq!(with_fog(0), with_fog(255));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "truetick::Unsummed")]
pub struct Unsummed<T>(pub T);

/// For serde's `skip_serializing_if`, so that a saved form leaves out each field that has its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Implements serde for a type through its saved form.
///
/// The type has `fn to_saved(&self) -> Form` and `fn from_saved(Form) -> Result<Self, Error>`.
#[macro_export]
macro_rules! serde_as_saved {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&self.to_saved(), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_saved(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use serde_as_saved;
