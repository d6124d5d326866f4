//! The picture behind a `Texture` value.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use truetick_core::{Animation, Playback, Region, Sheet, Tick};

pub(super) struct Texture {
    /// As the pose reports it.
    pub(super) path: String,
    /// `None` for an empty path.
    pub(super) art: Option<Arc<Art>>,
}

/// One for each file, however many keys name it.
pub(super) struct Art {
    /// The file, for messages.
    label: String,
    pub(super) sheet: Result<Sheet, String>,
    /// The clips that were reported as missing, and "" for the file itself.
    reported: Mutex<HashSet<String>>,
}

impl Art {
    pub(super) fn new(label: String, sheet: Result<Sheet, String>) -> Self {
        Self { label, sheet, reported: Mutex::default() }
    }

    /// The frame that shows `secs` into `clip`, or the first frame. What is missing is reported once.
    pub(super) fn region(&self, clip: Option<&str>, secs: f64) -> Option<Region> {
        let sheet = self.sheet.as_ref().inspect_err(|cause| self.report("", cause)).ok()?;
        let Some(name) = clip else { return sheet.frames().first().cloned() };
        let clip = sheet.clip(name).inspect_err(|cause| self.report(name, cause)).ok()?;
        let mut playback = Playback::new(clip);
        playback.advance(Tick::new(0, 1).scaled(secs));
        Some(playback.animation().sample(playback.time()))
    }

    fn report(&self, subject: &str, cause: &dyn fmt::Display) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        if !reported.contains(subject) {
            reported.insert(subject.to_owned());
            log::warn!("drawing a placeholder for {}: {cause}", self.label);
        }
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}
