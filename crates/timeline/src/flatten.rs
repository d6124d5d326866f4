//! Writing an expanded timeline as one `.keys` file.

use std::io::{self, Write};

use truetick_core::Json;

use super::channel::Kind;
use super::document::{Fields, Key};
use super::expanded::Timeline;
use super::layer::{Layer, rebase};

impl Timeline {
    /// Writes it as one `.keys` file without references, which loads from any folder and samples exactly alike.
    ///
    /// Unknown types and fields are written back. There is one key to a line; give it a buffered writer. It fails if `out`
    /// does.
    pub fn flatten(&self, mut out: impl Write) -> io::Result<()> {
        let timeline = &*self.0;
        let mut top = timeline.top.fields.clone();
        top.insert("framerate".into(), number(timeline.top.rate));
        top.insert("duration".into(), number(timeline.duration));
        if &*timeline.pack != "project" {
            top.insert("pack".into(), (*timeline.pack).into());
        }
        open_list(&mut out, top, "layers")?;
        for (index, layer) in timeline.layers.iter().enumerate() {
            out.write_all(if index == 0 { b"\n  " } else { b",\n  " })?;
            open_list(&mut out, layer_fields(layer, timeline.layer_id(index)), "keyframes")?;
            for (index, key) in layer.authored.keys.iter().enumerate() {
                out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
                serde_json::to_writer(&mut out, &key_fields(layer, key))?;
            }
            out.write_all(b"]}")?;
        }
        out.write_all(b"\n]}\n")?;
        out.flush()
    }
}

/// Writes an object up to the bracket of a last member, which is a list. `fields` is not empty.
fn open_list(out: &mut impl Write, fields: Fields, name: &str) -> io::Result<()> {
    let object = Json::Object(fields).to_string();
    write!(out, "{},\"{name}\":[", &object[..object.len() - 1])
}

fn layer_fields(layer: &Layer, id: String) -> Fields {
    let mut fields = Fields::from_iter([("id".to_owned(), id.into())]);
    fields.extend(layer.authored.fields.clone());
    if layer.insertion.is_some() || layer.authored.inserted {
        fields.insert("inserted".into(), true.into());
    }
    let bounds = layer.bounds;
    let bounds = [("validFrom", bounds.from), ("validUpto", bounds.upto), ("validHoldAfter", bounds.hold_after)];
    let set = bounds.into_iter().filter(|(_, frame)| frame.is_finite());
    fields.extend(set.map(|(name, frame)| (name.to_owned(), number(frame))));
    fields
}

fn key_fields(layer: &Layer, key: &Key) -> Fields {
    let mut value = key.value.clone();
    let (field, member) = match layer.authored.kind {
        Kind::Surface | Kind::Sprite => (value.get_mut("Texture"), None),
        Kind::Pixi => (value.get_mut("Pixi"), None),
        Kind::Audio => (value.get_mut("AudioEvent"), Some("file")),
        Kind::Event => (value.get_mut("Event"), Some("name")),
        _ => (None, None),
    };
    let field = match (field, member) {
        (Some(Json::Object(members)), Some(member)) => members.get_mut(member),
        (field, _) => field,
    };
    if let Some(Json::String(text)) = field {
        *text = match layer.authored.kind {
            Kind::Event => layer.event_name(text).to_owned(),
            _ => rebase(layer.pack.as_deref(), text),
        };
    }
    let time = number(layer.shift.apply(key.frame));
    let mut fields = Fields::from_iter([("time".to_owned(), time), ("value".to_owned(), value.into())]);
    fields.extend(key.fields.clone());
    fields
}

/// A whole number is written without a point.
fn number(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}
