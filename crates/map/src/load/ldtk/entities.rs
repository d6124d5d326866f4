//! Entities, and their fields.

use glam::Vec2;
use truetick_core::formats::json::{Node, Value};
use truetick_core::{Error, Json, Rect};

use crate::{MapObject, Properties};

/// `offset` is its layer's.
pub(super) fn read(node: Node<'_>, offset: Vec2) -> Result<MapObject, Error> {
    let position = Vec2::from(node.need("px")?.reals()?) + offset;
    let size = node.pair_or(["width", "height"], Vec2::ZERO)?;
    let pivot = node.get("__pivot").map_or(Ok([0.0; 2]), Node::reals)?;
    let properties = fields(node)?;
    let name = properties.iter().find(|(name, _)| name.eq_ignore_ascii_case("name"));
    Ok(MapObject {
        id: node.text_of("iid")?.into(),
        name: name.and_then(|(_, value)| value.as_str()).unwrap_or_default().into(),
        class: node.text_of("__identifier")?.into(),
        area: Rect::new(-Vec2::from(pivot) * size, size),
        properties,
        ..MapObject::rect(Rect::new(position, size))
    })
}

/// Of an entity or a level.
pub(super) fn fields(owner: Node<'_>) -> Result<Properties, Error> {
    let mut properties = Properties::default();
    for field in owner.list_of("fieldInstances")? {
        properties.set(field.need("__identifier")?.text()?, field.get("__value").map_or(Json::Null, value));
    }
    Ok(properties)
}

/// A point becomes `[x, y]`, and a reference the iid of its entity.
fn value(node: Node<'_>) -> Json {
    if let Value::List(items) = node.value {
        return items.iter().map(|item| value(node.at(item))).collect();
    }
    match (node.get("cx").zip(node.get("cy")), node.get("entityIid")) {
        (Some((x, y)), _) => Json::Array(vec![x.to_json(), y.to_json()]),
        (None, Some(iid)) => iid.to_json(),
        (None, None) => node.to_json(),
    }
}
