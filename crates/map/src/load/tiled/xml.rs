//! Tiled's XML as the JSON that says the same. Numbers stay text, and each object keeps its line for errors.

use std::path::Path;

use roxmltree::Node;
use truetick_core::Error;
use truetick_core::formats::json::{LINE, Value};
use truetick_core::formats::xml;

type Entries = Vec<(String, Value)>;

pub(in crate::load) fn from_xml(path: &Path, bytes: &[u8]) -> Result<Value, Error> {
    let text = xml::decode(path, bytes)?;
    let document = xml::parse(path, &text, "a map")?;
    let root = document.root_element();
    let mut entries = Converter { text: &text, offset: 0, line: 1 }.element(root);
    entries.push(("type".into(), text_value(root.tag_name().name())));
    Ok(Value::Object(entries))
}

/// Elements are met in order, so lines are counted once.
struct Converter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

fn text_value(text: &str) -> Value {
    Value::Text(text.into())
}

fn elements<'a, 'b>(node: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(Node::is_element)
}

/// A comment may part the text.
fn content(node: Node<'_, '_>) -> Value {
    Value::Text(node.children().filter(Node::is_text).filter_map(|child| child.text()).collect())
}

impl Converter<'_> {
    fn attributes(&mut self, node: Node<'_, '_>) -> Entries {
        let start = node.range().start.max(self.offset);
        self.line += self.text.as_bytes()[self.offset..start].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = start;
        let attributes = node.attributes().map(|attribute| {
            let value = match (attribute.name(), attribute.value().trim()) {
                ("visible" | "infinite" | "repeatx" | "repeaty" | "wrap", flag @ ("0" | "1")) => {
                    Value::Bool(flag == "1")
                }
                _ => text_value(attribute.value()),
            };
            (attribute.name().into(), value)
        });
        [(LINE.into(), Value::Number(self.line as f64))].into_iter().chain(attributes).collect()
    }

    fn element(&mut self, node: Node<'_, '_>) -> Entries {
        let mut entries = self.attributes(node);
        let parent = node.tag_name().name();
        match parent {
            "layer" => entries.push(("type".into(), text_value("tilelayer"))),
            "objectgroup" | "imagelayer" | "group" => entries.push(("type".into(), text_value(parent))),
            "text" => entries.push(("text".into(), content(node))),
            "property" | "item" if !node.has_attribute("value") && elements(node).next().is_none() => {
                entries.push(("value".into(), content(node)));
            }
            "data" | "chunk" => {
                entries.push(self.cells(node));
                return entries;
            }
            _ => {}
        }
        for child in elements(node) {
            self.add_child(parent, child, &mut entries);
        }
        entries
    }

    fn add_child(&mut self, parent: &str, child: Node<'_, '_>, entries: &mut Entries) {
        let name = child.tag_name().name();
        let list = match (parent, name) {
            ("map", "tileset") => "tilesets",
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => "layers",
            ("tileset", "tile") => "tiles",
            ("objectgroup", "object") => "objects",
            (_, "item") => "value",
            _ => return self.add_single(child, entries),
        };
        let item = Value::Object(self.element(child));
        match entries.iter_mut().find(|(key, value)| key == list && matches!(value, Value::List(_))) {
            Some((_, Value::List(items))) => items.push(item),
            _ => entries.push((list.into(), Value::List(vec![item]))),
        }
    }

    fn add_single(&mut self, child: Node<'_, '_>, entries: &mut Entries) {
        let name = child.tag_name().name();
        let value = match name {
            "properties" | "animation" => {
                Value::List(elements(child).map(|item| Value::Object(self.element(item))).collect())
            }
            "tileset" | "object" | "objectgroup" | "tileoffset" | "grid" | "text" => Value::Object(self.element(child)),
            "ellipse" | "point" | "capsule" => Value::Bool(true),
            "polygon" | "polyline" => {
                Value::List(child.attribute("points").unwrap_or_default().split_whitespace().map(point).collect())
            }
            "image" => {
                let color = child.attribute("trans").map(text_value);
                set(entries, "transparentcolor", color.unwrap_or(Value::Null));
                child.attribute("source").map_or(Value::Null, text_value)
            }
            "data" => {
                let own = self.element(child).into_iter();
                let known = ["encoding", "compression", "data", "chunks"];
                return own
                    .filter(|(key, _)| known.contains(&key.as_str()))
                    .for_each(|(key, value)| set(entries, &key, value));
            }
            _ => return,
        };
        set(entries, name, value);
    }

    /// What a `<data>` or a `<chunk>` holds.
    fn cells(&mut self, node: Node<'_, '_>) -> (String, Value) {
        let gid = |tile: Node<'_, '_>| tile.attribute("gid").map_or(Value::Number(0.0), text_value);
        match elements(node).next().map(|first| first.tag_name().name()) {
            Some("chunk") => {
                ("chunks".into(), Value::List(elements(node).map(|chunk| Value::Object(self.element(chunk))).collect()))
            }
            Some(_) => ("data".into(), Value::List(elements(node).map(gid).collect())),
            None => ("data".into(), content(node)),
        }
    }
}

/// It replaces an earlier value, so that repeated elements cannot make the entries long.
fn set(entries: &mut Entries, key: &str, value: Value) {
    entries.retain(|(known, _)| known != key);
    entries.push((key.into(), value));
}

/// From `x,y`.
fn point(pair: &str) -> Value {
    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
    Value::Object(vec![("x".into(), text_value(x)), ("y".into(), text_value(y))])
}
