//! What a recording holds, as JSON and as text.

use std::io::Write;

use serde_json::{Map, Value, json};
use truetick::Recording;

use super::printable;
use crate::failure::Failure;

pub fn json(recording: &Recording) -> Value {
    let options: Map<_, _> = recording.options().map(|(name, value)| (name.to_owned(), value.into())).collect();
    let assets = recording.assets().map(|(path, crc)| json!({ "path": path, "crc32": crc }));
    let mut all = json!({
        "kind": "recording",
        "title": recording.title(),
        "seed": recording.seed(),
        "width": recording.size().0,
        "height": recording.size().1,
        "tick_rate": recording.tick_rate(),
        "ticks": recording.ticks(),
        "checked_ticks": recording.checked_ticks(),
        "complete": recording.is_complete(),
        "options": options,
        "assets": assets.collect::<Value>(),
    });
    if let Some(players) = recording.players() {
        all["players"] = players.into();
    }
    for (name, text) in recording.saves() {
        all["saves"][name] = serde_json::from_str(text).unwrap_or_else(|_| text.into());
    }
    all
}

pub fn text(recording: &Recording, out: &mut dyn Write) -> Result<(), Failure> {
    let (width, height) = recording.size();
    writeln!(out, "recording of: {}", printable(recording.title()))?;
    writeln!(out, "seed: {}", recording.seed())?;
    writeln!(out, "canvas: {width}×{height}")?;
    writeln!(out, "tick rate: {}", recording.tick_rate())?;
    writeln!(out, "ticks: {} ({} with a checksum)", recording.ticks(), recording.checked_ticks())?;
    writeln!(out, "end: {}", if recording.is_complete() { "complete" } else { "cut short" })?;
    if let Some(players) = recording.players() {
        writeln!(out, "match: {players} players")?;
    }
    for (name, value) in recording.options() {
        writeln!(out, "option: {} = {}", printable(name), printable(value))?;
    }
    for (path, crc) in recording.assets() {
        writeln!(out, "asset: {crc:08x}  {}", printable(path))?;
    }
    for (name, text) in recording.saves() {
        writeln!(out, "save: {} ({} bytes)", printable(name), text.len())?;
    }
    Ok(())
}
