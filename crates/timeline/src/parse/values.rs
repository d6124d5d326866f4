//! Reading single values, in the editor's spelling and in the short ones. An error says what was wanted.

use truetick_core::Json;
use truetick_core::formats::text::read_hex;

use crate::channel::Channel;
use crate::document::Fields;
use crate::value::{Value, tame};

type Wanted = &'static str;

/// A field that is missing or null is `None`.
pub(super) fn field<'a, T>(
    fields: &'a Fields,
    name: &str,
    read: impl FnOnce(&'a Json) -> Result<T, Wanted>,
) -> Result<Option<T>, String> {
    let given = fields.get(name).filter(|json| !json.is_null());
    given.map(|json| read(json).map_err(|wanted| complain(name, json, wanted))).transpose()
}

pub(super) fn complain(name: &str, json: &Json, wanted: Wanted) -> String {
    format!("\"{name}\" is {}; it must be {wanted}", describe(json))
}

pub(super) fn describe(json: &Json) -> String {
    const LONGEST: usize = 60;
    let whole = json.to_string();
    whole.char_indices().nth(LONGEST).map_or_else(|| whole.clone(), |(end, _)| format!("{}…", &whole[..end]))
}

pub(super) fn number(json: &Json) -> Result<f64, Wanted> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite()).map(tame).ok_or("a number")
}

pub(super) fn flag(json: &Json) -> Result<bool, Wanted> {
    match (json, json.as_f64()) {
        (Json::Bool(flag), _) => Ok(*flag),
        (_, Some(number @ (0.0 | 1.0))) => Ok(number == 1.0),
        _ => Err("true or false"),
    }
}

pub(super) fn text(json: &Json) -> Result<&str, Wanted> {
    json.as_str().ok_or("a string")
}

/// `"linear"`, or the editor's `{"value": "linear", "label": ..}`.
pub(super) fn choice(json: &Json) -> Result<&str, Wanted> {
    member(json, "value").map_err(|_| "a name, or {\"value\": name}")
}

/// The string `json`, or the string that is its member `name`; empty if it has none.
pub(super) fn member<'a>(json: &'a Json, name: &str) -> Result<&'a str, Wanted> {
    match json {
        Json::Object(fields) => fields.get(name).filter(|json| !json.is_null()).map_or(Ok(""), text),
        _ => text(json),
    }
}

/// `None` if the key leaves the channel out.
pub(super) fn channel_value(channel: &Channel, json: &Json) -> Result<Option<Value>, Wanted> {
    Ok(Some(match (channel, channel.rest()) {
        (Channel::Vertex(_), Some(rest)) if json.is_null() => rest,
        _ if json.is_null() => return Ok(None),
        (Channel::Other(_), _) => Value::by_shape(json),
        (Channel::Scale, _) if !json.is_object() && !json.is_array() => Value::Point([number(json)?; 2]),
        (_, Some(Value::Number(_))) => Value::Number(number(json)?),
        (_, Some(Value::Point(rest))) => {
            Value::Point(numbers(json, ["x", "y"], rest).ok_or("{\"x\": number, \"y\": number} or [x, y]")?)
        }
        (_, Some(Value::Color(rest))) => Value::Color(
            hex_color(json)
                .or_else(|| numbers(json, ["r", "g", "b"], rest))
                .ok_or("{\"r\": number, \"g\": number, \"b\": number}, [r, g, b] or \"#rrggbb\"")?,
        ),
        (_, Some(Value::Flag(_))) => Value::Flag(flag(json)?),
        _ => Value::Text(text(json)?.into()),
    }))
}

/// An object or a list of numbers. One that is missing or null is at rest.
fn numbers<const N: usize>(json: &Json, names: [&str; N], mut rest: [f64; N]) -> Option<[f64; N]> {
    for (index, name) in names.into_iter().enumerate() {
        let given = match json {
            Json::Object(fields) => fields.get(name),
            Json::Array(list) if list.len() == N => list.get(index),
            _ => return None,
        };
        if let Some(given) = given.filter(|given| !given.is_null()) {
            rest[index] = number(given).ok()?;
        }
    }
    Some(rest)
}

fn hex_color(json: &Json) -> Option<[f64; 3]> {
    let digits = json.as_str()?.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, rgb @ ..] = read_hex(digits)?.to_be_bytes();
    Some(rgb.map(f64::from))
}
