//! What a layer's keys mean: curves, events or references.

use std::collections::HashMap;

use truetick_core::{Easing, Json};

use super::Fault;
use super::values::{channel_value, choice, complain, field, flag, member, number, text};
use crate::channel::{Channel, Kind};
use crate::document::{Content, Cue, Fields, Key, Link, Reference, Track};
use crate::value::Value;

const DEFAULT_EASING: Easing = Easing::InOutCubic;

pub(super) fn read(kind: Kind, keys: &[Key], layer: &str) -> Result<Content, Fault> {
    let mut content = Content::default();
    if kind.poses() {
        content.tracks = tracks(kind, keys, layer)?;
        content.clip_starts = clip_starts(&content.tracks);
        return Ok(content);
    }
    for (index, key) in keys.iter().enumerate() {
        let here = |cause| (key.place(layer), cause);
        if kind.fires() {
            let cue = cue(kind, &key.value).map_err(here)?;
            content.cues.extend(cue.map(|(name, payload)| Cue { frame: key.frame, name: name.into(), payload }));
        } else if let Some(link) = link(&key.value).map_err(here)? {
            let holds = field(&key.value, "HoldFinalPose", flag).map_err(here)?.unwrap_or(false);
            let next = keys.get(index + 1).map_or(f64::INFINITY, |next| next.frame);
            content.references.push(Reference { frame: key.frame, next, link, holds, place: key.place(layer) });
        }
    }
    Ok(content)
}

fn tracks(kind: Kind, keys: &[Key], layer: &str) -> Result<Vec<Track>, Fault> {
    let mut easings = Vec::with_capacity(keys.len());
    let mut last_tween = ("", DEFAULT_EASING);
    let mut by_name = HashMap::new();
    // Each channel, with the keys that set it and their values.
    let mut curves: Vec<(Channel, Vec<usize>, Vec<Value>)> = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let here = |cause| (key.place(layer), cause);
        let tween = field(&key.value, "Tween", choice).map_err(here)?.unwrap_or_default();
        if tween != last_tween.0 {
            let easing = if tween.is_empty() { Ok(DEFAULT_EASING) } else { tween.parse() };
            last_tween = (tween, easing.map_err(|cause| here(format!("\"Tween\": {cause}")))?);
        }
        easings.push(last_tween.1);
        for (name, json) in key.value.iter().filter(|(name, _)| *name != "Tween") {
            let slot = *by_name.entry(name).or_insert_with(|| {
                curves.push((Channel::of(kind, name), Vec::new(), Vec::new()));
                curves.len() - 1
            });
            let (channel, set_by, values) = &mut curves[slot];
            if let Some(value) = channel_value(channel, json).map_err(|wanted| here(complain(name, json, wanted)))? {
                set_by.push(index);
                values.push(value);
            }
        }
    }
    let mut tracks: Vec<Track> = Vec::new();
    let mut by_keys = HashMap::new();
    for (channel, set_by, values) in curves.into_iter().filter(|(_, set_by, _)| !set_by.is_empty()) {
        let slot = *by_keys.entry(set_by).or_insert_with_key(|set_by| {
            let (frames, easings) = set_by.iter().map(|&index| (keys[index].frame, easings[index])).unzip();
            tracks.push(Track { frames, easings, curves: Vec::new() });
            tracks.len() - 1
        });
        tracks[slot].curves.push((channel, values));
    }
    Ok(tracks)
}

fn clip_starts(tracks: &[Track]) -> Vec<f64> {
    let mut starts = Vec::new();
    for track in tracks {
        for (_, clips) in track.curves.iter().filter(|(channel, _)| *channel == Channel::Clip) {
            let changes = (0..clips.len()).filter(|&index| index == 0 || clips[index] != clips[index - 1]);
            starts.extend(changes.map(|index| track.frames[index]));
        }
    }
    starts
}

/// The name and the payload. `None` if the key has no event, or one without a name.
fn cue(kind: Kind, value: &Fields) -> Result<Option<(&str, Json)>, String> {
    let with_file = |file: &str| Fields::from_iter([("file".to_owned(), file.into())]);
    Ok(match kind {
        Kind::Audio => {
            let file = |json| member(json, "file").map_err(|_| "a path, or {\"file\": path}");
            field(value, "AudioEvent", file)?.map(|file| ("play-audio", with_file(file).into()))
        }
        Kind::Pixi => {
            let Some(script) = field(value, "Pixi", text)? else { return Ok(None) };
            let offset = field(value, "Frame Offset", |json| if json == "" { Ok(0.0) } else { number(json) })?;
            let mut payload = with_file(script);
            payload.insert("Attach To Eye".into(), field(value, "Attach To Eye", flag)?.unwrap_or(false).into());
            payload.insert("Frame Offset".into(), offset.unwrap_or(0.0).into());
            Some(("play-pixi", payload.into()))
        }
        _ => {
            let name = |json| member(json, "name").map_err(|_| "a name, or {\"name\": name, \"payload\": ..}");
            // The editor writes an empty string where there is no payload.
            let payload = value.get("Event").and_then(|event| event.get("payload")).filter(|payload| *payload != "");
            let name = field(value, "Event", name)?.filter(|name| !name.is_empty());
            name.map(|name| (name, payload.cloned().unwrap_or_default()))
        }
    })
}

/// `None` for a blank reference, which inserts nothing.
fn link(value: &Fields) -> Result<Option<Link>, String> {
    let both = |json| member(json, "file").ok().zip(member(json, "name").ok());
    let both = |json| both(json).ok_or("a name, a path, or {\"name\": name, \"file\": path}");
    let (file, name) = field(value, "KeysFileReference", both)?.ok_or("it needs a \"KeysFileReference\"")?;
    let mode = field(value, "ReferenceMode", choice)?.unwrap_or_default().to_lowercase();
    // A plain string is both, and its ending tells which.
    let prefers_file = !file.is_empty() && (file != name || file.to_lowercase().ends_with(".keys"));
    match (&*mode, file.is_empty(), name.is_empty()) {
        ("file" | "name" | "", true, true) => Ok(None),
        ("", ..) if prefers_file => Ok(Some(Link::File(file.into()))),
        ("file", false, _) => Ok(Some(Link::File(file.into()))),
        ("name" | "", _, false) => Ok(Some(Link::Name(name.into()))),
        ("file" | "name", ..) => Err(format!("\"ReferenceMode\" is \"{mode}\", but the reference has no \"{mode}\"")),
        _ => Err(complain("ReferenceMode", &value["ReferenceMode"], "\"name\" or \"file\"")),
    }
}
