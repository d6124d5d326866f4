//! A map's levels, with their layers and objects.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use truetick::{MapLayer, MapObject, Properties, Rect, TileMap};

use super::printable;

pub fn json(map: &TileMap) -> Value {
    json!({"kind": "map", "levels": map.levels().map(|level| level_json(&level)).collect::<Value>()})
}

fn level_json(level: &TileMap) -> Value {
    let objects = level.layers().flat_map(|layer| layer.objects().iter().map(move |object| object_json(layer, object)));
    let neighbours = level.neighbours().map(|(direction, other)| json!({"direction": direction, "name": other.name()}));
    json!({
        "name": level.name(),
        "orientation": word(level.orientation()),
        "cells": level.size_in_cells(),
        "cell_size": level.cell_size(),
        "bounds": rect_json(level.bounds()),
        "world": level.world(),
        "world_position": level.world_position(),
        "neighbours": neighbours.collect::<Value>(),
        "properties": properties_json(level.properties()),
        "layers": level.layers().map(layer_json).collect::<Value>(),
        "objects": objects.collect::<Value>(),
    })
}

fn layer_json(layer: MapLayer<'_>) -> Value {
    json!({
        "name": layer.name(),
        "kind": word(layer.kind()),
        "visible": layer.is_visible(),
        "tiles": layer.tiles().count(),
        "values": tally(layer.values().map(|(_, value)| value)),
        "properties": properties_json(layer.properties()),
    })
}

fn object_json(layer: MapLayer<'_>, object: &MapObject) -> Value {
    json!({
        "class": object.class(),
        "name": object.name(),
        "id": object.id(),
        "layer": layer.name(),
        "shape": word(object.shape()),
        "bounds": rect_json(object.bounds()),
        "properties": properties_json(object.properties()),
    })
}

fn rect_json(rect: Rect) -> Value {
    json!([rect.position.x, rect.position.y, rect.size.x, rect.size.y])
}

fn properties_json(properties: &Properties) -> Value {
    properties.iter().map(|(name, value)| (name, value.clone())).collect()
}

pub fn text(map: &TileMap, out: &mut dyn Write) -> io::Result<()> {
    for level in map.levels() {
        let (cells, size, orientation) = (level.size_in_cells(), level.cell_size(), word(level.orientation()));
        let name = printable(level.name());
        writeln!(out, "level {name}: {orientation}, {}×{} cells of {}×{} pixels", cells.x, cells.y, size.x, size.y)?;
        for layer in level.layers() {
            let hidden = if layer.is_visible() { "" } else { ", hidden" };
            writeln!(out, "  layer {} ({}{hidden})", printable(layer.name()), word(layer.kind()))?;
            let tiles = layer.tiles().count();
            if tiles > 0 {
                writeln!(out, "    {tiles} × tile")?;
            }
            for (value, count) in tally(layer.values().map(|(_, value)| value)) {
                let name = layer.value_name(value).map(|name| format!(" ({})", printable(name)));
                writeln!(out, "    {count} × value {value}{}", name.unwrap_or_default())?;
            }
            for (class, count) in tally(layer.objects().iter().map(MapObject::class)) {
                writeln!(out, "    {count} × {}", format!("object {}", printable(class)).trim_end())?;
            }
        }
    }
    Ok(())
}

/// How often each occurs.
fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// An enum's variant, in lower case.
fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
