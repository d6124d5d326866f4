//! From JSON to a `Document`.

mod content;
mod slips;
mod values;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use truetick_core::formats::line_and_column;
use truetick_core::{Error, Json};

use self::values::{describe, field, flag, number, text};
use super::channel::Kind;
use super::document::{Authored, Bounds, Content, Document, Fields, Key, MAX_FRAMES};

const DEFAULT_RATE: f64 = 30.0;
const RATES: std::ops::RangeInclusive<f64> = 0.001..=100_000.0;

/// The place and the cause.
type Fault = (String, String);

impl Document {
    pub(crate) fn parse(path: &Path, source: &str) -> Result<Self, Error> {
        let json = serde_json::from_str(source).map_err(|fault| {
            let message = fault.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let place = line_and_column(fault.line(), fault.column());
            let line = source.lines().nth(fault.line().saturating_sub(1)).unwrap_or_default();
            let rest = line.get(fault.column().saturating_sub(1)..).unwrap_or_default();
            let found: String = rest.chars().take(24).collect();
            let found = if found.is_empty() { found } else { format!(", at {found:?}") };
            Error::bad_file(path, place, format!("it is not valid JSON: {cause}{found}"))
        })?;
        document(path, json).inspect(slips::warn).map_err(|(place, cause)| Error::bad_file(path, place, cause))
    }
}

fn document(path: &Path, json: Json) -> Result<Document, Fault> {
    let at_top = |cause| ("the top level".to_owned(), cause);
    let mut fields = object(json).map_err(at_top)?;
    if !["layers", "channels", "duration"].iter().any(|name| fields.contains_key(*name)) {
        return Err(at_top("it has no \"layers\", so it is not a timeline".into()));
    }
    let rate = field(&fields, "framerate", number).map_err(at_top)?.unwrap_or(DEFAULT_RATE);
    if !RATES.contains(&rate) {
        return Err(at_top(format!("\"framerate\" is {rate:?}; it must be from {} to {}", RATES.start(), RATES.end())));
    }
    let duration = field(&fields, "duration", number).map_err(at_top)?;
    if let Some(frames) = duration.filter(|frames| !(0.0..=MAX_FRAMES).contains(frames) || frames.fract() != 0.0) {
        return Err(at_top(format!("\"duration\" is {frames:?}; it must be a whole number from 0 to {MAX_FRAMES}")));
    }
    let is_old = fields.get("layers").is_none_or(Json::is_null);
    let listed = take_list(&mut fields, if is_old { "channels" } else { "layers" }).map_err(at_top)?;
    fields.shift_remove("layers");
    let layers = listed.into_iter().enumerate().map(|(index, json)| layer(index + 1, json, is_old));
    let mut layers = layers.collect::<Result<Vec<_>, _>>()?;
    make_ids_unique(&mut layers);
    let named = |json: Option<&Json>| json.and_then(Json::as_str).filter(|name| !name.is_empty()).map(str::to_owned);
    Ok(Document {
        path: path.to_owned(),
        name: named(fields.get("animdb").and_then(|animdb| animdb.get("name"))),
        pack: named(fields.get("pack")),
        rate,
        duration,
        fields,
        layers: layers.into_iter().map(Arc::new).collect(),
    })
}

