//! A layer as it is kept, and as a game sees it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{IVec2, Vec2};

use super::cells::{CellRange, Cells, Key};
use super::{Grid, MapObject, Orientation, Properties, Tile, TileInfo, TileMap};
use crate::picture::{Color, Rect, Region};

/// What a layer was made for in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles; also an auto-layer of LDtk's, and a layer that was made in code.
    Tiles,
    /// LDtk's numbers in cells, with the tiles that its rules gave.
    IntGrid,
    /// Objects or entities.
    Objects,
    /// One picture.
    Image,
}

/// How a layer is shown. Groups are multiplied into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) is_visible: bool,
    pub(crate) offset: Vec2,
    pub(crate) parallax: Vec2,
    /// Red, green, blue and opacity, from 0 to 1.
    pub(crate) tint: glam::Vec4,
    pub(crate) blend: LayerBlend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LayerBlend {
    Normal,
    Add,
    Multiply,
    Screen,
}

impl Style {
    pub(crate) const PLAIN: Self = Self {
        is_visible: true,
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: glam::Vec4::ONE,
        blend: LayerBlend::Normal,
    };

    /// The tint of something in the layer that has an opacity of its own.
    pub(crate) fn color(&self, opacity: f32) -> Color {
        let [r, g, b, a] = self.tint.with_w(self.tint.w * opacity).to_array().map(|part| (part * 255.0 + 0.5) as u8);
        Color::rgba(r, g, b, a)
    }
}

/// The picture of an image layer.
#[derive(Clone)]
pub(crate) struct Backdrop {
    pub(crate) region: Region,
    /// Before the layer's offset.
    pub(crate) area: Rect,
    pub(crate) repeats: glam::BVec2,
    /// It shows only inside this.
    pub(crate) clip: Option<Rect>,
}

/// A tile that its cell cannot hold: it lies over another, between cells, or is faded.
#[derive(Clone, Copy)]
pub(super) struct Stacked {
    pub(super) tile: Tile,
    /// From where the cell's own tile would be.
    pub(super) shift: Vec2,
    pub(super) opacity: f32,
    /// Its place among the layer's stacked tiles, from 1.
    pub(super) order: u32,
}

#[derive(Clone)]
pub(crate) struct Layer {
    /// With its groups: `group/layer`.
    pub(crate) path: String,
    pub(crate) own_name: String,
    pub(crate) class: String,
    pub(crate) kind: LayerKind,
    pub(crate) grid: Grid,
    pub(crate) style: Style,
    pub(crate) properties: Properties,
    pub(crate) values: Cells,
    pub(crate) value_names: Arc<BTreeMap<u32, String>>,
    pub(crate) objects: Arc<Vec<MapObject>>,
    /// Whether objects are drawn from the top of the map down, and not in their order.
    pub(crate) sorts_objects: bool,
    pub(crate) backdrop: Option<Backdrop>,
    pub(super) tiles: Cells,
    pub(super) stacks: Arc<BTreeMap<Key, Vec<Stacked>>>,
    pub(super) stacked_cells: Option<CellRange>,
    stacked_count: u32,
    /// The farthest that a tile or its shapes may reach out of its cell.
    pub(super) reach: f32,
    /// Names its tiles for whatever keeps a picture of them. Logic never sees it.
    pub(crate) revision: u64,
}

fn new_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Layer {
    pub(crate) fn new(name: &str, kind: LayerKind, grid: Grid) -> Self {
        Self {
            path: name.into(),
            own_name: name.into(),
            class: String::new(),
            kind,
            grid,
            style: Style::PLAIN,
            properties: Properties::default(),
            values: Cells::default(),
            value_names: Arc::default(),
            objects: Arc::default(),
            sorts_objects: false,
            backdrop: None,
            tiles: Cells::default(),
            stacks: Arc::default(),
            stacked_cells: None,
            stacked_count: 0,
            reach: 0.0,
            revision: new_revision(),
        }
    }

    /// For a layer that has not been drawn yet, or after `clear`.
    pub(crate) fn put(&mut self, cell: IVec2, tile: Tile, info: &TileInfo) {
        self.tiles.set(cell, tile.word());
        self.reach = self.reach.max(self.reach_of(tile, info));
    }

    /// Adds a tile over all that the layer has.
    pub(crate) fn stack(&mut self, cell: IVec2, tile: Tile, info: &TileInfo, shift: Vec2, opacity: f32) {
        self.stacked_count += 1;
        let stack = Arc::make_mut(&mut self.stacks).entry(cell.into()).or_insert_with(|| Vec::with_capacity(1));
        stack.push(Stacked { tile, shift, opacity, order: self.stacked_count });
        let this = CellRange::of(cell);
        self.stacked_cells = Some(self.stacked_cells.map_or(this, |cells| cells.union(this)));
        self.reach = self.reach.max(self.reach_of(tile, info) + shift.abs().max_element());
    }

    pub(super) fn clear(&mut self, cell: IVec2) {
        self.tiles.set(cell, 0);
        if self.stacks.contains_key(&cell.into()) {
            Arc::make_mut(&mut self.stacks).remove(&cell.into());
        }
        self.revision = new_revision();
    }

    fn reach_of(&self, tile: Tile, info: &TileInfo) -> f32 {
        let cell = self.grid.cell;
        let scale = if info.fills_cell { info.scale_to(cell) } else { Vec2::ONE };
        let size = info.size * scale;
        let flips = tile.flips();
        let picture = match (self.grid.orientation, flips.diagonal || flips.third_turn) {
            (Orientation::Hexagonal, true) => size.max_element(),
            (_, true) => size.max_element() - cell.min_element(),
            (_, false) => (size - cell).max_element(),
        };
        picture.max(0.0) + (info.overhang + info.offset.abs().max_element()) * scale.max_element()
    }

    pub(crate) fn add_object(&mut self, object: MapObject) {
        Arc::make_mut(&mut self.objects).push(object);
    }

    pub(crate) fn has_tiles(&self) -> bool {
        self.tiles.used().or(self.stacked_cells).is_some()
    }

    /// How many cells it keeps memory for.
    pub(crate) fn capacity(&self) -> u64 {
        self.tiles.capacity() + self.values.capacity()
    }
}

