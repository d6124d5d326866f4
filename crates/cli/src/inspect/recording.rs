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
        "id": recording.id(),
        "version": recording.version(),
        "seed": recording.seed(),
        "width": recording.size().0,
        "height": recording.size().1,
        "tick_rate": recording.tick_rate(),
        "ticks": recording.ticks(),
        "checked_ticks": recording.checked_ticks(),
        "complete": recording.is_complete(),
        "options": options,
        "assets": assets.collect::<Value>(),
        "typed_text": recording.typed_text(),
        "pressed_keys": keys(recording),
        "save_names": recording.save_names(),
        "mail_bytes": recording.mail_bytes(),
    });
    if let Some((tick, message)) = recording.crash() {
        all["crash"] = json!({ "tick": tick, "message": message });
    }
    if let Some(players) = recording.players() {
        all["players"] = players.into();
        all["greetings"] = recording.greetings().map(|greeting| greeting.map(parsed)).collect();
    }
    for (name, text) in recording.saves() {
        all["saves"][name] = parsed(text);
    }
    all
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_else(|_| json.into())
}

fn keys(recording: &Recording) -> Vec<String> {
    recording.pressed_keys().map(|key| key.to_string()).collect()
}

pub fn text(recording: &Recording, out: &mut dyn Write) -> Result<(), Failure> {
    let (width, height) = recording.size();
    writeln!(out, "recording of: {}", printable(recording.title()))?;
    if recording.id() != recording.title() || !recording.version().is_empty() {
        writeln!(out, "id: {}\nversion: {}", printable(&recording.id()), printable(recording.version()))?;
    }
    writeln!(out, "seed: {}", recording.seed())?;
    writeln!(out, "canvas: {width}×{height}")?;
    writeln!(out, "tick rate: {}", recording.tick_rate())?;
    writeln!(out, "ticks: {} ({} with a checksum)", recording.ticks(), recording.checked_ticks())?;
    match recording.crash() {
        Some((tick, message)) => writeln!(out, "end: a crash at tick {tick}: {}", printable(message))?,
        None => writeln!(out, "end: {}", if recording.is_complete() { "complete" } else { "cut short" })?,
    }
    if let Some(players) = recording.players() {
        writeln!(out, "match: {players} players")?;
    }
    for (name, value) in recording.options() {
        writeln!(out, "option: {} = {}", printable(name), printable(value))?;
    }
    for (path, crc) in recording.assets() {
        writeln!(out, "asset: {crc:08x}  {}", printable(path))?;
    }
    personal(recording, out)
}

/// What a player may not want to send along.
fn personal(recording: &Recording, out: &mut dyn Write) -> Result<(), Failure> {
    for (name, text) in recording.saves() {
        writeln!(out, "save: {} ({} bytes)", printable(name), text.len())?;
        writeln!(out, "  {}", printable(&parsed(text).to_string()))?;
    }
    for (player, greeting) in recording.greetings().enumerate() {
        greeting.map_or(Ok(()), |json| writeln!(out, "greeting of player {player}: {}", printable(json)))?;
    }
    let mail_bytes = recording.mail_bytes();
    if mail_bytes > 0 {
        writeln!(out, "mail: {mail_bytes} bytes")?;
    }
    let lists = [
        ("names of saves", recording.save_names().join(", ")),
        ("typed text", recording.typed_text().replace('\u{8}', "⌫")),
        ("pressed keys", keys(recording).join(", ")),
    ];
    for (what, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        writeln!(out, "{what}: {}", printable(list))?;
    }
    Ok(())
}
