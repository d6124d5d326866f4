//! What a game can do to all the clips of a sheet at once.

use std::sync::Arc;

use glam::Vec2;

use super::{Change, Sheet};
use crate::picture::Filter;
use crate::picture::clip::Edit;

impl Sheet {
    /// The same sheet with that [pivot](crate::Region::pivot) on every frame, in its clips too: (0.5, 1) is the feet.
    #[must_use]
    pub fn with_pivot(self, pivot: Vec2) -> Self {
        self.edited(&Edit::Pivot(pivot), Change::Pivot(pivot))
    }

    /// The same sheet with every frame drawn with `filter`, in its clips too.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        self.edited(&Edit::Filter(filter), Change::Filter(filter))
    }

    /// The same sheet with every frame of its clips [snapped](crate::Clip::snapped) to whole ticks at that rate.
    #[must_use]
    pub fn snapped(self, tick_rate: u32) -> Self {
        self.edited(&Edit::Snapped(tick_rate), Change::Snapped(tick_rate))
    }

    fn edited(mut self, edit: &Edit, change: Change) -> Self {
        let contents = Arc::make_mut(&mut self.0);
        contents.recipe.add(change);
        let clips = contents.clips.entries.iter_mut().map(|(_, (_, clip))| clip);
        for clip in clips.chain([&mut contents.whole]) {
            *clip = clip.clone().edited(edit.clone());
        }
        self
    }
}
