//! An animation. Version 5.0 has one list of frames for a bone or a slot, and 5.5 one for each of its values.

use glam::Vec2;
use serde_json::Map;
use truetick_core::formats::json::Node;
use truetick_core::{Error, Event, Json, Lerp, Looping, PlayStyle, Track};

use super::fields::{self, Names, actions, angles, color, few_numbers, name, numbers, points, radians, transform};
use super::frames::{Frame, Frames, Timing};
use crate::armature::Armature;
use crate::attachment::Content;
use crate::keys::{Between, BoneChannel, ConstraintKeys, Deform, Keys, Steps};
use crate::limits;

pub(super) struct Reader<'a> {
    pub(super) armature: &'a Armature,
    pub(super) bones: &'a Names,
    pub(super) slots: &'a Names,
    /// Those of the whole file so far.
    pub(super) keys: &'a mut u64,
}

struct ClipReader<'a, 'b> {
    reader: &'b mut Reader<'a>,
    timing: Timing,
    clip: Keys,
}

/// What a frame's actions are for, unless they say.
#[derive(Clone, Copy)]
enum Owner {
    Clip,
    Bone(usize),
    Slot(usize),
}

impl Reader<'_> {
    pub(super) fn read(&mut self, node: Node<'_>) -> Result<Keys, Error> {
        if let Some(timeline) = node.list_of("timeline")?.first() {
            return Err(timeline.error("the timelines of version 5.6 are not read; export it as version 5.5"));
        }
        let (frames, passes) = (node.count_or("duration", 1)?, node.count_or("playTimes", 1)?);
        limits::FRAMES.check(frames.into()).map_err(|cause| node.error(cause))?;
        let slowness = f64::from(node.real_or("scale", 1.0)?.clamp(0.01, 10.0));
        let timing = Timing { frames, secs_per_frame: slowness / self.armature.frame_rate, wraps: passes != 1 };
        let style =
            if passes == 1 { PlayStyle::new(Looping::Once) } else { PlayStyle::default().with_passes(Some(passes)) };
        let clip = Keys::new(name(node)?, timing.time(frames), style);
        ClipReader { reader: self, timing, clip }.read(node)
    }
}

impl ClipReader<'_, '_> {
    /// The editor keeps the timelines of bones and slots that were deleted.
    fn read(mut self, node: Node<'_>) -> Result<Keys, Error> {
        self.frames(node, "frame", Owner::Clip)?;
        for timeline in node.list_of("bone")? {
            if let Some(bone) = self.reader.bones.find(timeline, "name")? {
                self.bone(timeline, bone)?;
            }
        }
        for timeline in node.list_of("slot")? {
            if let Some(slot) = self.reader.slots.find(timeline, "name")? {
                self.slot(timeline, slot)?;
            }
        }
        node.list_of("ffd")?.into_iter().try_for_each(|timeline| self.deform(timeline))?;
        node.list_of("ik")?.into_iter().try_for_each(|timeline| self.constraint(timeline))?;
        node.get("zOrder").map_or(Ok(()), |timeline| self.orders(timeline))?;
        self.clip.events.sort_by_key(Event::time);
        for slot in self.clip.slots.values_mut() {
            slot.cues.0.sort_by_key(|&(time, _)| time);
        }
        Ok(self.clip)
    }

