use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, uvec2};

use super::Image;
use crate::error::Error;

/// A part of an image, with its trim, rotation and pivot: one frame of a sheet.
///
/// Its size and coordinates are those of the untrimmed, upright frame, however it was packed.
#[derive(Clone, PartialEq)]
pub struct Region(Arc<(Layout, Image)>);

/// Where a frame's pixels are in an image, and where they belong in the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The top left corner of the stored pixels in the image.
    pub(crate) corner: UVec2,
    /// The size of the stored pixels when upright. It may be zero.
    pub(crate) trimmed: UVec2,
    pub(crate) packing: Packing,
    /// Where the stored pixels start in the untrimmed frame.
    pub(crate) offset: IVec2,
    /// The size of the untrimmed frame.
    pub(crate) size: UVec2,
    /// As fractions of `size`.
    pub(crate) pivot: Vec2,
}

/// Which way a packer turned a frame to store it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Packing {
    Upright,
    Clockwise,
    Anticlockwise,
}

impl Layout {
    /// An upright, untrimmed frame with its pivot in the centre.
    pub(crate) fn plain(corner: UVec2, size: UVec2) -> Self {
        Self { corner, trimmed: size, packing: Packing::Upright, offset: IVec2::ZERO, size, pivot: Vec2::splat(0.5) }
    }

    /// The size that the pixels take up in the image.
    pub(crate) fn stored(&self) -> UVec2 {
        if self.packing == Packing::Upright { self.trimmed } else { uvec2(self.trimmed.y, self.trimmed.x) }
    }

    /// The point of the image under the top left corner of the upright pixels, and the steps in the image for one
    /// upright pixel to the right and one down.
    pub(crate) fn axes(&self) -> (IVec2, IVec2, IVec2) {
        let (corner, stored) = (self.corner.as_ivec2(), self.stored().as_ivec2());
        match self.packing {
            Packing::Upright => (corner, IVec2::X, IVec2::Y),
            Packing::Clockwise => (corner + stored * IVec2::X, IVec2::Y, IVec2::NEG_X),
            Packing::Anticlockwise => (corner + stored * IVec2::Y, IVec2::NEG_Y, IVec2::X),
        }
    }
}

impl Region {
    /// A rectangle of `image`, in pixels. It must not be empty, and must lie inside the image.
    pub fn new(image: &Image, x: u32, y: u32, width: u32, height: u32) -> Result<Self, Error> {
        Self::from_layout(image, Layout::plain(uvec2(x, y), uvec2(width, height)))
    }

    pub(crate) fn from_layout(image: &Image, layout: Layout) -> Result<Self, Error> {
        let (corner, stored) = (layout.corner, layout.stored());
        let far = corner.saturating_add(stored);
        if layout.size.min_element() == 0 {
            return Err(Error::invalid(format!("a frame of {}×{} has no pixels", layout.size.x, layout.size.y)));
        }
        if far.x > image.width() || far.y > image.height() {
            return Err(Error::invalid(format!(
                "{}×{} pixels at ({}, {}) reach outside the image, which is {}×{}",
                stored.x,
                stored.y,
                corner.x,
                corner.y,
                image.width(),
                image.height()
            )));
        }
        Ok(Self(Arc::new((layout, image.clone()))))
    }

    /// In pixels, untrimmed.
    pub fn width(&self) -> u32 {
        self.layout().size.x
    }

    /// In pixels, untrimmed.
    pub fn height(&self) -> u32 {
        self.layout().size.y
    }

    /// Width and height, untrimmed.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.layout().size.as_vec2()
    }

    /// The point that a sprite is placed by and turns about, as fractions of the size: (0.5, 0.5) is the centre.
    #[inline]
    pub fn pivot(&self) -> Vec2 {
        self.layout().pivot
    }

    /// The same pixels with another pivot.
    #[must_use]
    pub fn with_pivot(&self, pivot: Vec2) -> Self {
        Self(Arc::new((Layout { pivot, ..*self.layout() }, self.image().clone())))
    }

    /// The whole image that it is a part of.
    pub fn image(&self) -> &Image {
        &self.0.1
    }

    /// Red, green, blue and alpha at a point of the untrimmed, upright frame. Where nothing is stored, all are zero.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let layout = self.layout();
        let at = uvec2(x, y).min(layout.size).as_ivec2().saturating_sub(layout.offset);
        let is_stored = at.min_element() >= 0 && at.as_uvec2().cmplt(layout.trimmed).all();
        if !is_stored || x >= self.width() || y >= self.height() {
            return [0; 4];
        }
        let (origin, right, down) = layout.axes();
        let texel = origin + right * at.x + down * at.y + (right + down).min(IVec2::ZERO);
        self.image().pixel(texel.x as u32, texel.y as u32)
    }

    /// The frame as an image of its own: untrimmed and upright.
    pub fn to_image(&self) -> Result<Image, Error> {
        let rows = (0..self.height()).flat_map(|y| (0..self.width()).flat_map(move |x| self.pixel(x, y)));
        Image::from_rgba(self.width(), self.height(), rows.collect())
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.0.0
    }

    /// The same for all clones, and unique among the regions that are alive.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl From<&Image> for Region {
    fn from(image: &Image) -> Self {
        Self(Arc::new((Layout::plain(UVec2::ZERO, uvec2(image.width(), image.height())), image.clone())))
    }
}

impl From<Image> for Region {
    fn from(image: Image) -> Self {
        Self::from(&image)
    }
}

impl From<&Region> for Region {
    #[inline]
    fn from(region: &Region) -> Self {
        region.clone()
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region({}×{} at {} of {:?})", self.width(), self.height(), self.layout().corner, self.image())
    }
}
