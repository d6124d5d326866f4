//! Views of what a timeline is made of, for tools.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use truetick_core::Json;

use super::expanded::{Expanded, Insertion, Timeline};
use super::layer::Layer;

/// One layer of an expanded [`Timeline`]. Its times count the top file's frames.
#[derive(Clone, Copy)]
pub struct TimelineLayer<'a> {
    timeline: &'a Expanded,
    index: usize,
}

/// One place where a [`Timeline`] inserts another file.
#[derive(Clone, Copy)]
pub struct TimelineInsertion<'a>(&'a Insertion);

impl Timeline {
    /// Its layers in order, with inserted ones in the place of each `Reference` layer.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = TimelineLayer<'_>> {
        (0..self.0.layers.len()).map(|index| TimelineLayer { timeline: &self.0, index })
    }

    /// The tree of references: each insertion, followed by those inside it.
    pub fn insertions(&self) -> impl ExactSizeIterator<Item = TimelineInsertion<'_>> {
        self.0.insertions.iter().map(TimelineInsertion)
    }
}

impl<'a> TimelineLayer<'a> {
    /// Unique in the timeline. An inserted layer's is `referring-own.007`, once for each level.
    pub fn id(&self) -> String {
        self.timeline.layer_id(self.index)
    }

    /// Its `name`, which may be empty.
    pub fn name(&self) -> &'a str {
        self.layer().authored.fields.get("name").and_then(Json::as_str).unwrap_or_default()
    }

    /// Its `type`, such as "Sprite".
    pub fn type_name(&self) -> &'a str {
        &self.layer().authored.type_name
    }

    /// Whether it came from a reference.
    pub fn is_inserted(&self) -> bool {
        self.layer().insertion.is_some() || self.layer().authored.inserted
    }

    /// Its `visible`. A hidden layer never counts.
    pub fn is_visible(&self) -> bool {
        self.layer().authored.visible
    }

    /// How many keys it has.
    pub fn key_count(&self) -> usize {
        self.layer().authored.keys.len()
    }

    /// From `validFrom` up to `validUpto`: when it counts. An end that is not set is infinite.
    pub fn valid_frames(&self) -> Range<f64> {
        self.layer().bounds.from..self.layer().bounds.upto
    }

    /// `validHoldAfter`: the frame at which its values stop changing, or infinity.
    pub fn hold_after(&self) -> f64 {
        self.layer().bounds.hold_after
    }

    fn layer(&self) -> &'a Layer {
        &self.timeline.layers[self.index]
    }
}

impl<'a> TimelineInsertion<'a> {
    /// The inserted file.
    pub fn path(&self) -> &'a Path {
        &self.0.document.path
    }

    /// How many insertions it lies inside: 0 for a reference in the top file.
    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// The top file's frames over which it plays.
    pub fn frames(&self) -> Range<f64> {
        self.0.frames.clone()
    }

    /// Its `HoldFinalPose`.
    pub fn holds_final_pose(&self) -> bool {
        self.0.holds
    }
}

impl fmt::Debug for TimelineLayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TimelineLayer({}, {})", self.id(), self.type_name())
    }
}

impl fmt::Debug for TimelineInsertion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TimelineInsertion({}, {:?})", self.path().display(), self.frames())
    }
}