/// `is_channel`: it comes from the oldest files, where a layer is one channel and a key's value is one number.
fn layer(position: usize, json: Json, is_channel: bool) -> Result<Authored, Fault> {
    let label = |name| match json.get(name)? {
        Json::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        Json::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let (id, name) = (label("id"), label("name"));
    let place = match name.as_ref().or(id.as_ref()) {
        Some(name) => format!("layer {position} \"{}\"", name.chars().take(80).collect::<String>()),
        None => format!("layer {position}"),
    };
    let here = |cause| (place.clone(), cause);
    let mut fields = object(json).map_err(here)?;
    let type_name = field(&fields, "type", text).map_err(here)?;
    let type_name: Arc<str> = type_name.ok_or_else(|| here("it needs a \"type\", such as \"Sprite\"".into()))?.into();
    let kind = Kind::of(&type_name);
    let target = if kind == Kind::Sprite { field(&fields, "target", text).map_err(here)? } else { None };
    let target = target.filter(|name| !name.is_empty()).map(Arc::from);
    let bound = |name, open| field(&fields, name, number).map(|bound| bound.unwrap_or(open)).map_err(here);
    let bounds = Bounds {
        from: bound("validFrom", Bounds::OPEN.from)?,
        upto: bound("validUpto", Bounds::OPEN.upto)?,
        hold_after: bound("validHoldAfter", Bounds::OPEN.hold_after)?,
    };
    let visible = field(&fields, "visible", flag).map_err(here)?.unwrap_or(true);
    let channel = is_channel.then(|| name.as_deref().unwrap_or("value"));
    let listed = take_list(&mut fields, "keyframes").map_err(here)?.into_iter().zip(1..);
    let keys = listed.map(|(json, n)| key(n, json, channel).map_err(|cause| (format!("{place}, key {n}"), cause)));
    let mut keys = keys.collect::<Result<Vec<_>, _>>()?;
    keys.sort_by(|a, b| a.frame.total_cmp(&b.frame));
    let content = if visible { content::read(kind, &keys, &place)? } else { Content::default() };
    let inserted = fields.get("inserted") == Some(&Json::Bool(true));
    fields.retain(|name, _| !matches!(&**name, "id" | "inserted" | "validFrom" | "validUpto" | "validHoldAfter"));
    let id = id.or(name).unwrap_or_else(|| format!("layer{position}"));
    Ok(Authored { id, place, type_name, kind, target, visible, inserted, bounds, fields, keys, content })
}

fn key(position: usize, json: Json, channel: Option<&str>) -> Result<Key, String> {
    let mut fields = object(json)?;
    // Adding zero turns -0 into 0, which would otherwise sort after it.
    let frame = field(&fields, "time", number)?.ok_or("it needs a \"time\"")? + 0.0;
    fields.shift_remove("time");
    let value = match (fields.shift_remove("value"), channel) {
        (None | Some(Json::Null), _) => Fields::new(),
        (Some(Json::Object(value)), _) => value,
        (Some(value), Some(channel)) => Fields::from_iter([(channel.to_owned(), value)]),
        (Some(other), None) => return Err(format!("\"value\" is {}; it must be an object", describe(&other))),
    };
    // Most keys have nothing else, and an emptied map keeps its memory.
    let fields = if fields.is_empty() { Fields::new() } else { fields };
    Ok(Key { frame, number: position, value, fields })
}

/// The first layer with an id keeps it; later ones get `~2`, `~3` and so on.
fn make_ids_unique(layers: &mut [Authored]) {
    let written: HashSet<String> = layers.iter().map(|layer| layer.id.clone()).collect();
    let mut uses = HashMap::<String, usize>::new();
    for layer in layers {
        let count = uses.entry(layer.id.clone()).or_default();
        *count += 1;
        if *count > 1 {
            while written.contains(&format!("{}~{count}", layer.id)) {
                *count += 1;
            }
            layer.id = format!("{}~{count}", layer.id);
        }
    }
}

fn object(json: Json) -> Result<Fields, String> {
    match json {
        Json::Object(fields) => Ok(fields),
        other => Err(format!("it is {}; it must be an object", describe(&other))),
    }
}

fn take_list(fields: &mut Fields, name: &str) -> Result<Vec<Json>, String> {
    match fields.shift_remove(name) {
        None | Some(Json::Null) => Ok(Vec::new()),
        Some(Json::Array(list)) => Ok(list),
        Some(other) => Err(format!("\"{name}\" is {}; it must be a list", describe(&other))),
    }
}
