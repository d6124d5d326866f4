mod recipe;
mod saved;
mod spares;

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, uvec2};

use self::recipe::Recipe;
pub(crate) use self::spares::Slot;
use super::{Image, Layout, id};
use crate::error::Error;
use crate::limits;

/// A part of an image, with its trim, rotation and pivot: one frame of a sheet.
///
/// Its size and coordinates are those of the untrimmed, upright frame, however it was packed.
///
/// ```
/// # use truetick_core::*;
/// # let icons = Image::from_rgba(64, 16, vec![255; 64 * 16 * 4])?;
/// let heart = Region::new(&icons, 16, 0, 16, 16)?;
/// let half_heart = heart.crop(0, 0, 8, 16);
/// assert_eq!(half_heart.size(), vec2(8.0, 16.0));
/// # Ok::<(), Error>(())
/// ```
pub struct Region {
    extent: Extent,
    /// In the handle, and not behind its pointer: each sprite waits until the one before it has found its slot.
    slot: Slot,
}

/// A whole image needs no allocation, so a frame can draw `Sprite::new(&image)` for free.
#[derive(Clone)]
enum Extent {
    Whole(Image),
    Part(Arc<Part>),
}

impl Extent {
    #[inline]
    fn address(&self) -> usize {
        match self {
            Self::Whole(image) => image.address(),
            Self::Part(part) => Arc::as_ptr(part).addr(),
        }
    }
}

struct Part {
    id: u64,
    layout: Layout,
    image: Image,
    recipe: Recipe,
}

impl Region {
    /// A rectangle of `image`, in pixels. It fails if that is empty, or reaches outside the image.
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
        Ok(Self::part(layout, image, Recipe::of_window(layout)))
    }

    fn part(layout: Layout, image: &Image, recipe: Recipe) -> Self {
        let id = id::next();
        Self { extent: Extent::Part(Arc::new(Part { id, layout, image: image.clone(), recipe })), slot: Slot::of(id) }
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
        Self::part(Layout { pivot, ..*self.layout() }, self.image(), self.recipe().with_pivot(pivot))
    }

    /// A rectangle of this frame, with its pivot in the centre. Whatever lies outside the frame is clear.
    #[must_use]
    pub fn crop(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let (start, size) = (uvec2(x, y), uvec2(width, height).max(UVec2::ONE));
        Self::part(self.layout().cropped(start, size), self.image(), self.recipe().cropped(start, size))
    }

    /// The whole image that it is a part of.
    pub fn image(&self) -> &Image {
        match &self.extent {
            Extent::Whole(image) => image,
            Extent::Part(part) => &part.image,
        }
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

    /// The frame as an image of its own: untrimmed and upright. It fails if that is larger than a file's image may be.
    pub fn to_image(&self) -> Result<Image, Error> {
        limits::pixels(self.width(), self.height()).map_err(Error::invalid)?;
        let rows = (0..self.height()).flat_map(|y| (0..self.width()).flat_map(move |x| self.pixel(x, y)));
        Image::from_rgba(self.width(), self.height(), rows.collect())
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        match &self.extent {
            Extent::Whole(image) => image.layout(),
            Extent::Part(part) => &part.layout,
        }
    }

    #[inline]
    pub(crate) fn slot(&self) -> Slot {
        self.slot
    }

    /// The same for all clones, and never that of another region.
    #[inline]
    pub(crate) fn id(&self) -> u64 {
        match &self.extent {
            Extent::Whole(image) => image.id(),
            Extent::Part(part) => part.id,
        }
    }

    /// The same for all clones, and unique among the regions that are alive.
    #[inline]
    pub(crate) fn address(&self) -> usize {
        self.extent.address()
    }
}

impl Clone for Region {
    #[inline]
    fn clone(&self) -> Self {
        let extent = spares::take(self.slot, self.address()).unwrap_or_else(|| self.extent.clone());
        Self { extent, slot: self.slot }
    }
}

impl From<&Image> for Region {
    #[inline]
    fn from(image: &Image) -> Self {
        let slot = Slot::of(image.id());
        let extent = spares::take(slot, image.address()).unwrap_or_else(|| Extent::Whole(image.clone()));
        Self { extent, slot }
    }
}

impl From<Image> for Region {
    fn from(image: Image) -> Self {
        Self { slot: Slot::of(image.id()), extent: Extent::Whole(image) }
    }
}

impl From<&Region> for Region {
    #[inline]
    fn from(region: &Region) -> Self {
        region.clone()
    }
}

impl PartialEq for Region {
    fn eq(&self, other: &Self) -> bool {
        self.layout() == other.layout() && self.image() == other.image()
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region({}×{} at {} of {:?})", self.width(), self.height(), self.layout().corner, self.image())
    }
}
