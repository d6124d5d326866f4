//! The instances of what is drawn one by one. `shaders/quads.wgsl` reads these layouts.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::picture::Color;
use crate::shader::word::{BOX, INDEX, KIND_SHIFT, SPAN, SPRITE, TRIANGLE, UNTEXTURED};

/// What a quad has no room for, in a table beside the quads.
pub type Detail = [u32; 4];

/// One instance of what is drawn one by one.
///
/// | kind | `points` | its index names |
/// |---|---|---|
/// | sprite | its frame's top left corner, and the steps for one texel right and one down | a source |
/// | box | its centre and its unit axes | half its size, its corners' radius and its band's width |
/// | triangle | its corners | its three uvs and its source; then its three colours |
/// | span | in pixels, its corner and its size; then its cover | the matrix from pixels to uv; then that uv's origin |
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    pub(super) points: [Vec2; 3],
    /// For a triangle, the cover at each corner.
    pub(super) color: Color,
    /// A `Kind`, the bits of `effects`, and an index.
    pub(super) paint: u32,
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Kind {
    Sprite = SPRITE << KIND_SHIFT,
    Box = BOX << KIND_SHIFT,
    Triangle = TRIANGLE << KIND_SHIFT,
    /// A part of one row of pixels, in one colour.
    Span = SPAN << KIND_SHIFT,
}

impl Quad {
    /// A source as it is, with one unit to a texel.
    pub fn picture(source: u32) -> Self {
        Self { points: [Vec2::ZERO, Vec2::X, Vec2::Y], color: Color::WHITE, paint: Kind::Sprite as u32 | source }
    }

    /// The source that it shows, if any.
    #[inline]
    pub fn source(&self, details: &[Detail]) -> Option<u32> {
        match self.kind() {
            Kind::Sprite => Some(self.index()),
            Kind::Triangle => Some(details[self.index() as usize][3]).filter(|&source| source != UNTEXTURED),
            Kind::Box | Kind::Span => None,
        }
    }

    #[inline]
    pub(super) fn kind(&self) -> Kind {
        match self.paint >> KIND_SHIFT {
            SPRITE => Kind::Sprite,
            BOX => Kind::Box,
            TRIANGLE => Kind::Triangle,
            _ => Kind::Span,
        }
    }

    #[inline]
    pub(super) fn index(&self) -> u32 {
        self.paint & INDEX
    }
}
