//! The expanded timeline, as an animation.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use truetick_core::{Animation, Event, Handle, Time};

use super::channel::Kind;
use super::document::{Authored, Document};
use super::layer::Layer;
use super::pose::{Pose, Target};
use super::schedule::Schedule;
use crate::audio_file::AudioFile;

/// A `.keys` file of layers and keys, with every file that it refers to inserted. Cloning is cheap.
///
/// It is an [`Animation`] whose sample is a [`Pose`], so a [`Playback`](truetick_core::Playback) plays it and reports its
/// events. `docs/timelines.md` describes the format.
///
/// ```no_run
/// # mod truetick { pub mod prelude { pub use {truetick_core::prelude::*, truetick_timeline::*}; } }
/// use truetick::prelude::*;
///
/// let greeting: Timeline = Assets::new("assets").load("greeting.keys")?;
/// let mut playback = Playback::new(greeting).with_looping(Looping::Once);
/// playback.wait_at("HOLD_SAFE");
/// playback.advance(Tick::new(0, 60));
/// let head = playback.get().number("Body", "Head").unwrap_or(0.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Timeline(pub(super) Handle<Expanded>);

pub(super) struct Expanded {
    pub(super) top: Arc<Document>,
    pub(super) pack: Arc<str>,
    /// In frames; whole.
    pub(super) duration: f64,
    pub(super) layers: Vec<Layer>,
    /// Each comes before those inside it.
    pub(super) insertions: Vec<Insertion>,
    pub(super) id_digits: usize,
    pub(super) groups: Vec<Group>,
    pub(super) schedule: Schedule,
    pub(super) events: Vec<Event>,
    /// What each `play-audio` event's path means.
    pub(super) audio: HashMap<String, AudioFile>,
    /// Made at the first skip to a key.
    key_times: OnceLock<Vec<Time>>,
}

/// The layers of one target.
pub(super) struct Group {
    pub(super) name: Arc<str>,
    pub(super) kind: Kind,
    pub(super) layers: Vec<usize>,
}

pub(super) struct Insertion {
    pub(super) document: Arc<Document>,
    /// The `Reference` layer.
    pub(super) by: Arc<Authored>,
    pub(super) parent: Option<usize>,
    /// Where the referring file's layers start in the expanded list.
    pub(super) parent_first_layer: usize,
    pub(super) depth: usize,
    pub(super) frames: Range<f64>,
    pub(super) holds: bool,
}

impl Timeline {
    /// Its `animdb.name`, or else its file's stem.
    pub fn name(&self) -> &str {
        self.0.top.name.as_deref().or_else(|| self.0.top.path.file_stem()?.to_str()).unwrap_or_default()
    }

    /// Frames in a second.
    pub fn frame_rate(&self) -> f64 {
        self.0.top.rate
    }

    /// The file's `duration`. The last frame is one less, and holds until the length.
    pub fn frame_count(&self) -> usize {
        self.0.duration as usize
    }

    /// When frame `index` starts. Sampling there gives exactly that frame, at any frame rate. Past the last frame it
    /// is the length.
    pub fn frame_start(&self, index: usize) -> Time {
        self.0.time_of((index as f64).min(self.0.duration))
    }

    /// About how much memory its expansion takes, beside its files and textures.
    pub(crate) fn expansion_bytes(&self) -> u64 {
        let Expanded { layers, insertions, events, .. } = &*self.0;
        let event_bytes = |event: &Event| size_of::<Event>() + event.name().len() + event.payload().to_string().len();
        (size_of_val(&layers[..]) + size_of_val(&insertions[..]) + events.iter().map(event_bytes).sum::<usize>()) as u64
    }

    /// The file that a `play-audio` event of this timeline names. `None` for any other event.
    pub(crate) fn audio_file(&self, event: &Event) -> Option<&AudioFile> {
        self.0.audio.get(event.payload().get("file").filter(|_| event.name() == "play-audio")?.as_str()?)
    }
}

impl Expanded {
    pub(super) fn empty(top: Arc<Document>, pack: Arc<str>, duration: f64) -> Self {
        let (layers, insertions, groups, schedule, events, audio, key_times) = Default::default();
        Self { top, pack, duration, layers, insertions, id_digits: 0, groups, schedule, events, audio, key_times }
    }

