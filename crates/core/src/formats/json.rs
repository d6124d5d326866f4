//! JSON that keeps the order of keys and any that repeat, and says where a wrong value is.

mod fields;

use std::fmt;
use std::path::Path;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::Error;
use crate::formats::text;
use crate::limits;

/// An object that was made from an XML element has its line under this key.
pub const LINE: &str = "<line>";

/// A JSON value.
#[derive(PartialEq)]
pub enum Value {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// An object's members, in order, with any keys that repeat.
    Object(Vec<(String, Value)>),
    /// Valid JSON that was left as text, for [`Node::read`].
    Unread(String),
}

impl Value {
    /// Parses the `text` of the file at `path`. It fails if that is no JSON, and names the line and the column.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        Self::parse_but(path, text, &[])
    }

    /// The same, but what lies under a key among `bulk` stays [`Unread`](Self::Unread). As a tree, a long list of small
    /// things takes twenty times the memory of its text. It fails as `parse` does.
    pub fn parse_but(path: &Path, text: &str, bulk: &[&str]) -> Result<Self, Error> {
        let mut parser = serde_json::Deserializer::from_str(text);
        let parsed = Reader { depth: 0, bulk }.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
        parsed.map_err(|cause| text::json_error(path, text, &cause))
    }
}

/// A value, and the way to it from the top of its file.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// What it holds.
    pub value: &'a Value,
    /// Its file.
    pub path: &'a Path,
    top: &'a Value,
}

impl<'a> Node<'a> {
    /// The whole `value` of the file at `path`.
    pub fn top(path: &'a Path, value: &'a Value) -> Self {
        Self { value, path, top: value }
    }

