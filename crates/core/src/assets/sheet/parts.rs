//! What every format is read into, and the rules that they share for making a sheet of it.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use super::numbered;
use super::tag::{Tag, TagFrames};
use crate::anim::{Looping, PlayStyle};
use crate::error::Error;
use crate::limits;
use crate::picture::{Image, Named, Region, Sheet, Slice, SliceKeys};
use crate::time::Time;

#[derive(Default)]
pub(super) struct Parts {
    pub(super) frames: Vec<(String, Region, Time)>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<(String, SliceKeys)>,
    /// Texts that the artist put on frames, each with its frame's index.
    pub(super) notes: Vec<(usize, Arc<str>)>,
    /// How the clip of all frames plays.
    pub(super) style: Option<PlayStyle>,
}

/// A `repeat` of zero is without end.
pub(super) fn style(ping_pong: bool, backward: bool, repeat: u32) -> PlayStyle {
    let looping = match (ping_pong, repeat) {
        (true, _) => Looping::PingPongLoop,
        (false, 1) => Looping::Once,
        (false, _) => Looping::Loop,
    };
    PlayStyle { looping, backward, passes: NonZeroU32::new(repeat) }
}

impl Parts {
    pub(super) fn still(image: Image) -> Self {
        Self::unnamed([(image.into(), Sheet::DEFAULT_FRAME_TIME)])
    }

    pub(super) fn unnamed(frames: impl IntoIterator<Item = (Region, Time)>) -> Self {
        let frames = frames.into_iter().enumerate().map(|(index, (region, time))| (index.to_string(), region, time));
        Self { frames: frames.collect(), ..Self::default() }
    }

    pub(super) fn into_sheet(mut self, path: &Path) -> Result<Sheet, Error> {
        if self.tags.is_empty() {
            let names: Vec<&str> = self.frames.iter().map(|(name, ..)| name.as_str()).collect();
            self.tags = numbered::tags(&names);
        }
        self.check_tags(path)?;
        for (_, keys) in &mut self.slices {
            keys.sort_by_key(|&(frame, _)| frame);
        }
        self.apply_slice_pivot();
        let mut slices = Named::new();
        let names = distinct(self.slices.iter().map(|(name, _)| name.as_str()));
        for ((_, keys), name) in self.slices.into_iter().zip(names) {
            slices.insert(&name, keys);
        }
        let in_frames = |_| Error::bad_file(path, "the frames", "there are none");
        let mut sheet = Sheet::from_frames(self.frames, slices).map_err(in_frames)?;
        sheet.set_notes(self.notes).map_err(|cause| Error::bad_file(path, "the user data", cause))?;
        let names = distinct(self.tags.iter().map(|tag| tag.name.as_str()));
        for (tag, name) in self.tags.into_iter().zip(names) {
            let frames = match tag.frames {
                TagFrames::Span(first, last) => (first..=last).collect(),
                TagFrames::List(frames) => frames,
            };
            let added = sheet.add_clip(&name, frames.into_iter().map(|index| (index, None)), tag.style);
            added.map_err(|cause| Error::bad_file(path, format_args!("tag {name:?}"), cause))?;
        }
        if let Some(style) = self.style {
            sheet.set_whole_style(style);
        }
        Ok(sheet)
    }

    fn check_tags(&self, path: &Path) -> Result<(), Error> {
        let (count, mut total) = (self.frames.len(), 0);
        self.tags.iter().try_for_each(|tag| {
            let checked = match tag.frames {
                TagFrames::Span(first, last) if first > last || last >= count => {
                    Err(format!("it runs from frame {first} to frame {last}, in a file of {count} frames"))
                }
                TagFrames::Span(first, last) => limits::CLIP_FRAMES.add(&mut total, (last - first + 1) as u64),
                TagFrames::List(ref frames) => limits::CLIP_FRAMES.add(&mut total, frames.len() as u64),
            };
            checked.map_err(|cause| Error::bad_file(path, format_args!("tag {:?}", tag.name), cause))
        })
    }

    /// Aseprite keeps pivots only in slices. The frames take that of a slice named "pivot", or of the only slice
    /// that has one.
    fn apply_slice_pivot(&mut self) {
        let has_pivot = |keys: &SliceKeys| keys.iter().any(|(_, slice)| slice.is_some_and(|it| it.pivot.is_some()));
        let with_pivot: Vec<_> = self.slices.iter().filter(|(_, keys)| has_pivot(keys)).collect();
        let named = with_pivot.iter().find(|(name, _)| name.eq_ignore_ascii_case("pivot"));
        let Some((_, keys)) = named.or(with_pivot.first().filter(|_| with_pivot.len() == 1)) else { return };
        for (index, (_, region, _)) in self.frames.iter_mut().enumerate() {
            if let Some(Slice { bounds, pivot: Some(pivot), .. }) = Slice::at(keys, index) {
                *region = region.with_pivot((bounds.position + pivot) / region.size());
            }
        }
    }
}

/// Of several named "run", the last keeps the name. The others become "run (1)" and so on, to stay within reach.
fn distinct<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let last: HashMap<&str, usize> = names.clone().zip(0..).collect();
    let mut counts = HashMap::new();
    let rename = |(index, name): (usize, &'a str)| {
        let mut candidate = name.to_owned();
        while last.get(&*candidate).is_some_and(|&owner| owner != index) {
            candidate = format!("{name} ({})", counts.entry(name).and_modify(|count| *count += 1).or_insert(1_u64));
        }
        candidate
    };
    names.enumerate().map(rename).collect()
}
