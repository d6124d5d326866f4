//! The texts that an artist has put on frames. Each is an event of every clip that shows its frame.

use std::sync::Arc;

use crate::anim::Event;
use crate::error::Error;
use crate::limits;
use crate::picture::Clip;

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// Each text with its frame's index, in order of frames.
    texts: Arc<[(usize, Arc<str>)]>,
    /// What the events of the sheet's clips take so far.
    event_bytes: u64,
}

impl Notes {
    pub(super) fn new(mut texts: Vec<(usize, Arc<str>)>) -> Self {
        texts.sort_by_key(|&(frame, _)| frame);
        Self { texts: texts.into(), event_bytes: 0 }
    }

    /// Gives `clip`, which shows those `frames` of the sheet, their events.
    pub(super) fn add_to(&mut self, clip: &mut Clip, frames: impl IntoIterator<Item = usize>) -> Result<(), Error> {
        for (index, frame) in frames.into_iter().enumerate() {
            let from_frame = &self.texts[self.texts.partition_point(|&(noted, _)| noted < frame)..];
            for (_, text) in from_frame.iter().take_while(|&&(noted, _)| noted == frame) {
                // There is one event for each direction.
                let bytes = 2 * (size_of::<Event>() + text.len()) as u64;
                limits::SHEET_EVENT_BYTES.add(&mut self.event_bytes, bytes).map_err(Error::invalid)?;
                clip.add_file_event(index, text);
            }
        }
        Ok(())
    }
}
