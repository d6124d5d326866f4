use std::time::Duration;

use super::merge::Merger;
use super::pictures::Pictures;
use super::stamp::Stamp;
use crate::Letter;
use crate::layout::LayoutCache;

/// Of the layouts that the last frame did not draw.
const SPARE_LAYOUT_BYTES: usize = 256 << 10;
const MOST_LAYOUT_BYTES: usize = 128 << 20;

/// What drawing text keeps from frame to frame.
pub(super) struct GlyphCache {
    pub(super) layouts: LayoutCache,
    pub(super) pictures: Pictures,
    pub(super) merger: Merger,
    /// The time of the last frame that drew text.
    real_time: Duration,
    /// Of the text that is being drawn. They are kept so that a steady frame allocates nothing.
    pub(super) stamps: Vec<Stamp>,
    pub(super) letters: Vec<Letter>,
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self {
            layouts: LayoutCache::new(SPARE_LAYOUT_BYTES, MOST_LAYOUT_BYTES),
            pictures: Pictures::new(),
            merger: Merger::new(),
            real_time: Duration::ZERO,
            stamps: Vec::new(),
            letters: Vec::new(),
        }
    }
}

impl GlyphCache {
    /// Lets go of what is no longer drawn, if `real_time` is that of a new frame.
    pub(super) fn keep_up(&mut self, real_time: Duration) {
        if std::mem::replace(&mut self.real_time, real_time) != real_time {
            self.layouts.end_frame();
            self.pictures.end_frame();
            self.merger.end_frame();
        }
    }
}
