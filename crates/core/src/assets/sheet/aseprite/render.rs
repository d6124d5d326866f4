//! Draws the cels of a frame over one another, as Aseprite's editor shows them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use glam::{I64Vec2, IVec2, UVec2, uvec2};
use miniz_oxide::inflate::{self, TINFLStatus};

use super::{Cel, Document, Frame, Grid, Layer, TileBits, Tileset, blend};
use crate::assets::sheet::pages::{self, Canvas, Pages, Pixel};
use crate::error::Error;
use crate::limits;
use crate::picture::{Area, Region};

pub(super) struct Renderer<'a> {
    path: &'a Path,
    document: &'a Document<'a>,
    palette: [Pixel; 256],
    /// The pixels of the tilesets that are shown.
    tiles: BTreeMap<u32, Cow<'a, [u8]>>,
}

/// The layers that have something to draw in one frame, from the bottom up, under the group that they are drawn into.
type Plan = BTreeMap<Option<usize>, Vec<usize>>;

impl<'a> Renderer<'a> {
    /// Checks that all the frames are a reasonable amount of work, before any is drawn.
    pub(super) fn new(path: &'a Path, document: &'a Document<'a>) -> Result<Self, Error> {
        let mut renderer = Self { path, document, palette: [[0, 0, 0, 255]; 256], tiles: BTreeMap::new() };
        let canvas = u64::from(document.size.element_product());
        let (mut work, mut held, mut needed) = (0, 0, BTreeMap::new());
        for (index, frame) in document.frames.iter().enumerate() {
            for number in renderer.plan(index).into_values().flatten() {
                let (layer, cel) = (&document.layers[number], frame.cels.get(&number));
                let error = |cause| Error::bad_file(path, format_args!("frame {index}, layer {:?}", layer.name), cause);
                let mut pixels = cel.map_or(canvas, |cel| cel.grid.size.element_product().into());
                if cel.is_none() {
                    // Each group around this one holds a canvas of its own meanwhile.
                    limits::SHEET_PIXELS.check(canvas * (u64::from(layer.depth) + 1)).map_err(error)?;
                } else if cel.is_some_and(|cel| cel.tiles.is_some()) {
                    let (id, tileset, grid) = renderer.tileset(layer).map_err(error)?;
                    pixels += canvas.min(pixels * u64::from(tileset.tile_size.element_product()));
                    if needed.insert(id, grid).is_none() {
                        limits::SHEET_PIXELS.add(&mut held, grid.size.element_product().into()).map_err(error)?;
                    }
                }
                limits::BLENDED_PIXELS.add(&mut work, pixels).map_err(error)?;
            }
        }
        for (id, grid) in needed {
            renderer.tiles.insert(id, grid.unpack(path)?);
        }
        Ok(renderer)
    }

    /// A frame whose cels are all linked to an earlier one's shares its pixels.
    pub(super) fn draw_all(mut self) -> Result<Vec<Region>, Error> {
        let document = self.document;
        let originals = self.originals();
        let drawn = originals.iter().enumerate().filter(|&(index, &original)| index == original);
        let pixels: u64 = drawn.map(|(index, _)| self.area_of(index).pixels()).sum();
        pages::check_room(self.path, pixels + u64::from(document.size.element_product()))?;
        let (mut pages, mut places) = (Pages::new(document.size), Vec::new());
        for (index, original) in originals.into_iter().enumerate() {
            for &(entry, color) in &document.frames[index].colors {
                self.palette[usize::from(entry)] = color;
            }
            places.push(if original == index { pages.add(&self.draw(index)?)? } else { places[original] });
        }
        let regions = pages.finish()?;
        Ok(places.into_iter().map(|place| regions[place].clone()).collect())
    }

