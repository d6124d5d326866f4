//! The pictures of glyphs and of their rims.

use glam::vec2;

use super::mask::{Mask, Picture};
use super::path::Path;
use super::stamp::{GlyphKey, Quarters, Stamp};
use crate::Text;
use crate::cache::{Cache, Weigh};
use crate::font::{BitmapFace, FaceKind};

/// In pixels. Larger text is stretched from glyphs of this size.
pub(super) const LARGEST_EM: f32 = 1024.0;
/// In texels.
pub(super) const WIDEST_RIM: f32 = 512.0;
/// Of a glyph without its rim.
const LONGEST_SIDE: f32 = 2046.0;
/// Of the pictures that the last frame did not draw.
pub(super) const SPARE_BYTES: usize = 8 << 20;
pub(super) const MOST_BYTES: usize = 512 << 20;
const RECENT: usize = 256;

/// A space has none.
impl Weigh for Option<Picture> {
    fn weight(&self) -> usize {
        self.as_ref().map_or(0, |picture| picture.region.size().element_product() as usize * 4)
    }
}

#[derive(Default)]
struct Recent {
    key: Option<GlyphKey>,
    picture: Option<Picture>,
}

pub(super) struct Pictures {
    cache: Cache<GlyphKey, Option<Picture>>,
    /// Saves most glyphs a look-up: the one that this frame drew last, for each of some ids.
    recent: Box<[Recent; RECENT]>,
}

impl Pictures {
    pub(super) fn new() -> Self {
        Self {
            cache: Cache::new(SPARE_BYTES, MOST_BYTES),
            recent: Box::new(std::array::from_fn(|_| Recent::default())),
        }
    }

    /// As `letter`, and quicker for a glyph that this frame has drawn already.
    #[inline(always)]
    pub(super) fn recent_letter(&mut self, text: &Text<'_>, stamp: &Stamp) -> Option<&Picture> {
        let (key, slot) = (GlyphKey { rim: Quarters::ZERO, ..stamp.key }, stamp.key.id as usize % RECENT);
        if self.recent[slot].key != Some(key) {
            self.remember(text, *stamp, key, slot);
        }
        self.recent[slot].picture.as_ref()
    }

    #[cold]
    fn remember(&mut self, text: &Text<'_>, stamp: Stamp, key: GlyphKey, slot: usize) {
        self.recent[slot] = Recent { key: Some(key), picture: self.letter(text, &stamp).cloned() };
    }

    #[inline]
    pub(super) fn letter(&mut self, text: &Text<'_>, stamp: &Stamp) -> Option<&Picture> {
        let key = GlyphKey { rim: Quarters::ZERO, ..stamp.key };
        self.cache.get(key, || make(text, stamp, key)).as_ref()
    }

    pub(super) fn rim(&mut self, text: &Text<'_>, stamp: &Stamp) -> Option<&Picture> {
        self.cache.get(stamp.key, || make(text, stamp, stamp.key)).as_ref()
    }

    pub(super) fn end_frame(&mut self) {
        self.cache.end_frame();
        self.recent.fill_with(Recent::default);
    }
}

#[cold]
fn make(text: &Text<'_>, stamp: &Stamp, key: GlyphKey) -> Option<Picture> {
    let style = text.style(stamp.style as usize);
    let face = style.font.face(stamp.face as usize);
    match &face.kind {
        FaceKind::Scalable(scalable) => {
            rasterise(&Path::new(&scalable.path(key.id)?, face.scaled(1.0, key.size.get())), key)
        }
        FaceKind::Bitmap(bitmap) => cut_out(bitmap, key),
    }
}

fn rasterise(path: &Path, key: GlyphKey) -> Option<Picture> {
    let (size, rim) = (key.size.get(), key.rim.get());
    let (low, high) = path.bounds()?;
    // A damaged font can claim a glyph of any size, anywhere.
    let longest = (4.0 * size).clamp(16.0, LONGEST_SIDE);
    if (high - low).max_element() > longest || low.abs().max_element() > 16.0 * longest {
        return None;
    }
    // A clear border keeps the edges smooth when it is turned.
    let margin = rim.ceil() + 1.0;
    let mut mask = Mask::new((low - margin).as_ivec2(), (high - low + 2.0 * margin).as_uvec2());
    path.fill(&mut mask);
    if rim > 0.0 && key.has_square_rim {
        mask.grow_square(rim.round().max(1.0) as usize);
    } else if rim > 0.0 {
        path.stroke(&mut mask, rim);
    }
    mask.into_picture(None)
}

fn cut_out(face: &BitmapFace, key: GlyphKey) -> Option<Picture> {
    let glyph = face.glyphs.get(&char::from_u32(key.id)?)?;
    let (region, bearing) = (glyph.region.as_ref()?, glyph.offset - vec2(0.0, face.ascent));
    let picture = Picture { region: region.newer().unwrap_or_else(|| region.clone()), bearing };
    if key.rim == Quarters::ZERO {
        return Some(picture);
    }
    if picture.region.size().max_element() > LONGEST_SIDE {
        return None;
    }
    let rim = key.rim.get().round().max(1.0);
    let margin = rim + 1.0;
    let mut mask = Mask::new((bearing - margin).as_ivec2(), (picture.region.size() + 2.0 * margin).as_uvec2());
    mask.combine(&picture.region, bearing.as_ivec2(), u8::max);
    mask.grow_square(rim as usize);
    mask.into_picture(picture.region.image().filter())
}
