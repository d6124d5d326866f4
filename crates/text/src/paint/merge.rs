//! Joins the rims of many glyphs into one shape, for an outline or letters that can be seen through. Drawn one by one,
//! the rims would be darker where they overlap, and would show through the letters.
//!
//! The shape is cut into tiles, each cached by what lies in it. So text that fades or moves makes no new pictures, and
//! a letter that changes makes only those around it.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{IVec2, Vec2, ivec2};

use super::mask::{Mask, Picture};
use super::pictures::{MOST_BYTES, Pictures, SPARE_BYTES};
use super::stamp::{GlyphKey, Stamp};
use crate::Text;
use crate::cache::Cache;

const TILE_SIDE: i32 = 256;
/// A glyph farther than this from the first, in texels, is left out.
const FARTHEST: f32 = (1 << 24) as f32;

pub(super) struct Merger {
    tiles: Cache<u64, Option<Picture>>,
    parts: Vec<Part>,
}

/// A glyph in one of the tiles that it touches.
struct Part {
    tile: IVec2,
    /// How many parts were added before it.
    order: usize,
    key: GlyphKey,
    pen: IVec2,
    rim: Picture,
    /// The glyph itself, if it is cut out.
    hole: Option<Picture>,
}

impl Part {
    fn corner_of(&self, picture: &Picture) -> IVec2 {
        self.pen + picture.bearing.as_ivec2()
    }
}

impl Merger {
    pub(super) fn new() -> Self {
        Self { tiles: Cache::new(SPARE_BYTES, MOST_BYTES), parts: Vec::new() }
    }

    /// `pen` is in texels, from that of the shape.
    pub(super) fn add(&mut self, pictures: &mut Pictures, text: &Text<'_>, stamp: &Stamp, pen: Vec2, is_hollow: bool) {
        let Some(rim) = pictures.rim(text, stamp).cloned() else { return };
        if !pen.abs().cmplt(Vec2::splat(FARTHEST)).all() {
            return;
        }
        let hole = if is_hollow { pictures.letter(text, stamp).cloned() } else { None };
        let pen = pen.round().as_ivec2();
        let corner = pen + rim.bearing.as_ivec2();
        let [first, last] = [corner, corner + rim.region.size().as_ivec2() - 1].map(tile_at);
        for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            let order = self.parts.len();
            self.parts.push(Part { tile, order, key: stamp.key, pen, rim: rim.clone(), hole: hole.clone() });
        }
    }

    /// Gives `draw` the tiles of all that was added, and begins a new shape.
    pub(super) fn finish(&mut self, mut draw: impl FnMut(&Picture)) {
        self.parts.sort_unstable_by_key(|part| (part.tile.y, part.tile.x, part.order));
        for parts in self.parts.chunk_by(|one, other| one.tile == other.tile) {
            let mut hasher = DefaultHasher::new();
            for part in parts.iter() {
                (part.tile, part.key, part.pen, part.hole.is_some()).hash(&mut hasher);
            }
            if let Some(tile) = self.tiles.get(hasher.finish(), || merge(parts)) {
                draw(tile);
            }
        }
        self.parts.clear();
    }

    pub(super) fn end_frame(&mut self) {
        self.tiles.end_frame();
    }
}

/// The shape's pen is in the middle of a tile, so that a short text needs only that one.
fn tile_at(texel: IVec2) -> IVec2 {
    (texel + TILE_SIDE / 2).div_euclid(IVec2::splat(TILE_SIDE))
}

/// The parts of one tile.
fn merge(parts: &[Part]) -> Option<Picture> {
    let tile_corner = parts[0].tile * TILE_SIDE - TILE_SIDE / 2;
    let corners = parts.iter().map(|part| part.corner_of(&part.rim));
    let ends = parts.iter().map(|part| part.corner_of(&part.rim) + part.rim.region.size().as_ivec2());
    let low = corners.reduce(IVec2::min)?.max(tile_corner);
    let high = ends.reduce(IVec2::max)?.min(tile_corner + TILE_SIDE);
    let mut mask = Mask::new(low, (high - low).as_uvec2());
    for part in parts {
        mask.combine(&part.rim.region, part.corner_of(&part.rim), u8::max);
    }
    for (part, hole) in parts.iter().filter_map(|part| Some((part, part.hole.as_ref()?))) {
        mask.combine(&hole.region, part.corner_of(hole), u8::saturating_sub);
    }
    mask.into_picture(parts[0].rim.region.image().filter())
}
