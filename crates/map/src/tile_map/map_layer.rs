use std::fmt;

use glam::{IVec2, Vec2};
use truetick_core::Rect;

use super::TileMap;
use crate::cells::CellRange;
use crate::{Layer, LayerKind, MapObject, Properties, Tile};

/// One layer of a [`TileMap`], to read or to draw. Its places are map pixels, with its offset and without parallax.
///
/// ```
/// # use {truetick_core::*, truetick_map::*};
/// fn touches_spikes(map: &TileMap, hero: Rect) -> bool {
///     let is_spikes = |tile: PlacedTile| tile.info().class() == "spikes" && tile.bounds().overlaps(hero);
///     map.layers().filter(|layer| layer.kind() == LayerKind::Tiles).any(|layer| layer.tiles_in(hero).any(is_spikes))
/// }
/// ```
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
        let top = self.layer.stacks_in(CellRange::of(cell)).next().and_then(|(_, stack)| stack.last());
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

    pub(crate) fn cells_near(self, area: Rect, reach: f32) -> CellRange {
        self.layer.grid.cells_touching(Rect::new(area.position - self.offset() - reach, area.size + reach * 2.0))
    }
}

impl fmt::Debug for MapLayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MapLayer({:?}, {:?})", self.name(), self.kind())
    }
}
