//! A timeline's references, layers and events, as JSON and as text.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use truetick::{Animation, Event, Timeline, TimelineLayer};

use super::printable;
use crate::sample;

/// Below this, a reference shows its depth as a number.
const DEEPEST_INDENT: usize = 20;

pub fn json(timeline: &Timeline, out: &mut dyn Write) -> io::Result<()> {
    let references = timeline.insertions().map(|insertion| {
        json!({
            "file": insertion.path().to_string_lossy(),
            "depth": insertion.depth(),
            "from": number(insertion.frames().start),
            "upto": number(insertion.frames().end),
            "holds": insertion.holds_final_pose(),
        })
    });
    let layers = timeline.layers().map(|layer| {
        json!({
            "id": layer.id(),
            "name": layer.name(),
            "type": layer.type_name(),
            "keys": layer.key_count(),
            "visible": layer.is_visible(),
            "inserted": layer.is_inserted(),
            "validFrom": number(layer.valid_frames().start),
            "validUpto": number(layer.valid_frames().end),
            "validHoldAfter": number(layer.hold_after()),
        })
    });
    let events = timeline.events().iter().map(|event| {
        let mut json = sample::event(event);
        json["frame"] = number(frame_of(timeline, event));
        json
    });
    let (name, rate, frames) = (json!(timeline.name()), number(timeline.frame_rate()), timeline.frame_count());
    write!(out, r#"{{"kind":"timeline","name":{name},"framerate":{rate},"duration":{frames}"#)?;
    write_list(out, "references", references)?;
    write_list(out, "layers", layers)?;
    write_list(out, "events", events)?;
    writeln!(out, "}}")
}

/// One item at a time, since the ids of a deep chain can be too long to hold at once.
fn write_list(out: &mut dyn Write, name: &str, items: impl Iterator<Item = Value>) -> io::Result<()> {
    write!(out, r#","{name}":["#)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}

pub fn text(timeline: &Timeline, out: &mut dyn Write) -> io::Result<()> {
    let (name, frames, secs) = (printable(timeline.name()), timeline.frame_count(), timeline.length().as_secs_f64());
    writeln!(out, "{name}: {frames} frames at {} fps, {secs:.2} s", timeline.frame_rate())?;
    writeln!(out, "references: {}", timeline.insertions().len())?;
    let here = Path::new(".").canonicalize().unwrap_or_default();
    for insertion in timeline.insertions() {
        let indent = match insertion.depth() {
            depth @ ..=DEEPEST_INDENT => "  ".repeat(depth),
            depth => format!("{}[{depth}] ", "  ".repeat(DEEPEST_INDENT)),
        };
        let path = printable(&insertion.path().strip_prefix(&here).unwrap_or(insertion.path()).to_string_lossy());
        let (start, end) = (number(insertion.frames().start), number(insertion.frames().end));
        let holds = if insertion.holds_final_pose() { ", then holds" } else { "" };
        writeln!(out, "  {indent}{path}: from frame {start} up to {end}{holds}")?;
    }
    writeln!(out, "layers: {}", timeline.layers().len())?;
    for layer in timeline.layers() {
        let (kind, name) = (printable(layer.type_name()), printable(layer.name()));
        writeln!(
            out,
            "  {kind:<18} {:>4} keys  {name} [{}]{}",
            layer.key_count(),
            printable(&layer.id()),
            notes(layer)
        )?;
    }
    writeln!(out, "events: {}", timeline.events().len())?;
    for event in timeline.events() {
        let payload = if event.payload().is_null() { String::new() } else { format!(" {}", event.payload()) };
        writeln!(out, "{:>6}  {}", frame_of(timeline, event), printable(&format!("{}{payload}", event.name())))?;
    }
    Ok(())
}

fn notes(layer: TimelineLayer<'_>) -> String {
    let valid = layer.valid_frames();
    let bounds = [("from", valid.start), ("up to", valid.end), ("held after", layer.hold_after())];
    let set = bounds.into_iter().filter(|(_, frame)| frame.is_finite());
    let hidden = (!layer.is_visible()).then(|| ", hidden".to_owned());
    set.map(|(what, frame)| format!(", {what} {}", number(frame))).chain(hidden).collect()
}

fn frame_of(timeline: &Timeline, event: &Event) -> f64 {
    (event.time().as_secs_f64() * timeline.frame_rate() * 1e3).round() / 1e3
}

/// An integer where it is whole, and null where it is infinite.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}
