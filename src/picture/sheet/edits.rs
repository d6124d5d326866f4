//! What a game can do to all the clips of a sheet at once.

use std::sync::Arc;

use glam::Vec2;

use super::Sheet;
use crate::anim::Event;
use crate::error::Error;
use crate::limits;
use crate::picture::clip::Edit;

impl Sheet {
    /// The same sheet with that [pivot](crate::Region::pivot) on every frame, in its clips too: (0.5, 1) is the feet.
    #[must_use]
    pub fn with_pivot(mut self, pivot: Vec2) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        let clips = contents.clips.entries.iter_mut().map(|(_, (_, clip))| clip);
        for clip in clips.chain([&mut contents.whole]) {
            *clip = clip.clone().edited(Edit::Pivot(pivot));
        }
        self
    }

    /// The same sheet with the events that the artist wrote: the text in the user data of an Aseprite cel names an
    /// event that fires [when its frame appears](crate::Clip::with_shown_event). Call it once, after any `with_clip`.
    pub fn with_file_events(mut self) -> Result<Self, Error> {
        let mut bytes = 0;
        let for_whole = self.file_events(None, &mut bytes)?;
        let for_clips = self.clip_names().map(|name| self.file_events(Some(name), &mut bytes));
        let for_clips = for_clips.collect::<Result<Vec<_>, _>>()?;
        let contents = Arc::make_mut(&mut self.0);
        let clips = contents.clips.entries.iter_mut().map(|(_, (_, clip))| clip);
        for (clip, events) in clips.zip(for_clips).chain([(&mut contents.whole, for_whole)]) {
            *clip = clip.clone().edited(Edit::FileEvents(events));
        }
        Ok(self)
    }

    /// `notes` are the texts on frames, each with its frame's index.
    pub(crate) fn set_notes(&mut self, mut notes: Vec<(usize, Arc<str>)>) {
        notes.sort_by_key(|&(frame, _)| frame);
        Arc::make_mut(&mut self.0).notes = notes.into();
    }

    /// The notes on the frames of a clip, or of the whole, by their index there. `bytes` counts those so far.
    pub(in crate::picture) fn file_events(
        &self,
        clip: Option<&str>,
        bytes: &mut u64,
    ) -> Result<Vec<(usize, Arc<str>)>, Error> {
        let frames = match clip {
            Some(name) => self.clip_frames(name)?.to_vec(),
            None => (0..self.frames().len()).collect(),
        };
        let (notes, mut events) = (&self.0.notes, Vec::new());
        for (index, frame) in frames.into_iter().enumerate() {
            let from_frame = &notes[notes.partition_point(|&(noted, _)| noted < frame)..];
            for (_, text) in from_frame.iter().take_while(|&&(noted, _)| noted == frame) {
                limits::SHEET_EVENT_BYTES
                    .add(bytes, 2 * (size_of::<Event>() + text.len()) as u64)
                    .map_err(Error::invalid)?;
                events.push((index, Arc::clone(text)));
            }
        }
        Ok(events)
    }
}
