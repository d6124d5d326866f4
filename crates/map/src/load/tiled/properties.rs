//! Custom properties, by their types.

use truetick_core::formats::json::{Node, Value};
use truetick_core::{Color, Error, Json};

use crate::Properties;
use crate::load::fields::MapFields;

pub(super) fn read(owner: Node<'_>) -> Result<Properties, Error> {
    let mut properties = Properties::default();
    for (key, member) in owner.members_of("properties")? {
        match key {
            // Before Tiled 1.2 they were an object.
            Some(name) => properties.set(name, member.to_json()),
            None => properties.set(&member.need("name")?.name()?, value(member)?),
        }
    }
    Ok(properties)
}

/// Of a property, or of an item of a list.
fn value(property: Node<'_>) -> Result<Json, Error> {
    let given = property.get("value");
    Ok(match (property.text_of("type")?, given) {
        ("class", Some(members)) if matches!(members.value, Value::Object(_)) => members.to_json(),
        ("class", _) => read(property)?.iter().map(|(name, value)| (name, value.clone())).collect(),
        ("list", Some(items)) if items.as_text().is_none() => items.list()?.map(value).collect::<Result<_, _>>()?,
        ("list", _) => Json::Array(Vec::new()),
        (_, None) => Json::Null,
        ("int" | "float", Some(number)) => number.at(&Value::Number(number.number()?)).to_json(),
        ("bool", Some(flag)) => flag.flag()?.into(),
        ("color", Some(_)) => {
            let written = |Color { r, g, b, a }| format!("#{r:02x}{g:02x}{b:02x}{a:02x}");
            property.color_of("value")?.map(written).into()
        }
        ("object", Some(id)) => Some(id.count()?).filter(|&id| id != 0).map(|id| id.to_string()).into(),
        (_, Some(other)) => other.to_json(),
    })
}
