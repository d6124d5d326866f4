//! The usual kinds of value, each with its default.

use glam::{Vec2, vec2};
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::{Node, Value};
use crate::error::Error;

const FARTHEST: f64 = 1e9;

impl<'a> Node<'a> {
    /// A number within a billion of zero, so that sums and products of such stay finite. It fails for any other value.
    pub fn real(self) -> Result<f32, Error> {
        let number = self.number()?;
        if number.abs() <= FARTHEST { Ok(number as f32) } else { Err(self.expected("a number within a billion of 0")) }
    }

    /// The [`real`](Self::real) under `key`. It fails for any other value.
    pub fn real_or(self, key: &str, default: f32) -> Result<f32, Error> {
        self.get(key).map_or(Ok(default), Self::real)
    }

    /// The two [`real`](Self::real)s under those keys. It fails for any other value.
    pub fn pair_or(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, Error> {
        Ok(vec2(self.real_or(x, default.x)?, self.real_or(y, default.y)?))
    }

    /// A list of `N` numbers. It fails for any other value.
    pub fn reals<const N: usize>(self) -> Result<[f32; N], Error> {
        let numbers = self.list()?.map(Self::real).collect::<Result<Vec<_>, _>>()?;
        numbers.try_into().map_err(|_| self.expected(&format!("{N} numbers")))
    }

    /// The [`count`](Self::count) under `key`. It fails for any other value.
    pub fn count_or(self, key: &str, default: u32) -> Result<u32, Error> {
        self.get(key).map_or(Ok(default), Self::count)
    }

    /// The boolean under `key`. It fails for any other value.
    pub fn flag_or(self, key: &str, default: bool) -> Result<bool, Error> {
        self.get(key).map_or(Ok(default), Self::flag)
    }

    /// The string under `key`, or `""` if it is absent. It fails for any other value.
    pub fn text_of(self, key: &str) -> Result<&'a str, Error> {
        self.get(key).map_or(Ok(""), Self::text)
    }

    /// The choice that the word under `key` stands for; if it is absent, the first. It fails for any other value.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let Some(node) = self.get(key) else { return Ok(choices[0].1) };
        let word = node.text()?.trim();
        let found = choices.iter().find(|(known, _)| *known == word).map(|&(_, choice)| choice);
        let words = || choices.iter().map(|(known, _)| format!("{known:?}")).collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| node.expected(&format!("one of {}", words())))
    }

    /// The items of a list. It fails for any other value.
    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + use<'a>, Error> {
        let Value::List(items) = self.value else { return Err(self.expected("a list")) };
        Ok(items.iter().map(move |value| self.at(value)))
    }

    /// The items of the list under `key`, or none if it is absent. It fails for any other value.
    pub fn list_of(self, key: &str) -> Result<Vec<Self>, Error> {
        self.get(key).map_or(Ok(Vec::new()), |list| Ok(list.list()?.collect()))
    }

    /// What was left [unread](Value::Unread), as a `T`. It fails for any other value.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Error> {
        let Value::Unread(text) = self.value else { return Err(self.expected("JSON")) };
        serde_json::from_str(text).map_err(|cause| self.error(format_args!("{cause} from its start")))
    }

    /// It as serde_json has it. A whole number becomes an integer, so that it reads as one.
    pub fn to_json(self) -> Json {
        match self.value {
            Value::Null => Json::Null,
            Value::Bool(flag) => Json::from(*flag),
            Value::Number(number) => json_number(*number),
            Value::Text(text) => Json::from(text.as_str()),
            Value::List(items) => items.iter().map(|item| self.at(item).to_json()).collect(),
            Value::Object(entries) => entries.iter().map(|(key, item)| (key, self.at(item).to_json())).collect(),
            Value::Unread(_) => self.read().unwrap_or_default(),
        }
    }
}

fn json_number(number: f64) -> Json {
    if number as i64 as f64 == number { Json::from(number as i64) } else { Json::from(number) }
}
