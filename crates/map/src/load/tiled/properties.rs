//! Custom properties, by their types.

use truetick_core::formats::json::{Node, Value};
use truetick_core::{Color, Error, Json};

use super::classes::Classes;
use crate::Properties;
use crate::load::fields::MapFields;
use crate::load::files::{Files, weight};

pub(super) struct PropertyReader<'a, 'b> {
    pub(super) classes: &'a Classes,
    pub(super) files: &'a mut Files<'b>,
}

impl PropertyReader<'_, '_> {
    pub(super) fn read(&mut self, owner: Node<'_>) -> Result<Properties, Error> {
        let mut properties = Properties::default();
        for (key, member) in owner.members_of("properties")? {
            match key {
                // Before Tiled 1.2 they were an object.
                Some(name) => properties.set(name, member.to_json()),
                None => properties.set(&member.need("name")?.name()?, self.whole_value(member)?),
            }
        }
        Ok(properties)
    }

    /// Of a property or an item of a list, over the defaults of its class.
    pub(super) fn whole_value(&mut self, property: Node<'_>) -> Result<Json, Error> {
        let own = self.own_value(property)?;
        if !own.is_object() {
            return Ok(own);
        }
        let defaults = self.classes.defaults(class_named_by(property)?);
        self.files.allow_bytes(property, defaults.iter().map(|(name, value)| name.len() + weight(value)).sum())?;
        Ok(overlaid(defaults.iter().map(|(name, value)| (name, value.clone())).collect(), own))
    }

    fn own_value(&mut self, property: Node<'_>) -> Result<Json, Error> {
        match (property.text_of("type")?, property.get("value")) {
            ("class", Some(members)) if matches!(members.value, Value::Object(_)) => {
                self.members(members, class_named_by(property)?)
            }
            // So XML has them, each with its type.
            ("class", _) => {
                let members = property.list_of("properties")?.into_iter();
                members.map(|member| Ok((member.need("name")?.name()?, self.own_value(member)?))).collect()
            }
            (kind, Some(value)) => self.of_kind(kind, value),
            ("list", None) => Ok(Json::Array(Vec::new())),
            (_, None) => Ok(Json::Null),
        }
    }

    /// In JSON the members of a class have no types. Unless the project has them, they go by their look.
    fn members(&mut self, members: Node<'_>, class: &str) -> Result<Json, Error> {
        let classes = self.classes;
        let member = |(name, node): (Option<&str>, Node<'_>)| {
            let (name, known) = (name.unwrap_or_default(), name.and_then(|name| classes.member_type(class, name)));
            let value = match (node.value, known) {
                (Value::Object(_), _) => self.members(node, known.map_or("", |known| &known.class))?,
                (Value::List(_), _) => self.of_kind("list", node)?,
                // A member keeps its old value when the project gives it another type.
                (_, Some(known)) => self.of_kind(&known.kind, node).unwrap_or_else(|_| node.to_json()),
                (Value::Text(text), None) if is_color(text) => self.of_kind("color", node)?,
                (_, None) => node.to_json(),
            };
            Ok((name.to_owned(), value))
        };
        members.members()?.into_iter().map(member).collect()
    }

    fn of_kind(&mut self, kind: &str, value: Node<'_>) -> Result<Json, Error> {
        Ok(match kind {
            "list" if value.as_text().is_some() => Json::Array(Vec::new()),
            "list" => {
                let item = |item: Node<'_>| match item.get("type") {
                    Some(_) => self.whole_value(item),
                    None => Ok(item.to_json()),
                };
                value.list()?.map(item).collect::<Result<_, _>>()?
            }
            "int" | "float" => value.at(&Value::Number(value.number()?)).to_json(),
            "bool" => value.flag()?.into(),
            "color" => value.color()?.map(|Color { r, g, b, a }| format!("#{r:02x}{g:02x}{b:02x}{a:02x}")).into(),
            "object" => Some(value.count()?).filter(|&id| id != 0).map(|id| id.to_string()).into(),
            _ => value.to_json(),
        })
    }
}

/// A map and a project spell the key in two ways.
pub(super) fn class_named_by<'a>(property: Node<'a>) -> Result<&'a str, Error> {
    property.get("propertytype").or(property.get("propertyType")).map_or(Ok(""), Node::text)
}

/// Tiled writes every colour as `#aarrggbb`.
fn is_color(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|digits| digits.len() == 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// `own` in place of `base`, and member by member where both are classes.
fn overlaid(base: Json, own: Json) -> Json {
    match (base, own) {
        (Json::Object(mut base), Json::Object(own)) => {
            for (name, value) in own {
                let member = base.entry(name).or_insert(Json::Null);
                *member = overlaid(member.take(), value);
            }
            Json::Object(base)
        }
        (_, own) => own,
    }
}
