//! The kinds of value that maps hold, each with its default.

use glam::{IVec2, Vec2, ivec2, vec2};

use crate::anim::Json;
use crate::assets::json::{Node, Value};
use crate::error::Error;
use crate::limits;
use crate::picture::Color;

/// No place or length is greater, so that sums and products of them stay finite.
const FARTHEST: f64 = 1e9;

impl<'a> Node<'a> {
    pub(super) fn real(self) -> Result<f32, Error> {
        let number = self.number()?;
        if number.abs() <= FARTHEST { Ok(number as f32) } else { Err(self.expected("a number within a billion of 0")) }
    }

    pub(super) fn real_or(self, key: &str, default: f32) -> Result<f32, Error> {
        self.get(key).map_or(Ok(default), Self::real)
    }

    pub(super) fn pair_or(self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, Error> {
        Ok(vec2(self.real_or(x, default.x)?, self.real_or(y, default.y)?))
    }

    /// A list of `N` numbers.
    pub(super) fn reals<const N: usize>(self) -> Result<[f32; N], Error> {
        let numbers = self.list()?.map(Self::real).collect::<Result<Vec<_>, _>>()?;
        numbers.try_into().map_err(|_| self.expected(&format!("{N} numbers")))
    }

    pub(super) fn count_or(self, key: &str, default: u32) -> Result<u32, Error> {
        self.get(key).map_or(Ok(default), Self::count)
    }

    /// The side of a cell or a tile, in pixels.
    pub(super) fn side(self, key: &str) -> Result<u32, Error> {
        let node = self.need(key)?;
        let side = node.count()?;
        limits::SIDE.check(side.into()).map_err(|cause| node.error(cause))?;
        if side == 0 { Err(node.expected("at least 1 pixel")) } else { Ok(side) }
    }

    /// Columns and rows.
    pub(super) fn counts(self, keys: [&str; 2]) -> Result<IVec2, Error> {
        let [columns, rows] = keys.map(|key| {
            let node = self.need(key)?;
            let count = node.count()?;
            limits::MAP_REACH.check(count.into()).map(|()| count as i32).map_err(|cause| node.error(cause))
        });
        Ok(ivec2(columns?, rows?))
    }

    pub(super) fn flag_or(self, key: &str, default: bool) -> Result<bool, Error> {
        self.get(key).map_or(Ok(default), Self::flag)
    }

    /// `""` if it is absent.
    pub(super) fn text_of(self, key: &str) -> Result<&'a str, Error> {
        self.get(key).map_or(Ok(""), Self::text)
    }

    /// The choice that the word under `key` stands for; if it is absent, the first.
    pub(super) fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let Some(node) = self.get(key) else { return Ok(choices[0].1) };
        let word = node.text()?.trim();
        let found = choices.iter().find(|(known, _)| *known == word).map(|&(_, choice)| choice);
        let words = || choices.iter().map(|(known, _)| format!("{known:?}")).collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| node.expected(&format!("one of {}", words())))
    }

    pub(super) fn list(self) -> Result<impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + use<'a>, Error> {
        let Value::List(items) = self.value else { return Err(self.expected("a list")) };
        Ok(items.iter().map(move |value| self.at(value)))
    }

    /// Empty if it is absent.
    pub(super) fn list_of(self, key: &str) -> Result<Vec<Self>, Error> {
        self.get(key).map_or(Ok(Vec::new()), |list| Ok(list.list()?.collect()))
    }

    /// `#RRGGBB` or `#AARRGGBB`. Empty text is no colour.
    pub(super) fn color_of(self, key: &str) -> Result<Option<Color>, Error> {
        let digits = self.text_of(key)?.trim().trim_start_matches('#');
        match (digits.len(), Color::read_hex(digits)) {
            (0, _) => Ok(None),
            (6, Some(rgb)) => Ok(Some(Color::hex(rgb))),
            (8, Some(argb)) => Ok(Some(Color { a: argb.to_be_bytes()[0], ..Color::hex(argb) })),
            _ => Err(self.need(key)?.expected("a colour such as #ff8000")),
        }
    }

    /// A whole number becomes an integer, so that it reads as one.
    pub(super) fn to_json(self) -> Json {
        match self.value {
            Value::Null => Json::Null,
            Value::Bool(flag) => Json::from(*flag),
            Value::Number(number) => json_number(*number),
            Value::Text(text) => Json::from(text.as_str()),
            Value::List(items) => items.iter().map(|item| self.at(item).to_json()).collect(),
            Value::Object(entries) => entries.iter().map(|(key, item)| (key, self.at(item).to_json())).collect(),
        }
    }
}

pub(super) fn json_number(number: f64) -> Json {
    if number as i64 as f64 == number { Json::from(number as i64) } else { Json::from(number) }
}
