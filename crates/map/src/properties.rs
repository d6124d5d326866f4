mod lenient;

use std::cell::Cell;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
use truetick_core::{Error, Json};

use self::lenient::Lenient;

/// The custom properties of a map, a layer, a tile or an object; in LDtk, its fields. They keep the file's order.
///
/// A colour is text that reads as a `Color`. A reference is the [`id`](super::MapObject::id) of an object. A point is a
/// cell, `[x, y]`.
///
/// ```
/// # use {truetick_core::*, truetick_map::*};
/// fn is_dark(map: &TileMap) -> bool {
///     map.properties().get("dark").is_some_and(|dark| dark == true)
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Properties(Option<Arc<serde_json::Map<String, Json>>>);

impl Properties {
    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&Json> {
        self.0.as_ref()?.get(name)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.0.iter().flat_map(|values| values.iter()).map(|(name, value)| (name.as_str(), value))
    }

    /// Reads them into a struct that derives `Deserialize`. It fails if they do not fit, and names the property.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        // It is the property that is being read.
        let current = Cell::new(None);
        let mut entries = self.iter();
        let noted = std::iter::from_fn(|| {
            let entry = entries.next();
            current.set(entry.map(|(name, _)| name));
            entry.map(|(name, value)| (name, Lenient::property(value)))
        });
        T::deserialize(MapDeserializer::new(noted)).map_err(|cause| match current.get() {
            Some(name) => Error::invalid(format!("the property \"{name}\": {cause}")),
            None => Error::invalid(format!("the properties: {cause}")),
        })
    }

    pub(crate) fn set(&mut self, name: &str, value: Json) {
        Arc::make_mut(self.0.get_or_insert_default()).insert(name.into(), value);
    }

    /// These, with `own` in place of those of the same name.
    pub(crate) fn overridden_by(&self, own: &Self) -> Self {
        if self.0.is_none() {
            return own.clone();
        }
        if own.0.is_none() {
            return self.clone();
        }
        let mut merged = self.clone();
        for (name, value) in own.iter() {
            merged.set(name, value.clone());
        }
        merged
    }
}
