//! What a tile stands for.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use truetick_core::{Animation, Clip, Json, Region, Time, is_default};

use super::{MapObject, Properties, Tile};
use crate::limits;

/// A tile of a tileset: its picture, its class and properties, and its collision shapes.
///
/// [`TileMap`](crate::TileMap) has an example.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TileInfo {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tileset: Arc<str>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) id: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) region: Option<Region>,
    pub(crate) size: Vec2,
    /// From where it would stand to where it is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) offset: Vec2,
    /// Whether a tile layer scales it to the cell.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fills_cell: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fit: Fit,
    /// The point that an object hangs from, as fractions of its size, if the tileset sets one.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) anchor: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) class: Arc<str>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) properties: Properties,
    /// Those without the defaults of its class, which an object of another class does not get.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) own_properties: Properties,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shapes: Vec<MapObject>,
    /// The farthest that a shape reaches out of the picture. The table works it out.
    #[serde(skip)]
    pub(crate) overhang: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) frames: Vec<TileFrame>,
}

/// How a picture takes a size of other proportions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fit {
    #[default]
    Stretch,
    KeepAspect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TileFrame {
    pub(crate) region: Region,
    /// From the start of the animation.
    pub(crate) end: Time,
}

impl TileInfo {
    /// A tile that shows a `Region`, a `&Region` or an `&Image`.
    pub fn new(region: impl Into<Region>) -> Self {
        let region = region.into();
        Self { size: region.size(), region: Some(region), ..Self::default() }
    }

    /// A tile that loops through the frames of `clip`.
    pub fn animated(clip: &Clip) -> Self {
        let count = clip.frames().len();
        let end = |index: usize| if index + 1 < count { clip.frame_start(index + 1) } else { clip.length() };
        let frames = clip.frames().iter().enumerate();
        let frames = frames.map(|(index, region)| TileFrame { region: region.clone(), end: end(index) }).collect();
        Self { frames, ..clip.frames().first().map(Self::new).unwrap_or_default() }
    }

    /// The same tile with a class.
    #[must_use]
    pub fn with_class(self, class: &str) -> Self {
        Self { class: class.into(), ..self }
    }

    /// The same tile with one more property.
    #[must_use]
    pub fn with_property(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.properties.set(name, value.into());
        self
    }

    /// The same tile with one more collision shape, in pixels from its picture's top left corner.
    #[must_use]
    pub fn with_shape(mut self, shape: MapObject) -> Self {
        self.shapes.push(shape);
        self
    }

    /// The name of its tileset.
    pub fn tileset(&self) -> &str {
        &self.tileset
    }

    /// Its number in that tileset, as the editor shows it.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its picture. A tile of LDtk's built-in icons has none.
    pub fn region(&self) -> Option<&Region> {
        self.region.as_ref()
    }

    /// The picture that it shows at `time`, if it is animated, and otherwise its own.
    pub fn region_at(&self, time: Time) -> Option<&Region> {
        self.frames.get(self.frame_at(time)).map(|frame| &frame.region).or(self.region())
    }

    /// Of its picture, in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Its class, or `""`. In LDtk it is the first enum value that the tile is tagged with.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its collision shapes, in pixels from its picture's top left corner.
    /// [`PlacedTile::transform`](super::PlacedTile::transform) puts them on the map.
    pub fn shapes(&self) -> &[MapObject] {
        &self.shapes
    }

    pub(crate) fn frame_at(&self, time: Time) -> usize {
        let Some(last) = self.frames.last().filter(|last| last.end > Time::ZERO) else { return 0 };
        let time = time.wrapped(last.end);
        self.frames.partition_point(|frame| frame.end <= time)
    }

    /// The scale at which its picture takes `size`.
    pub(crate) fn scale_to(&self, size: Vec2) -> Vec2 {
        let scale = size / self.size.max(Vec2::ONE);
        if self.fit == Fit::KeepAspect { Vec2::splat(scale.min_element()) } else { scale }
    }
}

/// The tiles of all of a map's tilesets, one tileset after another, each in order of id.
#[derive(Clone, Default)]
pub(crate) struct TileTable {
    pub(crate) all: Vec<TileInfo>,
    sets: Vec<std::ops::Range<usize>>,
}

impl TileTable {
    /// `tiles` are in order of id. Returns the tileset's number.
    pub(crate) fn add_set(&mut self, name: &str, tiles: Vec<TileInfo>) -> Result<usize, String> {
        let (start, name) = (self.all.len(), Arc::<str>::from(name));
        limits::MAP_TILES.check((start + tiles.len()) as u64)?;
        for info in tiles {
            let boxes = info.shapes.iter().map(MapObject::bounds);
            let beyond = boxes.map(|bounds| (-bounds.position).max(bounds.end() - info.size).max_element());
            self.all.push(TileInfo { tileset: name.clone(), overhang: beyond.fold(0.0, f32::max), ..info });
        }
        self.sets.push(start..self.all.len());
        Ok(self.sets.len() - 1)
    }

    /// The tiles of each tileset.
    pub(crate) fn sets(&self) -> impl ExactSizeIterator<Item = &[TileInfo]> {
        self.sets.iter().map(|range| &self.all[range.clone()])
    }

    pub(crate) fn find(&self, set: usize, id: u32) -> Option<Tile> {
        let range = self.sets.get(set)?;
        let tiles = &self.all[range.clone()];
        let in_place = tiles.get(id as usize).filter(|info| info.id == id).map(|_| id as usize);
        let index = in_place.or_else(|| tiles.binary_search_by_key(&id, |info| info.id).ok())?;
        Some(Tile::of_index(range.start + index))
    }

    /// The number and the name of each tileset that has a tile.
    pub(super) fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        let sets = self.sets.iter().enumerate().filter(|(_, range)| !range.is_empty());
        sets.map(|(number, range)| (number, self.all[range.start].tileset()))
    }

    pub(crate) fn get(&self, tile: Tile) -> Option<&TileInfo> {
        self.all.get(tile.index())
    }
}