    /// For each frame, the first that has the same cels and the same palette.
    fn originals(&self) -> Vec<usize> {
        let link = |(&layer, cel): (&usize, &Cel<'_>)| (layer, cel.grid.offset, cel.position, cel.opacity, cel.z_index);
        let mut known = HashMap::new();
        let original = |(index, frame): (usize, &Frame<'_>)| {
            if !frame.colors.is_empty() {
                known.clear();
            }
            *known.entry(frame.cels.iter().map(link).collect::<Vec<_>>()).or_insert(index)
        };
        self.document.frames.iter().enumerate().map(original).collect()
    }

    /// Over a background layer, the transparent index is a colour like any other.
    fn is_solid(&self) -> bool {
        let Document { layers, pixel_bytes, .. } = self.document;
        *pixel_bytes == 1 && layers.first().is_some_and(|layer| layer.is_background && layer.is_shown)
    }

    /// The part of the canvas that a frame can draw to.
    fn area_of(&self, index: usize) -> Area {
        let Document { layers, frames, size, .. } = self.document;
        if self.is_solid() {
            return Area::whole(*size);
        }
        let shown = frames[index].cels.iter().filter(|&(&number, _)| layers[number].is_shown);
        let areas = shown.map(|(&number, cel)| self.area_of_cel(&layers[number], cel));
        areas.filter(|area| !area.is_empty()).reduce(Area::union).unwrap_or(Area::whole(UVec2::ZERO))
    }

    /// The part of it that is on the canvas.
    fn area_of_cel(&self, layer: &Layer, cel: &Cel<'_>) -> Area {
        let tileset = self.tileset(layer).ok().filter(|_| cel.tiles.is_some());
        let size = cel.grid.size.as_i64vec2() * tileset.map_or(UVec2::ONE, |(_, set, _)| set.tile_size).as_i64vec2();
        let end = (cel.position.as_i64vec2() + size).clamp(I64Vec2::ZERO, self.document.size.as_i64vec2());
        Area::between(cel.position.max(IVec2::ZERO).as_uvec2(), end.as_uvec2())
    }

    fn draw(&self, index: usize) -> Result<Canvas, Error> {
        let mut canvas = Canvas::new(self.area_of(index));
        if self.is_solid() {
            canvas.pixels.fill(self.palette[usize::from(self.document.transparent_index)]);
        }
        self.draw_group(index, &self.plan(index), None, &mut canvas)?;
        Ok(canvas)
    }

    fn plan(&self, index: usize) -> Plan {
        let Document { layers, frames, composes_groups, .. } = self.document;
        let cels = &frames[index].cels;
        let group_of = |number: usize| layers[number].parent.filter(|_| *composes_groups);
        let (mut plan, mut planned) = (Plan::new(), BTreeSet::new());
        for &number in cels.keys().filter(|&&number| layers[number].is_shown) {
            let outward = std::iter::successors(Some(number), |&inner| group_of(inner));
            for number in outward.take_while(|&number| planned.insert(number)) {
                plan.entry(group_of(number)).or_default().push(number);
            }
        }
        // A z-index moves a cel by that many layers, counting hidden and empty ones, but never below the background.
        let order = |&number: &usize| {
            let z_index = cels.get(&number).map_or(0, |cel| i64::from(cel.z_index));
            let place = if *composes_groups { layers[number].rank } else { number };
            (!layers[number].is_background, place as i64 + z_index, z_index)
        };
        plan.values_mut().for_each(|members| members.sort_by_key(order));
        plan
    }

    fn draw_group(&self, index: usize, plan: &Plan, group: Option<usize>, canvas: &mut Canvas) -> Result<(), Error> {
        for &number in plan.get(&group).into_iter().flatten() {
            let layer = &self.document.layers[number];
            if let Some(cel) = self.document.frames[index].cels.get(&number) {
                self.draw_cel(layer, cel, canvas)?;
            } else {
                let mut own = Canvas::new(canvas.area);
                self.draw_group(index, plan, Some(number), &mut own)?;
                for (below, above) in canvas.pixels.iter_mut().zip(own.pixels).filter(|(_, above)| *above != [0; 4]) {
                    *below = layer.mode.blend(*below, above, layer.opacity);
                }
            }
        }
        Ok(())
    }

    fn draw_cel(&self, layer: &Layer, cel: &Cel<'_>, canvas: &mut Canvas) -> Result<(), Error> {
        let (cells, size) = (cel.grid.unpack(self.path)?, cel.grid.size);
        let Some(bits) = cel.tiles else {
            self.paint(layer, cel, canvas, |at| self.color(&cells, at.y * size.x + at.x));
            return Ok(());
        };
        let (id, tileset, grid) =
            self.tileset(layer).map_err(|cause| Error::bad_file(self.path, &layer.name, cause))?;
        let (tile_size, pixels) = (tileset.tile_size, &self.tiles[&id]);
        let count = grid.size.y / tile_size.y;
        self.paint(layer, cel, canvas, |at| {
            let cell = at / tile_size;
            let bytes = &cells[(cell.y * size.x + cell.x) as usize * cel.grid.cell_bytes..][..cel.grid.cell_bytes];
            let tile = bytes.iter().rfold(0, |tile, &byte| tile << 8 | u32::from(byte));
            let number = (tile & bits.index).checked_shr(bits.index.trailing_zeros())?;
            let inside = bits.unflip(tile, at % tile_size, tile_size)?;
            let exists = number < count && !(number == 0 && tileset.zero_is_empty);
            exists.then(|| self.color(pixels, (number * tile_size.y + inside.y) * tile_size.x + inside.x))?
        });
        Ok(())
    }

    /// Blends the part of a cel that is on the canvas. `color` takes a point of the cel.
    fn paint(&self, layer: &Layer, cel: &Cel<'_>, canvas: &mut Canvas, color: impl Fn(UVec2) -> Option<Pixel>) {
        let area = self.area_of_cel(layer, cel);
        let (start, end) = (area.corner, area.end());
        let opacity = blend::scale(cel.opacity.into(), layer.opacity.into()) as u8;
        for y in (start.y..end.y).take_while(|_| start.x < end.x) {
            for x in start.x..end.x {
                if let Some(above) = color(uvec2(x, y).wrapping_add_signed(-cel.position)) {
                    let index = canvas.index_of(uvec2(x, y));
                    let below = &mut canvas.pixels[index];
                    *below = layer.mode.blend(*below, above, opacity);
                }
            }
        }
    }

    /// `None` where the cel leaves the canvas as it is.
    #[inline]
    fn color(&self, pixels: &[u8], index: u32) -> Option<Pixel> {
        let width = self.document.pixel_bytes;
        match pixels[index as usize * width..][..width] {
            [0, 0, 0, 0] | [0, 0] => None,
            [r, g, b, alpha] => Some([r, g, b, alpha]),
            [grey, alpha] => Some([grey, grey, grey, alpha]),
            [entry] if entry != self.document.transparent_index => Some(self.palette[usize::from(entry)]),
            _ => None,
        }
    }

    fn tileset(&self, layer: &Layer) -> Result<(u32, &'a Tileset<'a>, Grid<'a>), String> {
        let id = layer.tileset.ok_or("it has tiles, but is not a tilemap layer")?;
        let tileset = self.document.tilesets.get(&id).ok_or_else(|| format!("its tileset, {id}, does not exist"))?;
        Ok((id, tileset, tileset.pixels.ok_or("its tileset is in another file; embed it in Aseprite")?))
    }
}

impl TileBits {
    /// The point of the stored tile that shows at `at`. A tile that is not square has none in places, once turned.
    fn unflip(self, tile: u32, at: UVec2, size: UVec2) -> Option<UVec2> {
        let x = if tile & self.flip_x != 0 { size.x - 1 - at.x } else { at.x };
        let y = if tile & self.flip_y != 0 { size.y - 1 - at.y } else { at.y };
        Some(if tile & self.flip_diagonal != 0 { uvec2(y, x) } else { uvec2(x, y) }).filter(|at| at.cmplt(size).all())
    }
}

impl<'a> Grid<'a> {
    fn unpack(&self, path: &Path) -> Result<Cow<'a, [u8]>, Error> {
        /// Deflate cannot pack tighter than this.
        const BEST_RATIO: usize = 1032;
        let needed = self.size.element_product() as usize * self.cell_bytes;
        let error = |cause: &str| {
            let cause = format!("the data of {}×{} pixels {cause}", self.size.x, self.size.y);
            Error::bad_file(path, format_args!("byte {}", self.offset), cause)
        };
        if !self.is_compressed || needed == 0 {
            return self.data.get(..needed).map(Cow::from).ok_or_else(|| error("ends early"));
        }
        if needed / BEST_RATIO > self.data.len() {
            return Err(error("ends early"));
        }
        // What is packed beyond the cel is ignored.
        let unpacked = inflate::decompress_to_vec_zlib_with_limit(self.data, needed).or_else(|failure| {
            if failure.status == TINFLStatus::HasMoreOutput { Ok(failure.output) } else { Err(error("is damaged")) }
        })?;
        if unpacked.len() < needed { Err(error("ends early")) } else { Ok(unpacked.into()) }
    }
}
