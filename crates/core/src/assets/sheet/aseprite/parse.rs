//! The header, frames and chunks of an Aseprite file. Nothing is decompressed here.

use std::path::Path;
use std::sync::Arc;

use glam::{ivec2, uvec2, vec2};

use super::blend::Mode;
use super::bytes::Bytes;
use super::{Cel, Document, Frame, Grid, Layer, TileBits, Tileset};
use crate::assets::sheet::pages;
use crate::assets::sheet::parts;
use crate::assets::sheet::tag::{Tag, TagFrames};
use crate::error::Error;
use crate::limits;
use crate::picture::{Rect, Sheet, Slice};
use crate::time::Time;

const FRAME_MARK: u16 = 0xf1fa;

// The kinds of chunk.
const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const CEL_EXTRA: u16 = 0x2006;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const USER_DATA: u16 = 0x2020;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

pub(super) fn document<'a>(path: &'a Path, file: &'a [u8]) -> Result<Document<'a>, Error> {
    let mut bytes = Bytes::new(path, file);
    let mut document = Document::default();
    bytes.take(6)?;
    let count = bytes.u16()?;
    document.size = bytes.size()?;
    bytes.check(pages::check(document.size, count.into()))?;
    document.pixel_bytes = match bytes.u16()? {
        bits @ (8 | 16 | 32) => usize::from(bits / 8),
        bits => return Err(bytes.error(format_args!("the colour depth is {bits}; it must be 8, 16 or 32"))),
    };
    let flags = bytes.u32()?;
    (document.has_layer_opacity, document.composes_groups) = (flags & 1 != 0, flags & 2 != 0);
    let speed = bytes.u16()?;
    bytes.take(8)?;
    document.transparent_index = bytes.u8()?;
    bytes.take(99)?;
    let mut has_new_palette = false;
    for index in 0..count {
        let mut bytes = bytes.part("frame")?;
        if bytes.u16()? != FRAME_MARK {
            return Err(bytes.error(format_args!("frame {index} does not start with the mark of a frame")));
        }
        let (old_chunks, millis, _, chunks) = (bytes.u16()?, bytes.u16()?, bytes.u16()?, bytes.u32()?);
        let millis = [millis, speed].into_iter().find(|&millis| millis > 0);
        let duration = millis.map_or(Sheet::DEFAULT_FRAME_TIME, |millis| Time::from_millis(millis.into()));
        let mut frame = Frame { duration, ..Frame::default() };
        // User data belongs to the chunk before it. If that was a cel, this is its layer.
        let mut noted_layer = None;
        for _ in 0..if old_chunks == u16::MAX && chunks > 0 || old_chunks == 0 { chunks } else { old_chunks.into() } {
            let chunk = &mut bytes.part("chunk")?;
            let (kind, owner) = (chunk.u16()?, noted_layer.take());
            match kind {
                OLD_PALETTE | SIX_BIT_PALETTE if !has_new_palette => {
                    old_palette(chunk, kind == SIX_BIT_PALETTE, &mut frame)?
                }
                LAYER => document.layer(chunk)?,
                CEL => noted_layer = Some(document.cel(chunk, &mut frame)?),
                CEL_EXTRA => noted_layer = owner,
                TAGS => document.tags(chunk)?,
                PALETTE => has_new_palette = palette(chunk, &mut frame).map(|()| true)?,
                USER_DATA => frame.notes.extend(owner.zip(user_text(chunk))),
                SLICE => document.slice(chunk)?,
                TILESET => document.tileset(chunk)?,
                // Colour profiles, and whatever a later version adds.
                _ => {}
            }
        }
        document.frames.push(frame);
    }
    Ok(document)
}

/// `None` if it has no text. Damage here is no reason to refuse the picture.
fn user_text(chunk: &mut Bytes<'_>) -> Option<Arc<str>> {
    let has_text = chunk.u32().ok()? & 1 != 0;
    let text = has_text.then(|| chunk.text().ok())??;
    (!text.trim().is_empty()).then(|| text.trim().into())
}

