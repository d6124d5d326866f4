//! A serializer that writes nothing: it hashes a value with 64-bit FNV-1a, and notes what JSON could not hold.
//!
//! | value | bytes |
//! |---|---|
//! | an integer, a `bool`, a `char` | 8, little-endian; 16 for the widest |
//! | a float | those of an `f64` |
//! | text, bytes, a list | the items, then their number |
//! | a tuple, a struct | the fields |
//! | an enum, an `Option` | the variant's index, then its fields |
//! | a map | the sum of each entry's own hash, then their number |

use serde::de::value::Error;
use serde::ser::{self, Serialize, Serializer};

use crate::saved::{UNSAVED, UNSUMMED};

pub(super) const EMPTY: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x100_0000_01b3;
/// The bits of a NaN differ between processors.
const NAN_BITS: u64 = 0x7ff8 << 48;

type Outcome<T = ()> = Result<T, Error>;

/// Unless it `HASHES`, it only looks.
pub(super) struct Walk<const HASHES: bool> {
    pub(super) hash: u64,
    /// It fails at the first NaN or infinity for which this is true.
    refuses: fn(f64) -> bool,
    /// The most lists, maps, structs and variants that lie inside each other.
    pub(super) deepest: u64,
    /// A `Some` holds what JSON writes as `null`.
    pub(super) has_some_of_null: bool,
    /// A value has refused to be serialized.
    pub(super) has_failed: bool,
    depth: u64,
    /// The depth of the `Some` that is being walked.
    some_at: Option<u64>,
}

impl<const HASHES: bool> Walk<HASHES> {
    /// Goes on from `hash`. Of a value that refuses to be serialized, what came before that counts.
    pub(super) fn over(value: &(impl Serialize + ?Sized), hash: u64) -> Self {
        let mut walk = Self::new(hash, |_| false);
        walk.has_failed = value.serialize(&mut walk).is_err();
        walk
    }

    pub(super) fn new(hash: u64, refuses: fn(f64) -> bool) -> Self {
        Self { hash, refuses, deepest: 0, has_some_of_null: false, has_failed: false, depth: 0, some_at: None }
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> Outcome {
        if HASHES {
            self.hash = bytes.iter().fold(self.hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME));
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, number: u64) -> Outcome {
        self.bytes(&number.to_le_bytes())
    }

    fn enter(&mut self, variant: Option<u32>) -> Outcome<Compound<'_, HASHES>> {
        variant.map_or(Ok(()), |index| self.number(index.into()))?;
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        Ok(Compound { hash_before: self.hash, walk: self, count: 0, sum_of_entries: 0 })
    }
}

macro_rules! widened {
    ($($method:ident: $narrow:ty => $wide:ty),*) => {$(
        #[inline]
        fn $method(self, value: $narrow) -> Outcome {
            self.bytes(&<$wide>::from(value).to_le_bytes())
        }
    )*};
}

impl<'a, const HASHES: bool> Serializer for &'a mut Walk<HASHES> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a, HASHES>;
    type SerializeTuple = Compound<'a, HASHES>;
    type SerializeTupleStruct = Compound<'a, HASHES>;
    type SerializeTupleVariant = Compound<'a, HASHES>;
    type SerializeMap = Compound<'a, HASHES>;
    type SerializeStruct = Compound<'a, HASHES>;
    type SerializeStructVariant = Compound<'a, HASHES>;

    widened! {
        serialize_bool: bool => u64, serialize_char: char => u64, serialize_i128: i128 => i128,
        serialize_i8: i8 => i64, serialize_i16: i16 => i64, serialize_i32: i32 => i64, serialize_i64: i64 => i64,
        serialize_u8: u8 => u64, serialize_u16: u16 => u64, serialize_u32: u32 => u64, serialize_u64: u64 => u64,
        serialize_u128: u128 => u128
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Outcome {
        self.serialize_f64(value.into())
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Outcome {
        if !value.is_finite() && (self.refuses)(value) {
            return Err(ser::Error::custom(format_args!("it holds the number {value}, which JSON cannot")));
        }
        self.number(match value {
            0.0 => 0,
            _ if value.is_nan() => NAN_BITS,
            _ => value.to_bits(),
        })
    }

    fn serialize_str(self, text: &str) -> Outcome {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.bytes(bytes)?;
        self.number(bytes.len() as u64)
    }

    fn serialize_none(self) -> Outcome {
        self.serialize_unit()?;
        self.number(0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        self.number(1)?;
        self.some_at = Some(self.depth);
        let walked = value.serialize(&mut *self);
        self.some_at = None;
        walked
    }

    fn serialize_unit(self) -> Outcome {
        self.has_some_of_null |= self.some_at == Some(self.depth);
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Outcome {
        self.number(index.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Outcome {
        if name == UNSAVED || name == UNSUMMED { self.serialize_str(name) } else { value.serialize(self) }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, index: u32, _: &str, value: &T) -> Outcome {
        let mut variant = self.enter(Some(index))?;
        variant.item(value)?;
        variant.leave()
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Compound<'a, HASHES>> {
        self.enter(None)
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Compound<'a, HASHES>> {
        self.enter(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Compound<'a, HASHES>> {
        self.enter(None)
    }

    fn serialize_tuple_variant(self, _: &str, index: u32, _: &str, _: usize) -> Outcome<Compound<'a, HASHES>> {
        self.enter(Some(index))
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Compound<'a, HASHES>> {
        self.enter(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Compound<'a, HASHES>> {
        self.enter(None)
    }

    fn serialize_struct_variant(self, _: &str, index: u32, _: &str, _: usize) -> Outcome<Compound<'a, HASHES>> {
        self.enter(Some(index))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A list, a map, a struct or a variant that is being walked.
pub(super) struct Compound<'a, const HASHES: bool> {
    walk: &'a mut Walk<HASHES>,
    count: u64,
    hash_before: u64,
    sum_of_entries: u64,
}

impl<const HASHES: bool> Compound<'_, HASHES> {
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Outcome {
        self.count += 1;
        value.serialize(&mut *self.walk)
    }

    fn leave(self) -> Outcome {
        self.walk.depth -= 1;
        Ok(())
    }
}

macro_rules! fields {
    ($($kind:ident $method:ident($($name:ty)?);)*) => {$(
        impl<const HASHES: bool> ser::$kind for Compound<'_, HASHES> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Outcome {
                self.item(value)
            }

            fn end(self) -> Outcome {
                self.leave()
            }
        }
    )*};
}

fields! {
    SerializeTuple serialize_element();
    SerializeTupleStruct serialize_field();
    SerializeTupleVariant serialize_field();
    SerializeStruct serialize_field(&'static str);
    SerializeStructVariant serialize_field(&'static str);
}

impl<const HASHES: bool> ser::SerializeSeq for Compound<'_, HASHES> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.item(value)
    }

    fn end(self) -> Outcome {
        self.walk.number(self.count)?;
        self.leave()
    }
}

impl<const HASHES: bool> ser::SerializeMap for Compound<'_, HASHES> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.walk.hash = EMPTY;
        self.item(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        value.serialize(&mut *self.walk)?;
        self.sum_of_entries = self.sum_of_entries.wrapping_add(self.walk.hash);
        Ok(())
    }

    fn end(self) -> Outcome {
        self.walk.hash = self.hash_before;
        self.walk.number(self.sum_of_entries)?;
        self.walk.number(self.count)?;
        self.leave()
    }
}
