//! Serializes into JSON all that a checksum takes, which is more than serde_json does.
//!
//! A key that is no text is its JSON, and a number that is not finite is its name. A map is sorted by key, so that a
//! `HashMap` gives the same in every run.

use std::fmt;

use serde::ser::{self, Serialize, Serializer};
use serde_json::Map;

use crate::anim::Json;
use crate::saved::{UNSAVED, UNSUMMED};

type Outcome<T = Json> = Result<T, Fault>;

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct Fault {
    pub(super) path: String,
    pub(super) cause: String,
}

impl ser::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { path: String::new(), cause: cause.to_string() }
    }
}

pub(super) struct Builder;

/// `step` leads to `value` from what holds it.
fn part(value: &(impl Serialize + ?Sized), step: fmt::Arguments<'_>) -> Outcome {
    value.serialize(Builder).map_err(|fault| Fault { path: format!("{step}{}", fault.path), ..fault })
}

macro_rules! plain {
    ($($method:ident($kind:ty))*) => {$(
        fn $method(self, value: $kind) -> Outcome {
            Ok(serde_json::to_value(value).unwrap_or_else(|_| format!("{value:?}").into()))
        }
    )*};
}

impl Serializer for Builder {
    type Ok = Json;
    type Error = Fault;
    type SerializeSeq = Compound;
    type SerializeTuple = Compound;
    type SerializeTupleStruct = Compound;
    type SerializeTupleVariant = Compound;
    type SerializeMap = Compound;
    type SerializeStruct = Compound;
    type SerializeStructVariant = Compound;

    plain! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    /// By way of its text, 0.1 stays 0.1.
    fn serialize_f32(self, value: f32) -> Outcome {
        self.serialize_f64(value.to_string().parse().unwrap_or(value.into()))
    }

    fn serialize_f64(self, value: f64) -> Outcome {
        Ok(if value.is_finite() { value.into() } else { value.to_string().into() })
    }

    fn serialize_none(self) -> Outcome {
        Ok(Json::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Outcome {
        Ok(Json::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        Ok(Json::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Outcome {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Outcome {
        if name == UNSUMMED {
            return Ok("...".into());
        }
        value.serialize(self).or_else(|fault| if name == UNSAVED { Ok(fault.cause.into()) } else { Err(fault) })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Outcome {
        Ok(Json::from_iter([(variant, part(value, format_args!(".{variant}"))?)]))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Compound> {
        Ok(Compound::default())
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Compound> {
        Ok(Compound::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Compound> {
        Ok(Compound::default())
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Outcome<Compound> {
        Ok(Compound { variant: Some(variant), ..Compound::default() })
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Compound> {
        Ok(Compound::default())
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Compound> {
        Ok(Compound::default())
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Outcome<Compound> {
        Ok(Compound { variant: Some(variant), ..Compound::default() })
    }
}

/// It has either items or members.
#[derive(Default)]
pub(super) struct Compound {
    variant: Option<&'static str>,
    items: Vec<Json>,
    members: Map<String, Json>,
    /// That of a map's next value.
    key: String,
}

impl Compound {
    /// The step into its variant, if it is one.
    fn entry(&self) -> String {
        self.variant.map(|variant| format!(".{variant}")).unwrap_or_default()
    }

    fn add_member(&mut self, name: String, value: &(impl Serialize + ?Sized)) -> Outcome<()> {
        let value = part(value, format_args!("{}.{name}", self.entry()))?;
        self.members.insert(name, value);
        Ok(())
    }
}

fn tagged(variant: Option<&str>, value: Json) -> Outcome {
    Ok(match variant {
        Some(variant) => Json::from_iter([(variant, value)]),
        None => value,
    })
}

macro_rules! lists {
    ($($kind:ident $method:ident)*) => {$(
        impl ser::$kind for Compound {
            type Ok = Json;
            type Error = Fault;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
                self.items.push(part(value, format_args!("{}[{}]", self.entry(), self.items.len()))?);
                Ok(())
            }

            fn end(self) -> Outcome {
                tagged(self.variant, self.items.into())
            }
        }
    )*};
}

lists! {
    SerializeSeq serialize_element
    SerializeTuple serialize_element
    SerializeTupleStruct serialize_field
    SerializeTupleVariant serialize_field
}

macro_rules! structs {
    ($($kind:ident)*) => {$(
        impl ser::$kind for Compound {
            type Ok = Json;
            type Error = Fault;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Outcome<()> {
                self.add_member(name.into(), value)
            }

            fn end(self) -> Outcome {
                tagged(self.variant, self.members.into())
            }
        }
    )*};
}

structs! { SerializeStruct SerializeStructVariant }

impl ser::SerializeMap for Compound {
    type Ok = Json;
    type Error = Fault;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        let key = key.serialize(Builder)?;
        self.key = key.as_str().map_or_else(|| key.to_string(), String::from);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        let key = std::mem::take(&mut self.key);
        self.add_member(key, value)
    }

    fn end(mut self) -> Outcome {
        self.members.sort_keys();
        Ok(self.members.into())
    }
}
