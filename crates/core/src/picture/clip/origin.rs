//! What a clip was made from, so that it can be made again after a reload.

use std::sync::Arc;

use super::edits::Edit;
use super::{Clip, Frames, Ids, hash};
use crate::picture::{Region, SheetFile};
use crate::version::{Successor, Versioned};

#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// Its file, and its name there. The clip of all frames has none.
    pub(super) tag: Option<(SheetFile, Option<Arc<str>>)>,
    /// What the game has done to it since.
    pub(super) edits: Vec<Edit>,
    successor: Successor<Clip>,
}

impl Clip {
    /// The same clip of other `regions`, which follows the clip of that name from now on.
    pub(in crate::picture) fn as_clip_of(&self, sheet: &SheetFile, name: Option<&str>, regions: Vec<Region>) -> Self {
        let origin = Origin { tag: Some((sheet.clone(), name.map(Arc::from))), ..Origin::default() };
        let id = hash((self.0.id, name, Ids(&regions)));
        Self(Arc::new(Frames { id, regions, origin, ..Frames::clone(&self.0) }))
    }

    /// What is changed is another clip, with successors of its own.
    pub(super) fn frames_mut(&mut self) -> &mut Frames {
        let frames = Arc::make_mut(&mut self.0);
        frames.origin.successor = Successor::default();
        frames
    }
}

impl Versioned for Clip {
    fn successor(&self) -> &Successor<Self> {
        &self.0.origin.successor
    }

    fn remake(&self) -> Option<Self> {
        let Origin { tag, edits, .. } = &self.0.origin;
        let Some((sheet, name)) = tag else {
            self.frames().iter().find_map(Region::newer)?;
            let mut clip = self.clone();
            let frames = clip.frames_mut();
            for region in &mut frames.regions {
                *region = region.newer().unwrap_or_else(|| region.clone());
            }
            frames.id = hash((frames.id, Ids(&frames.regions)));
            return Some(clip);
        };
        let (sheet, name) = (sheet.successor.get()?, name.as_deref());
        let mut clip = name.map_or_else(|| Some(sheet.whole_clip()), |name| sheet.clip(name).ok())?;
        clip.frames_mut();
        Some(edits.iter().cloned().fold(clip, Clip::edited))
    }
}
