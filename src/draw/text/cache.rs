//! Rasterised glyphs, within a fixed amount of memory.

use std::collections::HashMap;

use ab_glyph::GlyphId;
use glam::{Vec2, vec2};

use super::Font;
use super::font::guarded;
use crate::picture::Image;

/// Glyphs are rasterised at multiples of this size, in pixels.
pub(super) const SIZE_STEP: f32 = 0.25;
/// Larger text is stretched from glyphs of this size.
const LARGEST: f32 = 1024.0;
/// The bytes of one generation. The cache holds at most two.
const BUDGET: usize = 8 << 20;
/// What an entry costs beside its pixels.
const OVERHEAD: usize = 256;

/// The size to rasterise at for text that is `pixels` high, if it can be seen.
pub(super) fn raster_size(pixels: f32) -> Option<f32> {
    (pixels >= SIZE_STEP && pixels.is_finite()).then(|| (pixels.min(LARGEST) / SIZE_STEP).round() * SIZE_STEP)
}

/// A glyph's picture, and where its top left corner lies from the pen. A space has none.
type Glyph = Option<(Image, Vec2)>;

/// When the young generation is full it becomes the old one, and what was not used in between is dropped.
#[derive(Default)]
pub(in crate::draw) struct GlyphCache {
    young: HashMap<(u64, GlyphId, u32), Glyph>,
    old: HashMap<(u64, GlyphId, u32), Glyph>,
    young_bytes: usize,
}

impl GlyphCache {
    pub(super) fn get(&mut self, font: &Font, id: GlyphId, size: f32) -> Glyph {
        let key = (font.revision(), id, size.to_bits());
        if let Some(glyph) = self.young.get(&key) {
            return glyph.clone();
        }
        let glyph = self.old.remove(&key).unwrap_or_else(|| guarded(|| rasterise(font, id, size)));
        if self.young_bytes > BUDGET {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        self.young_bytes += OVERHEAD + glyph.as_ref().map_or(0, |(image, _)| image.rgba().len());
        self.young.insert(key, glyph.clone());
        glyph
    }
}

fn rasterise(font: &Font, id: GlyphId, size: f32) -> Glyph {
    let outline = font.outline(id, size)?;
    let bounds = outline.px_bounds();
    // A damaged font can claim a glyph of any size.
    if bounds.width().max(bounds.height()) > (4.0 * size).clamp(16.0, 2.0 * LARGEST - 2.0) {
        return None;
    }
    // A clear border keeps the edges smooth when it is turned.
    let (width, height) = (bounds.width() as u32 + 2, bounds.height() as u32 + 2);
    let mut pixels = vec![[255, 255, 255, 0]; (width * height) as usize];
    outline.draw(|x, y, cover| pixels[((y + 1) * width + x + 1) as usize][3] = (cover * 255.0 + 0.5) as u8);
    let image = Image::from_rgba(width, height, pixels.into_flattened()).ok()?;
    Some((image, vec2(bounds.min.x, bounds.min.y) - 1.0))
}
