use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2, uvec2};
use image::ImageEncoder;

use super::Layout;
use crate::error::Error;
use crate::version::{Successor, Versioned};

/// Pixels: sRGB with straight alpha, in rows from the top. Two images are equal when their pixels are.
#[derive(Clone)]
pub struct Image(Arc<Pixels>);

struct Pixels {
    /// The whole image as a region.
    layout: Layout,
    rgba: Vec<u8>,
    revision: u64,
    successor: Successor<Image>,
}

/// Tells a cache whether anything can still draw an image.
pub(crate) struct WeakImage(Weak<Pixels>);

impl Image {
    /// From four bytes a pixel. Neither side may be zero.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Error> {
        static REVISIONS: AtomicU64 = AtomicU64::new(0);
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
        let layout = Layout::plain(UVec2::ZERO, uvec2(width, height));
        let revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
        Ok(Self(Arc::new(Pixels { layout, rgba, revision, successor: Successor::default() })))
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
        if x >= self.width() || y >= self.height() {
            return [0; 4];
        }
        self.0.rgba.as_chunks().0[y as usize * self.width() as usize + x as usize]
    }

    /// Four bytes a pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.0.rgba
    }

    /// Writes a PNG file. If that fails, an older file at `path` stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        Self::check_save_path(path)?;
        let mut png = Vec::new();
        image::codecs::png::PngEncoder::new(&mut png)
            .write_image(self.rgba(), self.width(), self.height(), image::ExtendedColorType::Rgba8)
            .map_err(|cause| Error::io(path, std::io::Error::other(cause)))?;
        crate::file::write(path, &png)
    }

    pub(crate) fn check_save_path(path: &Path) -> Result<(), Error> {
        if path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("png")) {
            return Ok(());
        }
        Err(Error::invalid(format!("{}: a picture is saved as PNG, so its name must end in .png", path.display())))
    }

    #[inline]
    pub(super) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// Unique in the process, and the same for all clones.
    pub(crate) fn revision(&self) -> u64 {
        self.0.revision
    }

    pub(crate) fn downgrade(&self) -> WeakImage {
        WeakImage(Arc::downgrade(&self.0))
    }
}

impl Versioned for Image {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}

impl WeakImage {
    pub(crate) fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub(crate) fn upgrade(&self) -> Option<Image> {
        self.0.upgrade().map(Image)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.revision() == other.revision() || (self.width() == other.width() && self.rgba() == other.rgba())
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}×{})", self.width(), self.height())
    }
}