    /// Another value of the same file.
    pub fn at(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    /// The place is worked out only now, so that a good file pays nothing for it.
    pub fn error(self, cause: impl fmt::Display) -> Error {
        if Self::top(self.path, self.top).get(LINE).is_some()
            && let Some(place) = line(self.top, self.value)
        {
            return Error::bad_file(self.path, place, cause);
        }
        let place = route(self.top, self.value).filter(|route| !route.is_empty());
        Error::bad_file(
            self.path,
            place.as_deref().map_or("the top level", |route| route.trim_start_matches('.')),
            cause,
        )
    }

    /// As in JavaScript, the last of two equal keys counts. `null` is the same as absent.
    pub fn get(self, key: &str) -> Option<Self> {
        let Value::Object(entries) = self.value else { return None };
        let (_, value) = entries.iter().rfind(|(known, _)| known == key)?;
        (*value != Value::Null).then_some(Self { value, ..self })
    }

    /// As [`get`](Self::get), but it fails if the key is absent.
    pub fn need(self, key: &str) -> Result<Self, Error> {
        self.get(key).ok_or_else(|| self.error(format_args!("{key:?} is missing or null")))
    }

    /// The members of a list or an object, in order, with their keys if they have any. It fails for any other value.
    pub fn members(self) -> Result<Vec<(Option<&'a str>, Self)>, Error> {
        match self.value {
            Value::List(items) => Ok(items.iter().map(|value| (None, Self { value, ..self })).collect()),
            Value::Object(entries) => {
                Ok(entries.iter().map(|(key, value)| (Some(&**key), Self { value, ..self })).collect())
            }
            _ => Err(self.expected("a list or an object")),
        }
    }

    /// The members under `key`, or none if it is absent. It fails for any other value.
    pub fn members_of(self, key: &str) -> Result<Vec<(Option<&'a str>, Self)>, Error> {
        self.get(key).map_or(Ok(Vec::new()), Self::members)
    }

    /// The items of the list under `key`. These three make no error, whose place takes a search of the whole file.
    pub fn items_of(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let items = if let Some(Self { value: Value::List(items), .. }) = self.get(key) { &items[..] } else { &[] };
        items.iter().map(move |value| Self { value, ..self })
    }

    /// Its text, if it is a string.
    pub fn as_text(self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    /// Its number, if that is whole and not negative.
    pub fn as_count(self) -> Option<usize> {
        if let Value::Number(number @ 0.0..) = self.value { Some(*number as usize) } else { None }
    }

    /// Exporters write numbers in quotes too. It fails for any other value.
    pub fn number(self) -> Result<f64, Error> {
        let number = match self.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    /// A whole number that is not negative. It fails for any other value.
    pub fn count(self) -> Result<u32, Error> {
        let number = self.number()?;
        if f64::from(number as u32) == number { Ok(number as u32) } else { Err(self.expected("a whole number from 0")) }
    }

    /// A boolean. It fails for any other value.
    pub fn flag(self) -> Result<bool, Error> {
        match self.value {
            Value::Bool(flag) => Ok(*flag),
            Value::Number(number @ (0.0 | 1.0)) => Ok(*number == 1.0),
            Value::Text(text) => text.trim().to_lowercase().parse().map_err(|_| self.expected("true or false")),
            _ => Err(self.expected("true or false")),
        }
    }

    /// A string. It fails for any other value.
    pub fn text(self) -> Result<&'a str, Error> {
        if let Value::Text(text) = self.value { Ok(text) } else { Err(self.expected("text")) }
    }

    /// A name that is all digits may have lost its quotes. It fails for any other value.
    pub fn name(self) -> Result<String, Error> {
        if let Value::Number(number) = self.value { Ok(number.to_string()) } else { self.text().map(String::from) }
    }

    /// The error for a value that is not `what` it should be, such as `"a list"`.
    pub fn expected(self, what: &str) -> Error {
        let found = match self.value {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => format!("{:?}", text.chars().take(80).collect::<String>()),
            Value::List(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
            Value::Unread(text) => text.chars().take(80).collect(),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }
}

/// Such as `.frames["run 1.png"].frame.w`.
fn route(from: &Value, to: &Value) -> Option<String> {
    match from {
        _ if std::ptr::eq(from, to) => Some(String::new()),
        Value::List(items) => {
            items.iter().enumerate().find_map(|(index, item)| route(item, to).map(|rest| format!("[{index}]{rest}")))
        }
        Value::Object(entries) => entries.iter().find_map(|(key, item)| {
            let rest = route(item, to)?;
            let is_word = !key.is_empty() && key.chars().all(|sign| sign.is_ascii_alphabetic() || sign == '_');
            Some(if is_word { format!(".{key}{rest}") } else { format!("[{key:?}]{rest}") })
        }),
        _ => None,
    }
}

/// Such as `line 12, width`. It is empty below the innermost object that has a line.
fn line(from: &Value, to: &Value) -> Option<String> {
    match from {
        Value::Object(entries) => {
            let rest = match std::ptr::eq(from, to) {
                true => String::new(),
                false => entries.iter().find_map(|(key, item)| {
                    line(item, to).map(|inner| if inner.is_empty() { format!(", {key}") } else { inner })
                })?,
            };
            match entries.first() {
                _ if rest.starts_with("line") => Some(rest),
                Some((key, Value::Number(number))) if key == LINE => Some(format!("line {number}{rest}")),
                _ => Some(String::new()),
            }
        }
        _ if std::ptr::eq(from, to) => Some(String::new()),
        Value::List(items) => items.iter().find_map(|item| line(item, to)),
        _ => None,
    }
}

/// Reads one value.
#[derive(Clone, Copy)]
struct Reader<'a> {
    /// How many lists and objects it has around it.
    depth: u64,
    bulk: &'a [&'a str],
}

impl Reader<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        limits::NESTING.check(self.depth + 1).map(|()| Self { depth: self.depth + 1, ..self }).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        std::iter::from_fn(|| list.next_element_seed(inner).transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Vec::new());
        while let Some(key) = object.next_key::<String>()? {
            let value = match self.bulk.contains(&&*key) {
                true => {
                    object.next_value::<Option<&RawValue>>()?.map_or(Value::Null, |raw| Value::Unread(raw.get().into()))
                }
                false => object.next_value_seed(inner)?,
            };
            entries.push((key, value));
        }
        entries.shrink_to_fit();
        Ok(Value::Object(entries))
    }
}
