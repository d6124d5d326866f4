//! Stands between a parser and a game's type, so that every format refuses the same slips: a list that is longer than
//! its type, and a number that an `f32` cannot hold. It also notes whether the type has skipped anything.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor,
};

/// How much of a file a type has left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Skipped {
    #[default]
    Nothing,
    /// Serde has copied a value, as it does for a tagged or flattened type, and does not tell what was used of it.
    Unknown,
    Something,
}

/// What all the parts of one reading share.
#[derive(Default)]
pub(super) struct Reading {
    /// Its parser checks an `f32` itself, and rounds it only once.
    pub(super) is_json: bool,
    /// A key that spells a whole number is given as one, unless the type says what it wants.
    pub(super) has_number_keys: bool,
    pub(super) skipped: Cell<Skipped>,
}

/// Wraps any of serde's helpers, and hands on those that it is given wrapped too.
pub(super) struct Strict<'a, T> {
    inner: T,
    reading: &'a Reading,
    wanted: Wanted,
}

/// What is known of the value that is being read.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Any,
    Key,
    F32,
}

impl Reading {
    fn note(&self, skipped: Skipped) {
        self.skipped.set(self.skipped.get().max(skipped));
    }

    fn wrap<T>(&self, inner: T, wanted: Wanted) -> Strict<'_, T> {
        Strict { inner, reading: self, wanted }
    }
}

impl<'a, T> Strict<'a, T> {
    pub(super) fn new(inner: T, reading: &'a Reading) -> Self {
        reading.wrap(inner, Wanted::Any)
    }
}

macro_rules! forward_requests {
    ($($method:ident($($name:ident: $kind:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($name: $kind,)* visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method($($name,)* Strict::new(visitor, self.reading))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Strict<'_, D> {
    type Error = D::Error;

    forward_requests! {
        deserialize_bool() deserialize_char() deserialize_str() deserialize_string() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_bytes() deserialize_byte_buf() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let visitor = self.reading.wrap(visitor, Wanted::F32);
        if self.reading.is_json { self.inner.deserialize_f32(visitor) } else { self.inner.deserialize_any(visitor) }
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.reading.note(Skipped::Unknown);
        self.inner.deserialize_any(self.reading.wrap(visitor, self.wanted))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_identifier(self.reading.wrap(visitor, self.wanted))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.reading.note(Skipped::Something);
        self.inner.deserialize_ignored_any(visitor)
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! forward_values {
    ($($method:ident($kind:ty))*) => {$(
        fn $method<E: Error>(self, value: $kind) -> Result<V::Value, E> {
            self.inner.$method(value)
        }
    )*};
}

macro_rules! forward_text {
    ($($method:ident($kind:ty))*) => {$(
        fn $method<E: Error>(self, text: $kind) -> Result<V::Value, E> {
            if self.wanted == Wanted::Key && self.reading.has_number_keys {
                match (text.parse(), text.parse(), text.parse()) {
                    (Ok(number), _, _) => return self.inner.visit_u64(number),
                    (_, Ok(number), _) => return self.inner.visit_i64(number),
                    (_, _, Ok(flag)) => return self.inner.visit_bool(flag),
                    _ => {}
                }
            }
            self.inner.$method(text)
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Strict<'_, V> {
    type Value = V::Value;

    forward_values! {
        visit_bool(bool) visit_char(char) visit_f32(f32)
        visit_i8(i8) visit_i16(i16) visit_i32(i32) visit_i64(i64) visit_i128(i128)
        visit_u8(u8) visit_u16(u16) visit_u32(u32) visit_u64(u64) visit_u128(u128)
        visit_bytes(&[u8]) visit_borrowed_bytes(&'de [u8]) visit_byte_buf(Vec<u8>)
    }
    forward_text! { visit_str(&str) visit_borrowed_str(&'de str) visit_string(String) }

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<V::Value, E> {
        if self.wanted == Wanted::F32 && number.is_finite() && (number as f32).is_infinite() {
            return Err(E::custom(format_args!("the number {number:e} is out of range for an f32")));
        }
        self.inner.visit_f64(number)
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_unit<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(Strict::new(parser, self.reading))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, parser: D) -> Result<V::Value, D::Error> {
        self.inner.visit_newtype_struct(Strict::new(parser, self.reading))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        let mut items = Items { list, reading: self.reading, count: 0, has_ended: false };
        let value = self.inner.visit_seq(&mut items)?;
        let expected = items.count;
        if !items.has_ended && items.next_element::<IgnoredAny>()?.is_some() {
            return Err(Error::custom(format_args!("the list has too many items; expected {expected}")));
        }
        Ok(value)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Strict::new(map, self.reading))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(Strict::new(choice, self.reading))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Strict<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.reading.wrap(parser, self.wanted))
    }
}

/// A list, and how much of it the type has taken.
struct Items<'a, A> {
    list: A,
    reading: &'a Reading,
    count: usize,
    has_ended: bool,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let item = self.list.next_element_seed(Strict::new(seed, self.reading))?;
        self.count += 1;
        self.has_ended = item.is_none();
        Ok(item)
    }

    fn size_hint(&self) -> Option<usize> {
        self.list.size_hint()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Strict<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.reading.wrap(seed, Wanted::Key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(Strict::new(seed, self.reading))
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Strict<'a, A> {
    type Error = A::Error;
    type Variant = Strict<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        self.inner.variant_seed(seed).map(|(name, fields)| (name, Strict::new(fields, self.reading)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Strict<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(Strict::new(seed, self.reading))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(length, Strict::new(visitor, self.reading))
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, A::Error> {
        self.inner.struct_variant(names, Strict::new(visitor, self.reading))
    }
}
