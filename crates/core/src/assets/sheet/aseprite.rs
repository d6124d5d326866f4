//! Aseprite's own files. `parse` reads one into a `Document` that borrows its bytes, and `render` draws its frames.

mod blend;
mod bytes;
mod parse;
mod render;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::pages::Pixel;
use super::parts::Parts;
use super::tag::Tag;
use crate::error::Error;
use crate::picture::{Sheet, SliceKeys};
use crate::time::Time;

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Parts, Error> {
    let document = parse::document(path, bytes)?;
    let regions = render::Renderer::new(path, &document)?.draw_all()?;
    let frames = regions.into_iter().zip(document.frames.iter().map(|frame| frame.duration));
    let notes = document.frames.iter().enumerate();
    let notes = notes.flat_map(|(index, frame)| frame.notes.values().map(move |text| (index, Arc::clone(text))));
    Ok(Parts { tags: document.tags, slices: document.slices, notes: notes.collect(), ..Parts::unnamed(frames) })
}

/// Each layer that has a cel in the first frame becomes a frame of its own, under the layer's name.
pub(super) fn read_layers(path: &Path, bytes: &[u8]) -> Result<Parts, Error> {
    let mut document = parse::document(path, bytes)?;
    let Frame { cels, mut colors, .. } = std::mem::take(&mut document.frames).into_iter().next().unwrap_or_default();
    let names: Vec<String> = cels.keys().map(|&layer| document.layers[layer].name.clone()).collect();
    let alone = |cel| Frame { cels: BTreeMap::from([cel]), colors: std::mem::take(&mut colors), ..Frame::default() };
    document.frames = cels.into_iter().map(alone).collect();
    document.composes_groups = false;
    for layer in &mut document.layers {
        (layer.is_shown, layer.is_background, layer.mode) = (true, false, blend::Mode::Normal);
    }
    let regions = render::Renderer::new(path, &document)?.draw_all()?;
    let frames = names.into_iter().zip(regions).map(|(name, region)| (name, region, Sheet::DEFAULT_FRAME_TIME));
    Ok(Parts { frames: frames.collect(), ..Parts::default() })
}

#[derive(Default)]
struct Document<'a> {
    size: UVec2,
    /// 4 for RGBA, 2 for grey with alpha, 1 for an index into the palette.
    pixel_bytes: usize,
    transparent_index: u8,
    has_layer_opacity: bool,
    /// Whether a group is drawn by itself first, and then blended with its own mode and opacity.
    composes_groups: bool,
    /// From the bottom up, each group before its members.
    layers: Vec<Layer>,
    frames: Vec<Frame<'a>>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
    tags: Vec<Tag>,
    slices: Vec<(String, SliceKeys)>,
}

struct Layer {
    name: String,
    parent: Option<usize>,
    depth: u16,
    /// Its place among the members of its group.
    rank: usize,
    /// How many members it has, if it is a group.
    members: Option<usize>,
    tileset: Option<u32>,
    /// Whether it and all the groups around it are visible, and it is not a reference.
    is_shown: bool,
    is_background: bool,
    mode: blend::Mode,
    opacity: u8,
}

#[derive(Default)]
struct Frame<'a> {
    duration: Time,
    /// By layer.
    cels: BTreeMap<usize, Cel<'a>>,
    /// By layer, the text in a cel's user data.
    notes: BTreeMap<usize, Arc<str>>,
    /// The palette entries that change from this frame on.
    colors: Vec<(u8, Pixel)>,
}

#[derive(Clone, Copy)]
struct Cel<'a> {
    position: IVec2,
    opacity: u8,
    z_index: i16,
    grid: Grid<'a>,
    /// Present if the grid holds tiles.
    tiles: Option<TileBits>,
}

/// Pixels or tiles, as they lie in the file.
#[derive(Clone, Copy)]
struct Grid<'a> {
    size: UVec2,
    cell_bytes: usize,
    data: &'a [u8],
    is_compressed: bool,
    /// Where `data` starts in the file.
    offset: usize,
}

/// Which bits of a tile mean what.
#[derive(Clone, Copy)]
struct TileBits {
    index: u32,
    flip_x: u32,
    flip_y: u32,
    flip_diagonal: u32,
}

struct Tileset<'a> {
    tile_size: UVec2,
    /// The tiles, one below the other. `None` if they are in another file.
    pixels: Option<Grid<'a>>,
    /// In early versions tile 0 was an ordinary one.
    zero_is_empty: bool,
}
