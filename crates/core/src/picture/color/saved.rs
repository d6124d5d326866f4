//! A `Color` in a file: `"#rrggbb"`, or `"#rrggbbaa"` unless it is solid.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Color;
use crate::formats::text::read_hex;

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { r, g, b, a } = *self;
        match a {
            u8::MAX => serializer.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}")),
            _ => serializer.collect_str(&format_args!("#{r:02x}{g:02x}{b:02x}{a:02x}")),
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        parse(&text).ok_or_else(|| Error::invalid_value(Unexpected::Str(&text), &"\"#rrggbb\" or \"#rrggbbaa\""))
    }
}

fn parse(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#')?;
    let number = read_hex(digits)?;
    match digits.len() {
        6 => Some(Color::hex(number)),
        8 => Some(number.to_be_bytes().into()),
        _ => None,
    }
}
