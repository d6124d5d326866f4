use glam::{UVec2, Vec2, uvec2};
use serde::{Deserialize, Serialize};

use super::{Filter, Image, ImageUpload, Region};
use crate::error::Error;
use crate::limits;
use crate::saved::{is_default, serde_as_saved};

/// A picture to draw into, with `Frame::draw_to`, and then to draw like any other: a render texture.
///
/// Its pixels are on the GPU, which keeps them from frame to frame. Logic cannot see them: there it reads as clear.
/// A clone is the same picture.
///
/// ```
/// # use truetick_core::*;
/// fn draw_tracks(frame: &mut Frame, tracks: &Target, wheel: Vec2) {
///     frame.draw_to(tracks, |frame| frame.draw(Shape::circle(wheel, 2.0).color(Color::BLACK)));
///     frame.draw(Sprite::new(tracks).pivot(Vec2::ZERO));
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Target(Image);

impl Target {
    /// A clear picture. It fails unless each side is from 1 to 16,384 pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let (size, most) = (uvec2(width, height), limits::CANVAS_SIDE.most);
        if size.min_element() == 0 || u64::from(size.max_element()) > most {
            return Err(Error::invalid(format!("the target is {width}×{height}; each side must be from 1 to {most}")));
        }
        Ok(Self(Image::of_target(size, false)))
    }

    /// A new, clear target of this size and filter, with a high range or without. See [`Group::hdr`](crate::Group::hdr).
    #[must_use]
    pub fn with_hdr(self, hdr: bool) -> Self {
        Self(Image::of_target(self.0.layout().size, hdr).filtered(self.0.filter()))
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> Vec2 {
        self.0.size()
    }

    /// The same picture, shown with `filter` wherever it is drawn.
    #[must_use]
    pub fn with_filter(&self, filter: Filter) -> Self {
        Self(self.0.with_filter(filter))
    }

    pub(crate) fn image(&self) -> &Image {
        &self.0
    }

    fn to_saved(&self) -> Saved {
        Saved { size: self.0.layout().size, hdr: self.0.is_hdr(), filter: self.0.filter() }
    }

    fn from_saved(Saved { size, hdr, filter }: Saved) -> Result<Self, Error> {
        Ok(Self(Self::new(size.x, size.y)?.with_hdr(hdr).0.filtered(filter)))
    }
}

/// Its pixels are not saved, so it comes back blank.
#[derive(Serialize, Deserialize)]
struct Saved {
    size: UVec2,
    #[serde(default, skip_serializing_if = "is_default")]
    hdr: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    filter: Option<Filter>,
}

serde_as_saved!(Target);

impl From<&Target> for Region {
    fn from(target: &Target) -> Self {
        Self::from(&target.0)
    }
}

impl std::fmt::Debug for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Target({}×{})", self.0.width(), self.0.height())
    }
}
