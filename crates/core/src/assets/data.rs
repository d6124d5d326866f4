//! JSON, TOML and RON files, read into a game's own types.

mod strict;

use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::strict::{Reading, Strict};
use super::{AssetFile, Load, WeakAsset, restore};
use crate::error::{AppResult, Error};
use crate::formats::text;
use crate::formats::unsupported::needs_feature;
use crate::saved::AssetPath;

pub(crate) use self::strict::Skipped;

/// A `T` that serde reads from a `.json`, `.toml` or `.ron` file. It derefs to `T`, and is cheap to clone.
///
/// ```no_run
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// #[derive(serde::Deserialize)]
/// struct Tuning {
///     gravity: f32,
///     spawn: Vec2,
/// }
///
/// let tuning: Data<Tuning> = Assets::new("assets").load("tuning.toml")?;
/// println!("{} at {}", tuning.gravity, tuning.spawn);
/// # Ok::<(), Error>(())
/// ```
pub struct Data<T>(Arc<(T, AssetPath)>);

impl<T: DeserializeOwned + Send + Sync + 'static> Load for Data<T> {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let text = text::decode_lines(path, &reader.read_text(path)?)?;
        Ok(Self(Arc::new((parse(path, &text)?, file.asset_path()))))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }
}

impl AssetFile {
    /// Its text as a [`Data`] would read it, for a kind that builds on that. It fails if that is no `T`, and names the
    /// line.
    pub fn data<T: DeserializeOwned>(&self) -> Result<T, Error> {
        parse(self.path(), self.text()?)
    }
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*ending {
        #[cfg(feature = "toml")]
        "toml" => from_toml(path, text),
        #[cfg(feature = "ron")]
        "ron" => from_ron(path, text),
        "json" => from_json(path, text),
        _ if ["toml", "ron"].contains(&&*ending) => Err(needs_feature(path, &ending)),
        // Editors give their JSON endings of their own.
        _ if text.trim_start().starts_with(['{', '[']) => from_json(path, text),
        _ => Err(Error::bad_file(path, "its name", "it must end in .json, .toml or .ron, to tell the format")),
    }
}

pub(crate) fn from_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    read_json(path, text).map(|(value, _)| value)
}

/// Also tells whether the type has left anything out.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<(T, Skipped), Error> {
    let read = |has_number_keys| {
        let reading = Reading { is_json: true, has_number_keys, ..Reading::default() };
        let mut parser = serde_json::Deserializer::from_str(text);
        let value = T::deserialize(Strict::new(&mut parser, &reading))?;
        parser.end().map(|()| (value, reading.skipped.get()))
    };
    // JSON writes a map's numbers as text. Inside a tagged or flattened type, serde does not say that it wants them back.
    let again = |cause: serde_json::Error| if cause.is_data() { read(true).map_err(|_| cause) } else { Err(cause) };
    read(false).or_else(again).map_err(|cause| text::json_error(path, text, &cause))
}

/// Adds to an `error` of `read_json` the path of the value that was refused, such as `enemies[3].health`.
pub(crate) fn with_value_path<T: DeserializeOwned>(error: Error, text: &str) -> Error {
    let reading = Reading { is_json: true, ..Reading::default() };
    let mut parser = serde_json::Deserializer::from_str(text);
    let fault = serde_path_to_error::deserialize::<_, T>(Strict::new(&mut parser, &reading)).err();
    match (error, fault.filter(|fault| fault.inner().is_data() && fault.path().iter().len() > 0)) {
        (Error::BadFile { path, place, cause }, Some(fault)) => {
            Error::bad_file(&path, place, format_args!("{}: {cause}", fault.path()))
        }
        (error, _) => error,
    }
}

#[cfg(feature = "toml")]
fn from_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let reading = Reading::default();
    let value = toml::Deserializer::parse(text).and_then(|parser| T::deserialize(Strict::new(parser, &reading)));
    value.map_err(|cause| {
        let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        text::error_at(path, line, column, cause.message())
    })
}

#[cfg(feature = "ron")]
fn from_ron<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    let reading = Reading::default();
    ron::Options::default().from_str_seed(text, Strict::new(std::marker::PhantomData, &reading)).map_err(|cause| {
        let words = match cause.code {
            ron::Error::ExceededRecursionLimit => "it has too many levels of nesting".into(),
            other => other.to_string(),
        };
        text::error_at(path, cause.span.start.line, cause.span.start.col, words)
    })
}

impl<T> Serialize for Data<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.1.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned + Send + Sync + 'static> Deserialize<'de> for Data<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore::by_path(deserializer)
    }
}

impl<T> Clone for Data<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Data<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: PartialEq> PartialEq for Data<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Data<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Data").field(&**self).finish()
    }
}