    /// A whole frame rounds down, as a tick does. Anything else rounds up, so that a key shows at its own time.
    pub(super) fn time_of(&self, frame: f64) -> Time {
        let units = frame * Time::UNITS_PER_SEC as f64 / self.top.rate;
        Time::from_units(if frame.fract() == 0.0 { units.floor() } else { units.ceil() } as i64)
    }

    fn frame_at(&self, time: Time) -> f64 {
        let frame = time.as_units() as f64 * self.top.rate / Time::UNITS_PER_SEC as f64;
        let whole = frame.round();
        if self.time_of(whole) == time { whole } else { frame }.min(self.duration - 1.0).max(0.0)
    }

    /// Made on demand: stored, the ids of a deep chain would take memory by the square of its depth.
    pub(super) fn layer_id(&self, index: usize) -> String {
        let layer = &self.layers[index];
        let outward = std::iter::successors(layer.insertion, |&inner| self.insertions[inner].parent);
        let outward: Vec<&Insertion> = outward.map(|insertion| &self.insertions[insertion]).collect();
        let mut id: String = outward.iter().rev().flat_map(|insertion| [&insertion.by.id, "-"]).collect();
        id.push_str(&layer.authored.id);
        for insertion in outward {
            let digits = if insertion.parent.is_none() { self.id_digits } else { 3 };
            let _ = write!(id, ".{:0digits$}", index - insertion.parent_first_layer);
        }
        id
    }

    /// The keys that take effect inside the duration.
    fn key_times(&self) -> &[Time] {
        self.key_times.get_or_init(|| {
            let mut times = Vec::new();
            for layer in self.layers.iter().filter(|layer| layer.authored.visible) {
                let is_live = |frame: &f64| {
                    let is_held = *frame > layer.bounds.hold_after && !layer.authored.kind.fires();
                    layer.bounds.contains(*frame) && !is_held && (0.0..self.duration).contains(frame)
                };
                let frames = layer.authored.keys.iter().map(|key| layer.shift.apply(key.frame));
                times.extend(frames.filter(is_live).map(|frame| self.time_of(frame)));
            }
            times.sort_unstable();
            times.dedup();
            times.shrink_to_fit();
            times
        })
    }
}

impl Animation for Timeline {
    type Sample = Pose;

    fn length(&self) -> Time {
        self.0.time_of(self.0.duration)
    }

    fn sample(&self, time: Time) -> Pose {
        let timeline = &*self.0;
        let frame = timeline.frame_at(time);
        let counting = timeline.schedule.at(frame);
        let mut targets = Vec::with_capacity(counting.len().min(timeline.groups.len()));
        for entries in counting.chunk_by(|one, next| one.group == next.group) {
            let (group, first) =
                (&timeline.groups[entries[0].group as usize], &timeline.layers[entries[0].layer as usize]);
            let channels = Vec::with_capacity(first.authored.content.tracks.iter().map(|t| t.curves.len()).sum());
            let mut target = Target { name: group.name.clone(), kind: group.kind, channels, clip_secs: 0.0 };
            for entry in entries {
                timeline.layers[entry.layer as usize].sample_into(frame, timeline.top.rate, &mut target);
            }
            targets.push(target);
        }
        Pose::of(targets)
    }

    fn next_key(&self, time: Time) -> Option<Time> {
        let keys = self.0.key_times();
        keys.get(keys.partition_point(|&key| key <= time)).copied()
    }

    fn prev_key(&self, time: Time) -> Option<Time> {
        let keys = self.0.key_times();
        keys[..keys.partition_point(|&key| key < time)].last().copied()
    }

    fn events(&self) -> &[Event] {
        &self.0.events
    }

    #[inline]
    fn newer(&self) -> Option<Self> {
        self.0.newer().map(Self)
    }
}

/// Clones of one load are equal.
impl PartialEq for Timeline {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

impl fmt::Debug for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Expanded { top, duration, layers, .. } = &*self.0;
        write!(f, "Timeline({}, {duration} frames, {} layers)", top.path.display(), layers.len())
    }
}
