//! A `Clip` in a save: its sheet, its name and its edits, or else its frames.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Clip, Edit};
use crate::anim::{Animation, Event, PlayStyle};
use crate::error::Error;
use crate::picture::{Region, Sheet};
use crate::saved::{AssetPath, is_default, serde_as_saved};
use crate::time::Time;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    #[serde(skip_serializing_if = "is_default")]
    file: Option<AssetPath>,
    /// The clip of all the file's frames has none.
    #[serde(skip_serializing_if = "is_default")]
    name: Option<Arc<str>>,
    #[serde(skip_serializing_if = "is_default")]
    edits: Vec<Edit>,
    /// The rest is for a clip that no file has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    frames: Vec<(Region, Time)>,
    #[serde(skip_serializing_if = "is_default")]
    events: Vec<Event>,
    #[serde(skip_serializing_if = "is_default")]
    style: Option<PlayStyle>,
}

impl Clip {
    fn to_saved(&self) -> Saved {
        if let Some((sheet, name)) = &self.0.origin.tag {
            let edits = self.0.origin.edits.clone();
            return Saved { file: Some(sheet.path.clone()), name: name.clone(), edits, ..Saved::default() };
        }
        let times = self.0.starts.windows(2).map(|ends| ends[1] - ends[0]);
        let frames = self.frames().iter().cloned().zip(times).collect();
        Saved { frames, events: self.0.events.clone(), style: self.0.style, ..Saved::default() }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        if let Some(file) = saved.file {
            let sheet: Sheet = file.load()?;
            let clip = saved.name.map_or_else(|| Ok(sheet.whole_clip()), |name| sheet.clip(&name))?;
            return Ok(saved.edits.into_iter().fold(clip, Self::edited));
        }
        let mut clip = Self::timed(saved.frames)?;
        let length = clip.length();
        let frames = clip.frames_mut();
        frames.style = saved.style;
        frames.events = saved.events.into_iter().map(|event| event.within(length)).collect();
        frames.events.sort_by_key(Event::time);
        Ok(clip)
    }

    /// The same frames, to be saved without what the game has said of events and styles.
    pub(crate) fn frames_only(&self) -> Self {
        let mut clip = self.clone();
        let frames = clip.frames_mut();
        frames.origin.edits.retain(|edit| matches!(edit, Edit::Pivot(_) | Edit::Filter(_) | Edit::Snapped(_)));
        frames.events.clear();
        frames.style = None;
        clip
    }
}

serde_as_saved!(Clip);
