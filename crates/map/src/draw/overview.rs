//! A large layer from far away, as images with a texel or four for each cell.
//!
//! A sprite takes more than ten times the memory of its cell, and one that covers a pixel shows nothing but a colour.

use glam::{Affine2, IVec2, Vec2, Vec4, ivec2, vec2};
use rustc_hash::FxHashMap;
use truetick_core::{Frame, Image, Region};

use crate::cells::CellRange;
use crate::layer::BLOCK;
use crate::{MapLayer, PlacedTile, Tile};

/// Fewer cells than this are drawn as sprites at any size.
const LEAST_CELLS: i64 = 1 << 18;
/// The most texels along each side of a cell.
const FINEST: i32 = 2;
/// Each image holds this many cells each way.
const CHUNK: i32 = 8 * BLOCK;
/// A texel is the mean of this many points each way.
const SAMPLES: i32 = 8;

/// A tile's texels, row by row, premultiplied and from 0 to 1.
type Texels = [Vec4; (FINEST * FINEST) as usize];

#[derive(Default)]
pub(super) struct Overview {
    /// Texels along each side of a cell.
    detail: i32,
    /// That of the layer when the chunks were last checked.
    revision: u32,
    chunks: FxHashMap<IVec2, Chunk>,
    tiles: FxHashMap<Tile, Texels>,
}

struct Chunk {
    /// `None` if it has no tiles.
    picture: Option<Region>,
    /// The changed blocks that it was made from, with their revisions.
    revisions: Vec<(IVec2, u32)>,
}

impl Overview {
    pub(super) fn suits(layer: MapLayer<'_>, cells: CellRange, frame: &Frame) -> bool {
        let counts = cells.last - cells.first + 1;
        let is_large = i64::from(counts.x) * i64::from(counts.y) >= LEAST_CELLS;
        is_large && !layer.layer.has_overlaps() && pixels_per_cell(layer, frame) <= FINEST as f32
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, layer: MapLayer<'_>, cells: CellRange, z: i32) {
        let detail = (pixels_per_cell(layer, frame).ceil() as i32).clamp(1, FINEST);
        if detail != self.detail {
            *self = Self { detail, ..Self::default() };
        }
        let range = cells.in_blocks(CHUNK);
        let is_changed = std::mem::replace(&mut self.revision, layer.layer.revision) != self.revision;
        self.chunks.retain(|&at, chunk| range.contains(at) && !(is_changed && chunk.revisions != revisions(layer, at)));

        let size = Affine2::from_scale(layer.cell_size() * CHUNK as f32);
        for at in layer.layer.used_blocks(cells, CHUNK) {
            if !self.chunks.contains_key(&at) {
                let chunk = Chunk { picture: self.paint(layer, at), revisions: revisions(layer, at) };
                self.chunks.insert(at, chunk);
            }
            if let Some(picture) = &self.chunks[&at].picture {
                let place = Affine2::from_translation(layer.cell_rect(at * CHUNK).position) * size;
                frame.draw_picture(picture, place, layer.layer.style.color(1.0), z);
            }
        }
    }

    fn paint(&mut self, layer: MapLayer<'_>, chunk: IVec2) -> Option<Region> {
        let (detail, side) = (self.detail, CHUNK * self.detail);
        let mut tiles = layer.tiles_within(cells_of(chunk)).peekable();
        tiles.peek()?;
        let mut texels = vec![Vec4::ZERO; (side * side) as usize];
        for placed in tiles {
            let own = self.tiles.entry(placed.tile()).or_insert_with(|| shrunk(layer, &placed, detail));
            let corner = (placed.cell() - chunk * CHUNK) * detail;
            for (at, over) in square(detail).zip(own.map(|texel| texel * placed.opacity)) {
                let under = &mut texels[((corner.y + at.y) * side + corner.x + at.x) as usize];
                *under = over + *under * (1.0 - over.w);
            }
        }
        let straight = |texel: Vec4| (texel / texel.w.max(f32::MIN_POSITIVE)).with_w(texel.w) * 255.0 + 0.5;
        let rgba = texels.into_iter().flat_map(|texel| straight(texel).to_array().map(|part| part as u8));
        Image::from_rgba(side as u32, side as u32, rgba.collect()).ok().map(Region::from)
    }
}

fn pixels_per_cell(layer: MapLayer<'_>, frame: &Frame) -> f32 {
    layer.cell_size().max_element() * frame.pixels_per_unit()
}

fn cells_of(chunk: IVec2) -> CellRange {
    CellRange { first: chunk * CHUNK, last: chunk * CHUNK + (CHUNK - 1) }
}

fn revisions(layer: MapLayer<'_>, chunk: IVec2) -> Vec<(IVec2, u32)> {
    layer.layer.block_revisions.within(cells_of(chunk).in_blocks(BLOCK)).collect()
}

/// The points of a square, row by row.
fn square(side: i32) -> impl Iterator<Item = IVec2> {
    (0..side).flat_map(move |y| (0..side).map(move |x| ivec2(x, y)))
}

fn shrunk(layer: MapLayer<'_>, placed: &PlacedTile<'_>, detail: i32) -> Texels {
    let mut texels = Texels::default();
    let Some(region) = placed.info().region() else { return texels };
    let cell = layer.cell_rect(placed.cell());
    let to_picture = (Affine2::from_translation(-cell.position) * placed.transform()).inverse();
    let step = cell.size / (detail * SAMPLES) as f32;
    for (texel, at) in texels.iter_mut().zip(square(detail)) {
        let points = square(SAMPLES).map(|sample| ((at * SAMPLES + sample).as_vec2() + vec2(0.5, 0.5)) * step);
        let colors = points.map(|point| color_at(region, to_picture.transform_point2(point)));
        *texel = colors.sum::<Vec4>() / (SAMPLES * SAMPLES) as f32;
    }
    texels
}

/// Premultiplied. It is clear outside the region.
fn color_at(region: &Region, point: Vec2) -> Vec4 {
    if point.min_element() < 0.0 {
        return Vec4::ZERO;
    }
    let color = Vec4::from(region.pixel(point.x as u32, point.y as u32).map(f32::from)) / 255.0;
    color.with_w(1.0) * color.w
}
