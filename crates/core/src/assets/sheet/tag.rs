//! A named run of frames, which becomes a clip.

use crate::anim::PlayStyle;

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) frames: TagFrames,
    pub(super) style: Option<PlayStyle>,
}

pub(super) enum TagFrames {
    /// The first and the last.
    Span(usize, usize),
    List(Vec<usize>),
}
