//! A clip's keys.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};
use truetick_core::{Animation, Event, Lerp, PlayStyle, Time, Track};

pub(crate) struct Keys {
    pub(crate) name: String,
    pub(crate) length: Time,
    pub(crate) style: PlayStyle,
    /// In order of time.
    pub(crate) events: Vec<Event>,
    pub(crate) bones: Vec<(usize, BoneChannel)>,
    pub(crate) slots: BTreeMap<usize, SlotKeys>,
    pub(crate) constraints: Vec<ConstraintKeys>,
    /// The slots from back to front. `None` is the setup's order.
    pub(crate) orders: Steps<Option<Box<[u16]>>>,
}

/// Each is an offset from the setup.
pub(crate) enum BoneChannel {
    /// `turn` takes the track's values into the parent's space.
    Position {
        track: Track<Vec2>,
        turn: Vec2,
    },
    Rotation(Track<f32>),
    Skew(Track<f32>),
    Scale(Track<Vec2>),
}

#[derive(Default)]
pub(crate) struct SlotKeys {
    pub(crate) color: Option<Track<Vec4>>,
    /// Each differs from the one before it, and the first from the setup's.
    pub(crate) attachments: Steps<Option<usize>>,
    /// The clips that a nested armature is told to start.
    pub(crate) cues: Steps<String>,
    pub(crate) deforms: Vec<Deform>,
}

pub(crate) struct ConstraintKeys {
    pub(crate) constraint: usize,
    pub(crate) weight: Track<f32>,
    pub(crate) bends_clockwise: Steps<bool>,
}

/// Moves the vertices of one of a slot's meshes.
pub(crate) struct Deform {
    pub(crate) attachment: usize,
    /// Each has the index of its first vertex, and the offsets from there on.
    pub(crate) shapes: Vec<(usize, Vec<Vec2>)>,
    pub(crate) track: Track<Between>,
}

/// A point on the way from one of a deform's shapes to another. Blending the shapes themselves would allocate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Between {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) share: f32,
}

/// Values that each hold from their time on. They are in order of time.
pub(crate) struct Steps<T>(pub(crate) Vec<(Time, T)>);

impl Keys {
    pub(crate) fn new(name: String, length: Time, style: PlayStyle) -> Self {
        let (events, bones, slots, constraints, orders) = Default::default();
        Self { name, length, style, events, bones, slots, constraints, orders }
    }

    /// The times of the keys of its bones, and of its changes of attachment.
    pub(crate) fn times(&self) -> impl Iterator<Item = Time> {
        fn times_of<T: Lerp>(track: &Track<T>) -> Box<dyn Iterator<Item = Time> + '_> {
            Box::new(track.keys().iter().map(|key| key.time()))
        }
        let of_bones = self.bones.iter().flat_map(|(_, channel)| match channel {
            BoneChannel::Position { track, .. } | BoneChannel::Scale(track) => times_of(track),
            BoneChannel::Rotation(track) | BoneChannel::Skew(track) => times_of(track),
        });
        of_bones.chain(self.slots.values().flat_map(|slot| slot.attachments.0.iter().map(|&(time, _)| time)))
    }
}

impl SlotKeys {
    /// Keeps only the changes.
    pub(crate) fn set_attachments(&mut self, setup: Option<usize>, mut keys: Vec<(Time, Option<usize>)>) {
        let mut shown = setup;
        keys.retain(|&(_, attachment)| std::mem::replace(&mut shown, attachment) != attachment);
        self.attachments = Steps(keys);
    }
}

impl Deform {
    pub(crate) fn add_to(&self, vertices: &mut [Vec2], time: Time, weight: f32) {
        let Between { from, to, share } = self.track.sample(time);
        for (shape, weight) in [(from, weight * (1.0 - share)), (to, weight * share)] {
            let (first, offsets) = &self.shapes[shape];
            for (vertex, &offset) in vertices.iter_mut().skip(*first).zip(offsets) {
                *vertex += offset * weight;
            }
        }
    }
}

impl Between {
    pub(crate) fn at(shape: usize) -> Self {
        Self { from: shape, to: shape, share: 0.0 }
    }
}

/// Both lie on the way between the same two keys.
impl Lerp for Between {
    fn interpolate(&self, other: &Self, t: f32) -> Self {
        let (from, to) = (self.from, other.to);
        let share_of = |point: &Self| if point.from == from { point.share } else { 1.0 };
        Self { from, to, share: share_of(self).interpolate(&share_of(other), t) }
    }
}

impl<T> Steps<T> {
    /// The newest that has begun at `time`, and when it began.
    pub(crate) fn at(&self, time: Time) -> Option<&(Time, T)> {
        self.0[..self.0.partition_point(|&(start, _)| start <= time)].last()
    }
}

impl<T> Default for Steps<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