/// One layer of a [`TileMap`], to read or to draw. Its places are map pixels, with its offset and without parallax.
#[derive(Clone, Copy)]
pub struct MapLayer<'a> {
    pub(crate) map: &'a TileMap,
    pub(crate) layer: &'a Layer,
}

impl<'a> MapLayer<'a> {
    /// Its name, after those of the groups that it is in: `group/layer`.
    pub fn name(self) -> &'a str {
        &self.layer.path
    }

    /// Its class, or `""`.
    pub fn class(self) -> &'a str {
        &self.layer.class
    }

    /// What it was made for.
    pub fn kind(self) -> LayerKind {
        self.layer.kind
    }

    /// Its custom properties, with those of its groups.
    pub fn properties(self) -> &'a Properties {
        &self.layer.properties
    }

    /// Whether it is drawn with the map.
    pub fn is_visible(self) -> bool {
        self.layer.style.is_visible
    }

    /// How far it is moved, in pixels.
    pub fn offset(self) -> Vec2 {
        self.layer.style.offset
    }

    /// How fast it scrolls: 1 with the map, and 0 not at all.
    pub fn parallax(self) -> Vec2 {
        self.layer.style.parallax
    }

    /// In pixels. In LDtk each layer has its own.
    pub fn cell_size(self) -> Vec2 {
        self.layer.grid.cell
    }

    /// The cell that `point` lies in.
    pub fn cell_at(self, point: Vec2) -> IVec2 {
        self.layer.grid.cell_at(point - self.offset())
    }

    /// The box of a cell. Its tile stands on the bottom left corner.
    pub fn cell_rect(self, cell: IVec2) -> Rect {
        let rect = self.layer.grid.cell_rect(cell);
        Rect::new(rect.position + self.offset(), rect.size)
    }

    /// The tile in a cell; of several, the top one.
    pub fn tile(self, cell: IVec2) -> Option<Tile> {
        let top = self.layer.stacks.get(&cell.into()).and_then(|stack| stack.last());
        top.map(|stacked| stacked.tile).or_else(|| Tile::of_word(self.layer.tiles.get(cell)))
    }

    /// The IntGrid value in a cell, or 0.
    pub fn value(self, cell: IVec2) -> u32 {
        self.layer.values.get(cell)
    }

    /// The name that the editor gives to an IntGrid value.
    pub fn value_name(self, value: u32) -> Option<&'a str> {
        self.layer.value_names.get(&value).map(String::as_str)
    }

    /// Each cell that has an IntGrid value, with that value.
    pub fn values(self) -> impl Iterator<Item = (IVec2, u32)> + 'a {
        self.layer.values.within(CellRange { first: IVec2::MIN, last: IVec2::MAX })
    }

    /// As `values`, for the cells that touch `area` and perhaps a few around them.
    pub fn values_in(self, area: Rect) -> impl Iterator<Item = (IVec2, u32)> + 'a {
        self.layer.values.within(self.cells_near(area, 0.0))
    }

    /// Its objects, in the file's order.
    pub fn objects(self) -> &'a [MapObject] {
        &self.layer.objects
    }

    pub(super) fn cells_near(self, area: Rect, reach: f32) -> CellRange {
        self.layer.grid.cells_touching(Rect::new(area.position - self.offset() - reach, area.size + reach * 2.0))
    }
}

impl fmt::Debug for MapLayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MapLayer({:?}, {:?})", self.name(), self.kind())
    }
}
