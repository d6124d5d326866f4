use glam::{IVec2, UVec2, Vec2, uvec2};

use super::Area;

/// Where a frame's pixels are in an image, and where they belong in the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The top left corner of the stored pixels in the image.
    pub corner: UVec2,
    /// The size of the stored pixels when upright. It may be zero.
    pub trimmed: UVec2,
    /// How the stored pixels are turned.
    pub packing: Packing,
    /// Where the stored pixels start in the untrimmed frame.
    pub offset: IVec2,
    /// The size of the untrimmed frame.
    pub size: UVec2,
    /// As fractions of `size`.
    pub pivot: Vec2,
}

/// How a packer turned a frame to store it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    /// Not at all.
    Upright,
    /// By a quarter turn to the right.
    Clockwise,
    /// By half a turn.
    UpsideDown,
    /// By a quarter turn to the left.
    Anticlockwise,
}

impl Layout {
    /// An upright, untrimmed frame with its pivot in the centre.
    pub fn plain(corner: UVec2, size: UVec2) -> Self {
        Self { corner, trimmed: size, packing: Packing::Upright, offset: IVec2::ZERO, size, pivot: Vec2::splat(0.5) }
    }

    /// The part of the frame that starts at `start` and has that `size`.
    pub(crate) fn cropped(&self, start: UVec2, size: UVec2) -> Self {
        let signed = |size: UVec2| size.min(UVec2::splat(i32::MAX as u32)).as_ivec2();
        let (start, stored_end) = (signed(start), self.offset.saturating_add(signed(self.trimmed)));
        let low = start.max(self.offset);
        let high = start.saturating_add(signed(size)).min(stored_end).min(signed(self.size));
        if high.cmple(low).any() {
            return Self { trimmed: UVec2::ZERO, ..Self::plain(self.corner, size) };
        }
        let (origin, right, down) = self.axes();
        let [a, b] = [low, high].map(|at| origin + right * (at.x - self.offset.x) + down * (at.y - self.offset.y));
        let trimmed = (high - low).as_uvec2();
        Self { trimmed, packing: self.packing, offset: low - start, ..Self::plain(a.min(b).as_uvec2(), size) }
    }

    /// The size that the pixels take up in the image.
    pub fn stored(&self) -> UVec2 {
        match self.packing {
            Packing::Upright | Packing::UpsideDown => self.trimmed,
            Packing::Clockwise | Packing::Anticlockwise => uvec2(self.trimmed.y, self.trimmed.x),
        }
    }

    /// Where the stored pixels are in the image.
    pub fn area(&self) -> Area {
        Area { corner: self.corner, size: self.stored() }
    }

    /// The point of the image under the top left corner of the upright pixels, and the steps in the image for one
    /// upright pixel to the right and one down.
    pub fn axes(&self) -> (IVec2, IVec2, IVec2) {
        let (corner, stored) = (self.corner.as_ivec2(), self.stored().as_ivec2());
        match self.packing {
            Packing::Upright => (corner, IVec2::X, IVec2::Y),
            Packing::Clockwise => (corner + stored * IVec2::X, IVec2::Y, IVec2::NEG_X),
            Packing::UpsideDown => (corner + stored, IVec2::NEG_X, IVec2::NEG_Y),
            Packing::Anticlockwise => (corner + stored * IVec2::Y, IVec2::NEG_Y, IVec2::X),
        }
    }
}