    /// It also takes the events and the actions that they hold.
    fn frames<'n>(&mut self, timeline: Node<'n>, key: &str, owner: Owner) -> Result<Frames<'n>, Error> {
        let frames = Frames::read(timeline, key, self.timing, self.reader.keys)?;
        for frame in &frames.all {
            self.events(frame)?;
            self.cues(frame, owner)?;
        }
        Ok(frames)
    }

    fn events(&mut self, &Frame { node, time, .. }: &Frame<'_>) -> Result<(), Error> {
        for key in ["event", "events", "sound"] {
            let Some(listed) = node.get(key) else { continue };
            for event in listed.list().map_or(vec![listed], Iterator::collect) {
                let details = ["bone", "slot", "ints", "floats", "strings"]
                    .map(|key| Some((key.into(), event.get(key)?.to_json())));
                let mut payload: Map<String, Json> = details.into_iter().flatten().collect();
                payload.extend((key == "sound").then(|| (key.into(), true.into())));
                let name = event.name().or_else(|_| name(event))?;
                let payload = if payload.is_empty() { Json::Null } else { payload.into() };
                self.clip.events.extend((!name.is_empty()).then(|| Event::new(time, name).with_payload(payload)));
            }
        }
        Ok(())
    }

    fn cues(&mut self, &Frame { node, time, .. }: &Frame<'_>, owner: Owner) -> Result<(), Error> {
        let Reader { armature, bones, slots, keys } = &mut *self.reader;
        for action in actions(node, "action")?.into_iter().chain(actions(node, "actions")?) {
            let named =
                slots.find(action.node, "slot")?.map(Owner::Slot).or(bones.find(action.node, "bone")?.map(Owner::Bone));
            let is_meant = |&slot: &usize| match named.unwrap_or(owner) {
                Owner::Clip => false,
                Owner::Slot(meant) => slot == meant,
                Owner::Bone(bone) => {
                    slots.get(&armature.bones[bone].name).map_or(armature.slots[slot].bone == bone, |it| it == slot)
                }
            };
            limits::KEYS
                .add(keys, (slots.count * (1 + action.clip.len() / 32)) as u64)
                .map_err(|cause| node.error(cause))?;
            for slot in (0..slots.count).filter(is_meant) {
                self.clip.slots.entry(slot).or_default().cues.0.push((time, action.clip.clone()));
            }
        }
        Ok(())
    }

    fn bone(&mut self, timeline: Node<'_>, bone: usize) -> Result<(), Error> {
        let all = self.frames(timeline, "frame", Owner::Bone(bone))?;
        let (locals, (rotations, skews)): (_, (Vec<_>, Vec<_>)) =
            (all.values(transform)?, all.values(angles)?.into_iter().unzip());
        let mut position = all.track(locals.iter().map(|local| local.position).collect());
        let mut scale = all.track(locals.iter().map(|local| local.scale).collect());
        let (mut rotation, mut skew) = (all.rotation(rotations, "tweenRotate")?, all.angles(skews));

        let moves = self.frames(timeline, "translateFrame", Owner::Bone(bone))?;
        position = moves.track(moves.values(|node| node.pair_or(["x", "y"], Vec2::ZERO))?).or(position);
        let scales = self.frames(timeline, "scaleFrame", Owner::Bone(bone))?;
        scale = scales.track(scales.values(|node| node.pair_or(["x", "y"], Vec2::ONE))?).or(scale);
        let turns = self.frames(timeline, "rotateFrame", Owner::Bone(bone))?;
        rotation = turns.rotation(turns.values(|node| radians(node, "rotate"))?, "clockwise")?.or(rotation);
        skew = turns.angles(turns.values(|node| radians(node, "skew"))?).or(skew);

        let channels = [
            unless_at(position, Vec2::ZERO).map(|track| BoneChannel::Position { track, turn: Vec2::X }),
            unless_at(rotation, 0.0).map(BoneChannel::Rotation),
            unless_at(skew, 0.0).map(BoneChannel::Skew),
            unless_at(scale, Vec2::ONE).map(BoneChannel::Scale),
        ];
        self.clip.bones.extend(channels.into_iter().flatten().map(|channel| (bone, channel)));
        Ok(())
    }

    fn slot(&mut self, timeline: Node<'_>, index: usize) -> Result<(), Error> {
        let slot = &self.reader.armature.slots[index];
        let has = |key| timeline.get(key).is_some();
        let (key, field) = if has("displayFrame") { ("displayFrame", "value") } else { ("frame", "displayIndex") };
        let displays = self.frames(timeline, key, Owner::Slot(index))?;
        let shown = displays.values(|node| fields::display_index(node, field, slot.attachments.len()))?;
        let colors = Frames::read(
            timeline,
            if has("colorFrame") { "colorFrame" } else { "frame" },
            self.timing,
            self.reader.keys,
        )?;
        let keys = self.clip.slots.entry(index).or_default();
        keys.set_attachments(slot.setup.attachment, displays.all.iter().map(|frame| frame.time).zip(shown).collect());
        keys.color = unless_at(
            colors.track(colors.values(|node| color(node.get("value").or(node.get("color"))))?),
            slot.setup.color,
        );
        Ok(())
    }

    fn deform(&mut self, timeline: Node<'_>) -> Result<(), Error> {
        let (Some(slot), mesh) = (self.reader.slots.find(timeline, "slot")?, name(timeline)?) else { return Ok(()) };
        let attachments = &self.reader.armature.slots[slot].attachments;
        limits::KEYS.add(self.reader.keys, attachments.len() as u64).map_err(|cause| timeline.error(cause))?;
        let source = attachments.iter().filter(|attachment| attachment.name == mesh).find_map(|it| match &it.content {
            Content::Mesh(mesh) => mesh.deformed_as,
            _ => None,
        });
        let frames = Frames::read(timeline, "frame", self.timing, self.reader.keys)?;
        // The offset counts numbers, so a list may start with a y.
        let shapes = frames.values(|node| {
            let offset = node.count_or("offset", 0)? as usize;
            Ok((offset / 2, points(&[vec![0.0; offset % 2], numbers(node, "vertices")?].concat())))
        })?;
        if let Some((attachment, track)) = source.zip(frames.track((0..shapes.len()).map(Between::at).collect())) {
            self.clip.slots.entry(slot).or_default().deforms.push(Deform { attachment, shapes, track });
        }
        Ok(())
    }

    fn constraint(&mut self, timeline: Node<'_>) -> Result<(), Error> {
        let name = name(timeline)?;
        let constraint = self.reader.armature.constraints.iter().position(|constraint| constraint.name == name);
        let frames = Frames::read(timeline, "frame", self.timing, self.reader.keys)?;
        let bends = frames.values(|node| node.flag_or("bendPositive", true))?;
        let bends_clockwise = Steps(frames.all.iter().map(|frame| frame.time).zip(bends).collect());
        if let Some((constraint, weight)) =
            constraint.zip(frames.track(frames.values(|node| node.real_or("weight", 1.0))?))
        {
            self.clip.constraints.push(ConstraintKeys { constraint, weight, bends_clockwise });
        }
        Ok(())
    }

    fn orders(&mut self, timeline: Node<'_>) -> Result<(), Error> {
        let count = self.reader.slots.count;
        for Frame { node, time, .. } in Frames::read(timeline, "frame", self.timing, self.reader.keys)?.all {
            limits::KEYS.add(self.reader.keys, count as u64).map_err(|cause| node.error(cause))?;
            let shifts = few_numbers(node, "zOrder")?;
            let order =
                (!shifts.is_empty()).then(|| order(&shifts, count)).transpose().map_err(|cause| node.error(cause))?;
            self.clip.orders.0.push((time, order));
        }
        Ok(())
    }
}

/// A track that stays at `rest` need not be sampled.
fn unless_at<T: Lerp + PartialEq>(track: Option<Track<T>>, rest: T) -> Option<Track<T>> {
    track.filter(|track| track.keys().iter().any(|key| *key.value() != rest))
}

/// `shifts` has pairs of a slot and how far it moves toward the front. The other slots fill the gaps in their order.
fn order(shifts: &[f32], count: usize) -> Result<Box<[u16]>, String> {
    let mut ranks: Vec<Option<u16>> = vec![None; count];
    let mut has_moved = vec![false; count];
    for &[slot, shift] in shifts.as_chunks().0 {
        let moved = has_moved
            .get_mut(slot as usize)
            .filter(|_| slot >= 0.0)
            .ok_or_else(|| format!("there is no slot {slot}, of {count}"))?;
        // An export may shift a slot past either end.
        let rank = &mut ranks[((slot + shift) as usize).min(count - 1)];
        if !*moved && rank.is_none() {
            (*moved, *rank) = (true, Some(slot as u16));
        }
    }
    let mut others = (0..count as u16).filter(|&slot| !has_moved[usize::from(slot)]);
    Ok(ranks.into_iter().filter_map(|slot| slot.or_else(|| others.next())).collect())
}
