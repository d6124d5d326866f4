//! Sprites that stay on the GPU, as the renderer sees them: arrays, with versions that tell what has changed.
//!
//! `shaders/retained.wgsl` reads these layouts.

pub(crate) mod versions;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

pub(crate) use self::versions::{CHUNK, Versions};
pub(super) use self::versions::{chunks, new_version};
use super::PictureSource;
use crate::picture::Color;
use crate::shader::word::{HAS_SIZE, HIDDEN, INDEX, LISTED, MOMENT_SHIFT, MOMENTS};

/// Whatever keeps such sprites. A frame's draw list shares it until the frame is drawn.
pub trait Retained: Send + Sync {
    /// Its arrays.
    fn instances(&self) -> SpriteArrays<'_>;
}

/// The arrays of a batch, with an entry for each sprite.
pub struct SpriteArrays<'a> {
    /// The same from frame to frame, and for clones. The GPU's copy is kept under it.
    pub identity: u64,
    /// How many are no gap.
    pub alive: usize,
    /// Where each sprite's pivot is.
    pub positions: Interpolated<'a, Vec2>,
    /// Each sprite's scale, rotation and tint.
    pub looks: Interpolated<'a, InterpolatedAttributes>,
    /// `now` is the source that shows after the tick. `before` is the source that shows before it, with the moment of
    /// the switch; or, for several switches, a place in `switches`.
    pub frames: Interpolated<'a, u32>,
    /// Each sprite's size, pivot and flags.
    pub forms: &'a [StaticAttributes],
    /// The versions of those.
    pub form_versions: &'a Versions,
    /// The pictures that `frames` name.
    pub sources: VersionedTable<'a, PictureSource>,
    /// Lists of `before` words, each of which ends with one that shows until the last moment.
    pub switches: VersionedTable<'a, u32>,
}

/// One property of every sprite, before and after its last tick.
pub struct Interpolated<'a, T> {
    /// The values before the tick.
    pub before: &'a [T],
    /// The values after it.
    pub now: &'a [T],
    /// The versions of `now`.
    pub versions: &'a Versions,
    /// The version whose `now` is this `before`, if there is one.
    pub carried: Option<u64>,
    /// For each chunk, whether it is an exception to that.
    pub jumped: &'a [bool],
}

impl<T> Interpolated<'_, T> {
    /// The parts of `sprites`, which start a chunk, that have [`jumped`](Self::jumped).
    pub fn jumped_parts(&self, sprites: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut end = sprites.start;
        let parts = self.jumped[sprites.start / CHUNK..sprites.end.div_ceil(CHUNK)].chunk_by(PartialEq::eq);
        parts.filter_map(move |chunks| {
            let start = end;
            end = (start + chunks.len() * CHUNK).min(sprites.end);
            chunks[0].then_some(start..end)
        })
    }
}

/// A table with one version for all of it.
pub struct VersionedTable<'a, T> {
    /// Its rows.
    pub entries: &'a [T],
    /// It changes when they do.
    pub version: u64,
}

/// What interpolates, beside the position.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct InterpolatedAttributes {
    /// It multiplies the sprite's size.
    pub scale: Vec2,
    /// In radians, clockwise.
    pub rotation: f32,
    /// It multiplies the sprite's colours.
    pub tint: Color,
}

impl InterpolatedAttributes {
    /// To compare, so that a NaN equals itself.
    #[inline]
    pub(super) fn bits(self) -> [u32; 4] {
        bytemuck::cast(self)
    }
}

/// What does not interpolate.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct StaticAttributes {
    /// With `HAS_SIZE` the size to stretch each frame to, and otherwise ones. Negative along a flipped axis.
    pub(super) size: Vec2,
    pub(super) pivot: Vec2,
    /// `HAS_SIZE`, `HAS_PIVOT` and `effects`.
    pub(super) flags: u32,
}

impl StaticAttributes {
    /// The size that it stretches each frame to, if it does.
    pub fn stretched_size(&self) -> Option<Vec2> {
        (self.flags & HAS_SIZE != 0).then(|| self.size.abs())
    }
}

/// The moment of a tick at which frames are chosen.
pub fn moment_at(fraction: f32) -> u32 {
    (fraction * MOMENTS as f32) as u32
}

impl SpriteArrays<'_> {
    /// The length of the arrays, gaps included.
    pub fn slots(&self) -> usize {
        self.forms.len()
    }

    /// The source that a sprite shows at `moment`, as the vertex shader finds it. A gap has none.
    #[inline]
    pub fn shown_source(&self, sprite: usize, moment: u32) -> Option<u32> {
        let mut before = self.frames.before[sprite];
        if before & LISTED != 0 {
            let mut listed = self.switches.entries.get((before & INDEX) as usize..)?.iter();
            before = *listed.find(|&switch| switch >> MOMENT_SHIFT >= moment.min(MOMENTS - 1))?;
        }
        let shown = if moment <= before >> MOMENT_SHIFT { before } else { self.frames.now[sprite] };
        Some(shown & INDEX).filter(|&source| source != HIDDEN)
    }
}
