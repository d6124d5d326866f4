//! Inside a class, Tiled's JSON writes a reference as a bare number. Only the game's type tells that it is one.

use std::any::type_name;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::Error;
use truetick_core::Json;

/// A value that reads as JSON does, except that a whole number in a class also reads as text.
pub(super) struct Lenient<'a> {
    value: &'a Json,
    is_member: bool,
}

impl<'a> Lenient<'a> {
    pub(super) fn property(value: &'a Json) -> Self {
        Self { value, is_member: false }
    }

    fn reference(&self) -> Option<u64> {
        self.value.as_u64().filter(|_| self.is_member)
    }
}

impl<'de> IntoDeserializer<'de, Error> for Lenient<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Json::Array(items) => SeqDeserializer::new(items.iter().map(Self::property)).deserialize_any(visitor),
            Json::Object(members) => {
                let members = members.iter().map(|(name, value)| (name.as_str(), Self { value, is_member: true }));
                MapDeserializer::new(members).deserialize_any(visitor)
            }
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.reference() {
            Some(id) => visitor.visit_string(id.to_string()),
            None => self.value.deserialize_string(visitor),
        }
    }

    /// A reference to nothing is 0.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let is_empty = self.reference() == Some(0) && type_name::<V::Value>() == type_name::<Option<String>>();
        if is_empty || self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.value.deserialize_enum(name, variants, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier ignored_any
    }
}
