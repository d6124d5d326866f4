//! A skeleton's armatures, with their bones, slots and clips, as JSON and as text.

use std::io::Write;

use serde_json::{Value, json};
use truetick::prelude::*;

use super::printable;
use crate::failure::Failure;
use crate::sample;

pub fn json(file: &Skeleton) -> Result<Value, Error> {
    let armatures = file.armature_names().map(|name| {
        let skeleton = file.armature(name)?;
        let pose = skeleton.setup().pose();
        let bones = pose.bones().map(|bone| json!({ "name": bone.name, "parent": bone.parent, "length": bone.length }));
        let slots = skeleton.slots().map(|(name, attachments)| json!({ "name": name, "attachments": Value::from_iter(attachments) }));
        let clips = clips(&skeleton)?.into_iter().map(|clip| {
            let events = clip.events().iter().map(|event| {
                let mut json = sample::event(event);
                json["time"] = event.time().as_secs_f64().into();
                json
            });
            json!({ "name": clip.name(), "seconds": clip.length().as_secs_f64(), "loops": loops(&clip), "events": Value::from_iter(events) })
        });
        Ok(json!({
            "name": name,
            "framerate": skeleton.frame_rate(),
            "bones": Value::from_iter(bones),
            "slots": Value::from_iter(slots),
            "ik": Value::from_iter(skeleton.ik_names()),
            "clips": Value::from_iter(clips),
        }))
    });
    Ok(json!({ "kind": "skeleton", "main": file.name(), "armatures": armatures.collect::<Result<Value, Error>>()? }))
}

pub fn text(file: &Skeleton, out: &mut dyn Write) -> Result<(), Failure> {
    for name in file.armature_names() {
        let skeleton = file.armature(name)?;
        let mut line = |text: String| writeln!(out, "{}", printable(&text));
        line(format!("armature {name}, at {} fps", skeleton.frame_rate()))?;
        let pose = skeleton.setup().pose();
        line(format!("  bones: {}", pose.bones().len()))?;
        for bone in pose.bones() {
            line(format!(
                "    {}{}",
                bone.name,
                bone.parent.map(|parent| format!(", on {parent}")).unwrap_or_default()
            ))?;
        }
        line(format!("  slots: {}", skeleton.slots().len()))?;
        for (slot, attachments) in skeleton.slots() {
            line(format!("    {slot}: {}", Vec::from_iter(attachments).join(", ")))?;
        }
        line(format!("  IK constraints: {}", skeleton.ik_names().len()))?;
        skeleton.ik_names().try_for_each(|name| line(format!("    {name}")))?;
        line(format!("  clips: {}", skeleton.clip_names().len()))?;
        for clip in clips(&skeleton)? {
            line(format!(
                "    {}: {:.2} s, {}",
                clip.name(),
                clip.length().as_secs_f64(),
                if loops(&clip) { "loops" } else { "once" }
            ))?;
            clip.events()
                .iter()
                .try_for_each(|event| line(format!("      {:.2} s: {}", event.time().as_secs_f64(), event.name())))?;
        }
    }
    Ok(())
}

fn clips(skeleton: &Skeleton) -> Result<Vec<SkeletonClip>, Error> {
    skeleton.clip_names().map(|name| skeleton.clip(name)).collect()
}

fn loops(clip: &SkeletonClip) -> bool {
    clip.style().is_some_and(|style| style.looping() != Looping::Once)
}
