//! A sheet's frames, clips and slices, as JSON and as text.

use std::io::Write;

use serde_json::{Value, json};
use truetick::{Animation, Clip, Error, Looping, Rect, Sheet, Slice, Time, Vec2};

use super::printable;
use crate::failure::Failure;

pub fn json(sheet: &Sheet) -> Result<Value, Error> {
    let frames = sheet.frames().iter().enumerate().map(|(index, frame)| {
        json!({
            "name": sheet.frame_name(index),
            "width": frame.width(),
            "height": frame.height(),
            "duration_ms": sheet.frame_duration(index).map(millis),
            "pivot": point(frame.pivot()),
        })
    });
    let clips = sheet.clip_names().map(|name| {
        let clip = sheet.clip(name)?;
        Ok(json!({
            "name": name,
            "frames": sheet.clip_frames(name)?,
            "direction": direction(&clip),
            "repeat": passes(&clip),
            "duration_ms": millis(clip.length()),
        }))
    });
    let slices = sheet.slice_names().map(|name| {
        let keys = sheet.slice_keys(name)?.iter().map(|&(frame, slice)| slice_key(frame, slice));
        Ok(json!({ "name": name, "keys": keys.collect::<Value>() }))
    });
    Ok(json!({
        "kind": "sheet",
        "frames": frames.collect::<Value>(),
        "clips": clips.collect::<Result<Value, Error>>()?,
        "slices": slices.collect::<Result<Value, Error>>()?,
        "repeat": passes(&sheet.whole_clip()),
    }))
}

pub fn text(sheet: &Sheet, out: &mut dyn Write) -> Result<(), Failure> {
    writeln!(out, "frames: {}", sheet.frames().len())?;
    for (index, frame) in sheet.frames().iter().enumerate() {
        let size = format!("{}×{}", frame.width(), frame.height());
        let duration = millis(sheet.frame_duration(index).unwrap_or_default()).to_string();
        let name = printable(sheet.frame_name(index).unwrap_or_default());
        writeln!(out, "{index:>6}  {size:>9}  {duration:>6} ms  {name}")?;
    }
    writeln!(out, "clips: {}", sheet.clip_names().len())?;
    for name in sheet.clip_names() {
        let (clip, frames) = (sheet.clip(name)?, ranges(sheet.clip_frames(name)?));
        let (length, direction) = (millis(clip.length()), direction(&clip));
        let repeat = passes(&clip).map_or("looping".into(), |passes| format!("repeat {passes}"));
        writeln!(out, "  {}: frames {frames}; {length} ms, {direction}, {repeat}", printable(name))?;
    }
    for name in sheet.slice_names() {
        writeln!(out, "slice {}:", printable(name))?;
        for (frame, slice) in sheet.slice_keys(name)? {
            let shape = slice
                .map(|slice| slice.bounds)
                .map(|Rect { position, size }| format!("{}×{} at {position}", size.x, size.y));
            writeln!(out, "  from frame {frame}: {}", shape.as_deref().unwrap_or("absent"))?;
        }
    }
    Ok(())
}

fn slice_key(frame: usize, slice: Option<Slice>) -> Value {
    let rectangle = |Rect { position, size }| {
        let [x, y, width, height] = [position.x, position.y, size.x, size.y].map(|value| number(value.into()));
        json!({ "x": x, "y": y, "width": width, "height": height })
    };
    json!({
        "frame": frame,
        "bounds": slice.map(|slice| rectangle(slice.bounds)),
        "center": slice.and_then(|slice| slice.center).map(rectangle),
        "pivot": slice.and_then(|slice| slice.pivot).map(point),
    })
}

/// In Aseprite's words.
fn direction(clip: &Clip) -> &'static str {
    let style = clip.style().unwrap_or_default();
    match (matches!(style.looping(), Looping::PingPong | Looping::PingPongLoop), style.is_backward()) {
        (false, false) => "forward",
        (false, true) => "reverse",
        (true, false) => "pingpong",
        (true, true) => "pingpong_reverse",
    }
}

fn passes(clip: &Clip) -> Option<u32> {
    clip.style()?.passes()
}

fn millis(time: Time) -> Value {
    number(time.as_secs_f64() * 1000.0)
}

fn point(point: Vec2) -> Value {
    json!({ "x": number(point.x.into()), "y": number(point.y.into()) })
}

/// To six decimals, and an integer where it is whole.
fn number(value: f64) -> Value {
    let value = (value * 1e6).round() / 1e6;
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}

/// Such as "0-3, 7".
fn ranges(indices: &[usize]) -> String {
    let runs = indices.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