fn old_palette(chunk: &mut Bytes<'_>, has_six_bits: bool, frame: &mut Frame<'_>) -> Result<(), Error> {
    let widen = |value: u8| if has_six_bits { value << 2 | (value & 63) >> 4 } else { value };
    let mut first = 0;
    for _ in 0..chunk.u16()? {
        first += usize::from(chunk.u8()?);
        let count = usize::from(chunk.u8()?.wrapping_sub(1)) + 1;
        for index in first..first + count {
            let [r, g, b] = chunk.array()?.map(widen);
            frame.colors.extend(u8::try_from(index).map(|index| (index, [r, g, b, 255])));
        }
    }
    Ok(())
}

/// A pixel can name only the first 256 entries, so the others are not kept.
fn palette(chunk: &mut Bytes<'_>, frame: &mut Frame<'_>) -> Result<(), Error> {
    let (size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
    chunk.take(8)?;
    for index in (first..=last).take_while(|&index| index < size.min(256)) {
        let has_name = chunk.u16()? & 1 != 0;
        frame.colors.push((index as u8, chunk.array()?));
        if has_name {
            chunk.text()?;
        }
    }
    Ok(())
}

impl<'a> Document<'a> {
    fn layer(&mut self, chunk: &mut Bytes<'_>) -> Result<(), Error> {
        chunk.check(limits::LAYERS.check(self.layers.len() as u64 + 1))?;
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, chunk.u16()?);
        chunk.check(limits::NESTING.check(depth.into()))?;
        let mut around = std::iter::successors(self.layers.len().checked_sub(1), |&index| self.layers[index].parent);
        let parent = around.find(|&index| self.layers[index].depth < depth);
        let rank = match parent.map(|index| &mut self.layers[index]) {
            None if depth == 0 => self.layers.iter().filter(|layer| layer.depth == 0).count(),
            Some(Layer { members: Some(members), depth: outer, .. }) if *outer + 1 == depth => {
                std::mem::replace(members, *members + 1)
            }
            _ => return Err(chunk.error(format_args!("a layer at depth {depth} has no group around it"))),
        };
        chunk.take(4)?;
        let (is_group, is_background) = (kind == 1, flags & 8 != 0);
        let is_plain = is_background || (is_group && !self.composes_groups);
        let mode = if is_plain { chunk.u16().map(|_| 0)? } else { chunk.u16()? };
        let mode =
            Mode::from_number(mode).ok_or_else(|| chunk.error(format_args!("blend mode {mode} is not known")))?;
        let [opacity, _, _, _] = chunk.array()?;
        let layer = Layer {
            name: chunk.text()?,
            tileset: (kind == 2).then(|| chunk.u32()).transpose()?,
            members: is_group.then_some(0),
            is_shown: flags & 1 != 0 && flags & 64 == 0 && parent.is_none_or(|index| self.layers[index].is_shown),
            opacity: if is_plain || !self.has_layer_opacity { 255 } else { opacity },
            parent,
            depth,
            rank,
            is_background,
            mode,
        };
        self.layers.push(layer);
        Ok(())
    }

    /// Returns its layer.
    fn cel(&self, chunk: &mut Bytes<'a>, frame: &mut Frame<'a>) -> Result<usize, Error> {
        let layer = usize::from(chunk.u16()?);
        if self.layers.get(layer).is_none_or(|layer| layer.members.is_some()) {
            return Err(chunk.error(format_args!("a cel is on layer {layer}, which does not exist or is a group")));
        }
        let position = ivec2(chunk.i16()?.into(), chunk.i16()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let (size, cell_bytes, tiles) = match kind {
            0 | 2 => (chunk.size()?, self.pixel_bytes, None),
            1 => {
                let other = chunk.u16()?;
                let linked = self.frames.get(usize::from(other)).and_then(|frame| frame.cels.get(&layer));
                let missing = || chunk.error(format_args!("a cel links to frame {other}, which has no earlier cel"));
                frame.cels.insert(layer, Cel { position, opacity, z_index, ..*linked.ok_or_else(missing)? });
                // Linked cels share their user data.
                let note = self.frames.get(usize::from(other)).and_then(|frame| frame.notes.get(&layer));
                frame.notes.extend(note.map(|text| (layer, Arc::clone(text))));
                return Ok(layer);
            }
            3 => {
                let (size, bits) = (chunk.size()?, chunk.u16()?);
                if !matches!(bits, 8 | 16 | 32) {
                    return Err(chunk.error(format_args!("a tile has {bits} bits; it must have 8, 16 or 32")));
                }
                let (index, flip_x, flip_y, flip_diagonal) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?);
                chunk.take(10)?;
                (size, usize::from(bits / 8), Some(TileBits { index, flip_x, flip_y, flip_diagonal }))
            }
            _ => return Err(chunk.error(format_args!("cels of kind {kind} are not known"))),
        };
        chunk.check(limits::pixels(size.x, size.y).and_then(|pixels| limits::room(4 * pixels)))?;
        let offset = chunk.offset;
        let grid = Grid { size, cell_bytes, data: chunk.take(chunk.len())?, is_compressed: kind != 0, offset };
        frame.cels.insert(layer, Cel { position, opacity, z_index, grid, tiles });
        Ok(layer)
    }

    fn tags(&mut self, chunk: &mut Bytes<'_>) -> Result<(), Error> {
        let count = chunk.u16()?;
        chunk.take(8)?;
        for _ in 0..count {
            let frames = TagFrames::Span(chunk.u16()?.into(), chunk.u16()?.into());
            let (direction, repeat) = (chunk.u8()?, chunk.u16()?);
            // Like Aseprite, this plays a direction that it does not know forward.
            let style = parts::style(matches!(direction, 2 | 3), matches!(direction, 1 | 3), repeat.into());
            chunk.take(10)?;
            self.tags.push(Tag { name: chunk.text()?, frames, style: Some(style) });
        }
        Ok(())
    }

    fn slice(&mut self, chunk: &mut Bytes<'_>) -> Result<(), Error> {
        let (count, flags, _, name) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.text()?);
        let point =
            |chunk: &mut Bytes<'_>| Ok::<_, Error>(vec2(chunk.u32()? as i32 as f32, chunk.u32()? as i32 as f32));
        let keys = (0..count).map(|_| {
            let (frame, bounds) = (chunk.u32()? as usize, Rect::new(point(chunk)?, point(chunk)?));
            let center = if flags & 1 != 0 { Some(Rect::new(point(chunk)?, point(chunk)?)) } else { None };
            let pivot = (flags & 2 != 0).then(|| point(chunk)).transpose()?;
            Ok((frame, (bounds.size.min_element() > 0.0).then_some(Slice { bounds, pivot, center })))
        });
        self.slices.push((name, keys.collect::<Result<_, Error>>()?));
        Ok(())
    }

    fn tileset(&mut self, chunk: &mut Bytes<'a>) -> Result<(), Error> {
        let (id, flags, count, tile_size) = (chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.size()?);
        if tile_size.min_element() == 0 {
            return Err(chunk.error(format_args!("a tile of {}×{} has no pixels", tile_size.x, tile_size.y)));
        }
        chunk.check(limits::IMAGE_PIXELS.check(u64::from(tile_size.element_product()) * u64::from(count)))?;
        chunk.take(16)?;
        chunk.text()?;
        chunk.take(if flags & 1 != 0 { 8 } else { 0 })?;
        let mut pixels = None;
        if flags & 2 != 0 {
            let (length, offset) = (chunk.u32()?, chunk.offset);
            let (size, data) = (tile_size * uvec2(1, count), chunk.take(length as usize)?);
            pixels = Some(Grid { size, cell_bytes: self.pixel_bytes, data, is_compressed: true, offset });
        }
        self.tilesets.insert(id, Tileset { tile_size, pixels, zero_is_empty: flags & 4 != 0 });
        Ok(())
    }
}
