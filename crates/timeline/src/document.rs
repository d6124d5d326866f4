//! One `.keys` file as it was written, with its references not yet followed.

use std::path::PathBuf;
use std::sync::Arc;

use truetick_core::{Easing, Json};

use super::channel::{Channel, Kind};
use super::value::Value;

pub(super) type Fields = serde_json::Map<String, Json>;

pub(super) const MAX_FRAMES: f64 = crate::limits::TIMELINE_FRAMES.most as f64;

pub(crate) struct Document {
    pub(crate) path: PathBuf,
    /// `animdb.name`.
    pub(crate) name: Option<String>,
    /// The pack that its paths start in, wherever the file lies.
    pub(crate) pack: Option<String>,
    pub(super) rate: f64,
    pub(super) duration: Option<f64>,
    /// Everything but the layers.
    pub(super) fields: Fields,
    pub(super) layers: Vec<Arc<Authored>>,
}

/// A layer as it was written. Every insertion of it shares this.
pub(super) struct Authored {
    /// Unique in its file.
    pub(super) id: String,
    /// How a message names it.
    pub(super) place: String,
    pub(super) type_name: Arc<str>,
    pub(super) kind: Kind,
    pub(super) target: Option<Arc<str>>,
    pub(super) visible: bool,
    pub(super) inserted: bool,
    pub(super) bounds: Bounds,
    /// Everything but the id, the bounds and the keys.
    pub(super) fields: Fields,
    /// In order of time, and then of the file.
    pub(super) keys: Vec<Key>,
    pub(super) content: Content,
}

/// What the keys mean. It is empty if the layer is not visible.
#[derive(Default)]
pub(super) struct Content {
    pub(super) tracks: Vec<Track>,
    /// The frames at which `Clip` changes.
    pub(super) clip_starts: Vec<f64>,
    pub(super) cues: Vec<Cue>,
    pub(super) references: Vec<Reference>,
}

pub(super) struct Key {
    pub(super) frame: f64,
    /// Its place in the file's list, from 1.
    pub(super) number: usize,
    pub(super) value: Fields,
    /// Everything but the time and the value.
    pub(super) fields: Fields,
}

/// Channels that are set by the same keys, and so share a search and an easing.
pub(super) struct Track {
    pub(super) frames: Vec<f64>,
    pub(super) easings: Vec<Easing>,
    pub(super) curves: Vec<(Channel, Vec<Value>)>,
}

/// An event that is not yet placed in time.
pub(super) struct Cue {
    pub(super) frame: f64,
    pub(super) name: String,
    pub(super) payload: Json,
}

pub(super) struct Reference {
    pub(super) frame: f64,
    /// The frame of the layer's next reference, or infinity.
    pub(super) next: f64,
    pub(super) link: Link,
    pub(super) holds: bool,
    /// How a message names its key.
    pub(super) place: String,
}

/// How a reference names its file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    Name(String),
    File(String),
}

/// `validFrom`, `validUpto` and `validHoldAfter`; infinite where there is none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) from: f64,
    pub(super) upto: f64,
    pub(super) hold_after: f64,
}

impl Bounds {
    pub(super) const OPEN: Self = Self { from: f64::NEG_INFINITY, upto: f64::INFINITY, hold_after: f64::INFINITY };

    #[inline]
    pub(super) fn contains(self, frame: f64) -> bool {
        self.from <= frame && frame < self.upto
    }

    pub(super) fn tighter(self, other: Self) -> Self {
        Self {
            from: self.from.max(other.from),
            upto: self.upto.min(other.upto),
            hold_after: self.hold_after.min(other.hold_after),
        }
    }
}

impl Authored {
    pub(super) fn counts(&self) -> bool {
        self.visible && !self.keys.is_empty()
    }

    pub(super) fn curves(&self) -> impl Iterator<Item = &(Channel, Vec<Value>)> {
        self.content.tracks.iter().flat_map(|track| &track.curves)
    }
}

impl Key {
    pub(super) fn place(&self, layer: &str) -> String {
        format!("{layer}, key {} (frame {})", self.number, self.frame)
    }
}

/// The two parts of `pack://path`.
pub(crate) fn split_pack(path: &str) -> Option<(&str, &str)> {
    path.split_once("://")
}
