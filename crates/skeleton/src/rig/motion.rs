//! The tracks of one of a rig's clips.

use glam::{Vec2, Vec4, vec2};
use truetick_core::{Animation, Error, Event, Looping, PlayStyle, Time, Track};

use crate::armature::{Armature, find};
use crate::keys::{BoneChannel, Keys};

/// A clip for a [`Rig`](crate::Rig), made of [`Track`]s. It lasts until its last key, and loops.
///
/// [`Rig`](crate::Rig) has an example.
#[derive(Clone, Debug, Default)]
#[must_use = "a motion does nothing until a rig has it"]
pub struct Motion {
    moves: Vec<(String, Track<Vec2>)>,
    turns: Vec<(String, Track<f32>)>,
    scales: Vec<(String, Track<Vec2>)>,
    tints: Vec<(String, Track<Vec4>)>,
    /// Each has a slot, a time and a picture.
    shows: Vec<(String, Time, Option<String>)>,
    events: Vec<Event>,
    looping: Looping,
}

impl Motion {
    /// With no tracks yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves a bone from where it rests, along the skeleton's axes as they are at rest.
    pub fn moves(mut self, bone: &str, track: Track<Vec2>) -> Self {
        self.moves.push((bone.into(), track));
        self
    }

    /// Turns a bone from how it rests, in radians, clockwise.
    pub fn turns(mut self, bone: &str, track: Track<f32>) -> Self {
        self.turns.push((bone.into(), track));
        self
    }

    /// Stretches a bone, along its length by x and across it by y.
    pub fn scales(mut self, bone: &str, track: Track<Vec2>) -> Self {
        self.scales.push((bone.into(), track));
        self
    }

    /// Multiplies a slot's red, green, blue and opacity.
    pub fn tints(mut self, slot: &str, track: Track<Vec4>) -> Self {
        self.tints.push((slot.into(), track));
        self
    }

    /// From `time` on, a slot shows that one of its pictures, or nothing.
    pub fn shows(mut self, slot: &str, time: Time, picture: Option<&str>) -> Self {
        self.shows.push((slot.into(), time, picture.map(String::from)));
        self
    }

    /// Adds an event, such as a footstep.
    pub fn event(mut self, time: Time, name: &str) -> Self {
        self.events.push(Event::new(time.max(Time::ZERO), name));
        self
    }

    /// What a playback of it does at its end.
    pub fn looping(self, looping: Looping) -> Self {
        Self { looping, ..self }
    }

    /// `direction` gives the way in which a bone points at rest.
    pub(super) fn keys(
        &self,
        name: &str,
        armature: &Armature,
        direction: impl Fn(usize) -> Vec2,
    ) -> Result<Keys, Error> {
        let mut keys = Keys::new(name.into(), Time::ZERO, PlayStyle::new(self.looping));
        for (name, track) in &self.moves {
            let bone = armature.bone(name)?;
            let turn = armature.bones[bone].parent.map_or(Vec2::X, &direction) * vec2(1.0, -1.0);
            keys.bones.push((bone, BoneChannel::Position { track: track.clone(), turn }));
        }
        for (name, track) in &self.turns {
            keys.bones.push((armature.bone(name)?, BoneChannel::Rotation(track.clone())));
        }
        for (name, track) in &self.scales {
            keys.bones.push((armature.bone(name)?, BoneChannel::Scale(track.clone())));
        }
        for (name, track) in &self.tints {
            keys.slots.entry(armature.slot(name)?).or_default().color = Some(track.clone());
        }
        for (name, time, picture) in &self.shows {
            let slot = armature.slot(name)?;
            let names = armature.slots[slot].attachments.iter().map(|attachment| &*attachment.name);
            let shown = picture.as_deref().map(|picture| find("picture", picture, names)).transpose()?;
            keys.slots.entry(slot).or_default().attachments.0.push((*time, shown));
        }
        for slot in keys.slots.values_mut() {
            slot.attachments.0.sort_by_key(|&(time, _)| time);
        }
        keys.events.clone_from(&self.events);
        keys.events.sort_by_key(Event::time);
        let others = self.tints.iter().map(|(_, track)| track.length()).chain(self.events.iter().map(Event::time));
        keys.length = keys.times().chain(others).fold(Time::ZERO, Time::max);
        Ok(keys)
    }
}
