//! An image as a renderer reads it.

use super::{Edit, Image, LivenessToken};
use crate::picture::Area;

/// What a renderer needs of an [`Image`], to keep a copy of it up to date.
pub trait ImageUpload {
    /// All of it.
    fn area(&self) -> Area;

    /// One row of pixels. Unlike [`Image::rgba`], it never has to join the rows of an image that was edited.
    fn row(&self, y: u32) -> &[[u8; 4]];

    /// Whether its pixels are drawn by the GPU.
    fn is_target(&self) -> bool;

    /// Whether it is a target that asks for a high range.
    fn is_hdr(&self) -> bool;

    /// Names its pixels: unique in the process, and the same for all clones.
    fn revision(&self) -> u64;

    /// Its latest edits, newest first.
    fn edits(&self) -> impl Iterator<Item = Edit>;

    /// Tells for how long a copy is needed.
    fn liveness(&self) -> LivenessToken;
}

impl ImageUpload for Image {
    #[inline]
    fn area(&self) -> Area {
        Area::whole(self.0.layout.size)
    }

    #[inline]
    fn row(&self, y: u32) -> &[[u8; 4]] {
        self.0.pixels.rows.row(y).as_chunks().0
    }

    #[inline]
    fn is_target(&self) -> bool {
        self.0.pixels.is_target
    }

    fn is_hdr(&self) -> bool {
        self.is_target() && self.0.pixels.is_hdr
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.0.pixels.revision
    }

    fn edits(&self) -> impl Iterator<Item = Edit> {
        self.0.pixels.edits()
    }

    fn liveness(&self) -> LivenessToken {
        self.0.pixels.liveness()
    }
}
