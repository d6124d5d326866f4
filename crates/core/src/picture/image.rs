mod pixels;
mod rows;
mod saved;
mod upload;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2, uvec2};

use self::pixels::Pixels;
use super::{Area, Layout, id};
use crate::error::Error;
use crate::saved::AssetPath;
use crate::version::{Successor, Versioned};

pub use self::pixels::{Edit, LivenessToken};
pub use self::upload::ImageUpload;

/// Pixels: sRGB with straight alpha, in rows from the top. Two images are equal when their pixels are.
///
/// ```
/// # use truetick_core::*;
/// let mut fog = Image::from_rgba(8, 8, vec![255; 8 * 8 * 4])?.with_filter(Filter::Smooth);
/// fog.set_pixels(3, 4, &Image::from_rgba(1, 1, vec![0; 4])?)?;
/// assert_eq!(fog.pixel(3, 4), [0; 4]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Image(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    id: u64,
    /// The whole image as a region.
    layout: Layout,
    /// Shared with the images that differ only in their filter.
    pixels: Arc<Pixels>,
    filter: Option<Filter>,
    path: AssetPath,
    /// The image that was given the filter. A file is reloaded only while its image is held.
    unfiltered: Option<Image>,
    successor: Successor<Image>,
}

/// Lets the cache of assets find an image for as long as the game holds it.
pub(crate) struct WeakImage(Weak<Contents>);

/// How a picture is drawn at another size than its own.
///
/// [`Image`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Filter {
    /// Texels stay square, as pixel art needs.
    Sharp,
    /// Texels are blended. Drawn small, the picture is averaged through mipmaps.
    Smooth,
}

impl Image {
    /// From four bytes a pixel. It fails if a side is zero, or if the bytes are too few or too many.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("an image of {width}×{height} has no pixels")));
        }
        let needed = u128::from(width) * u128::from(height) * 4;
        if needed != rgba.len() as u128 {
            return Err(Error::invalid(format!(
                "an image of {width}×{height} needs {needed} bytes, not {}",
                rgba.len()
            )));
        }
        let size = uvec2(width, height);
        Ok(Self::of_pixels(size, Pixels::new(size, Some(rgba))))
    }

    pub(super) fn of_target(size: UVec2, is_hdr: bool) -> Self {
        let mut pixels = Pixels::new(size, None);
        pixels.is_hdr = is_hdr;
        Self::of_pixels(size, pixels)
    }

    fn of_pixels(size: UVec2, pixels: Pixels) -> Self {
        let layout = Layout::plain(UVec2::ZERO, size);
        let (pixels, path, successor) = (pixels.into(), AssetPath::default(), Successor::default());
        Self(Arc::new(Contents { id: id::next(), layout, pixels, filter: None, path, unfiltered: None, successor }))
    }

    /// The same image, which has just been decoded from that file.
    pub(crate) fn with_path(mut self, path: AssetPath) -> Self {
        Arc::make_mut(&mut self.0).path = path;
        self
    }

    pub(super) fn path(&self) -> &AssetPath {
        &self.0.path
    }

    /// The same pixels, drawn with `filter`. Without one, `Config::pixel_art` decides.
    #[must_use]
    pub fn with_filter(&self, filter: Filter) -> Self {
        let unfiltered = Some(self.0.unfiltered.as_ref().unwrap_or(self).clone());
        Self(Arc::new(Contents { id: id::next(), filter: Some(filter), unfiltered, ..Contents::clone(&self.0) }))
    }

    /// The filter that [`with_filter`](Self::with_filter) gave it. Without one it has the game's.
    #[inline]
    pub fn filter(&self) -> Option<Filter> {
        self.0.filter
    }

    /// Replaces the pixels from (`x`, `y`) on with those of `patch`. Only they are uploaded again. It fails if `patch`
    /// does not fit.
    ///
    /// Clones, and regions that were cut earlier, keep the old pixels. The image no longer follows its file.
    pub fn set_pixels(&mut self, x: u32, y: u32, patch: &Image) -> Result<(), Error> {
        let area = Area { corner: uvec2(x, y), size: patch.area().size };
        if area.corner.saturating_add(area.size).cmpgt(self.area().size).any() {
            return Err(Error::invalid(format!(
                "{}×{} pixels at ({x}, {y}) reach outside the image, which is {}×{}",
                patch.width(),
                patch.height(),
                self.width(),
                self.height()
            )));
        }
        let contents = Arc::make_mut(&mut self.0);
        contents.id = id::next();
        contents.path = AssetPath::default();
        contents.unfiltered = None;
        contents.successor = Successor::default();
        Arc::make_mut(&mut contents.pixels).edit(area, patch.rgba());
        Ok(())
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.layout.size.x
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.layout.size.y
    }

    /// Width and height.
    pub fn size(&self) -> Vec2 {
        self.0.layout.size.as_vec2()
    }

    /// Red, green, blue and alpha at a point. Outside the image all four are zero.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        if x >= self.width() || y >= self.height() || self.is_target() {
            return [0; 4];
        }
        self.row(y)[x as usize]
    }

    /// Four bytes a pixel.
    pub fn rgba(&self) -> &[u8] {
        self.0.pixels.rows.all()
    }

    /// Writes a PNG file. It fails if the file cannot be written, and an older one at `path` then stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        Self::check_save_path(path)?;
        crate::file::write_file(path, |out| {
            let mut encoder = png::Encoder::new(out, self.width(), self.height());
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.rgba())?;
            Ok(writer.finish()?)
        })
    }

    pub(crate) fn check_save_path(path: &Path) -> Result<(), Error> {
        match path.extension() {
            None => crate::file::check_replaceable(path, b"\x89PNG", "a PNG"),
            Some(ending) if ending.eq_ignore_ascii_case("png") => Ok(()),
            Some(_) => {
                let cause = "a picture is saved as PNG, so its name must end in .png";
                Err(Error::invalid(format!("{}: {cause}", path.display())))
            }
        }
    }

    #[inline]
    pub(super) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    #[inline]
    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    #[inline]
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// What its pixels take, with no need to make a target's.
    pub(crate) fn bytes(&self) -> u64 {
        self.area().pixels() * 4
    }

    pub(crate) fn weak(&self) -> WeakImage {
        WeakImage(Arc::downgrade(&self.0))
    }

    /// Its file's newest version with its own filter, unless it is that.
    pub(super) fn reloaded(&self) -> Option<Self> {
        Some(self.newest()?.filtered(self.filter()))
    }
}

impl Versioned for Image {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}

impl WeakImage {
    pub(crate) fn upgrade(&self) -> Option<Image> {
        self.0.upgrade().map(Image)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        if self.revision() == other.revision() {
            return true;
        }
        !self.is_target() && !other.is_target() && self.width() == other.width() && self.rgba() == other.rgba()
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.width(), self.height())
    }
}
