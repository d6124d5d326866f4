//! Tiles where they stand.

use glam::{Affine2, IVec2, Mat2, Vec2, Vec2Swizzles, vec2};
use truetick_core::Rect;

use super::cells::CellRange;
use super::grid::{bounds, corners};
use super::layer::Stacked;
use super::{Layer, MapLayer, MapObject, Orientation, Tile, TileInfo, TileMap};

/// A tile in its place in a layer.
///
/// [`MapLayer`] has an example.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile<'a> {
    layer: MapLayer<'a>,
    cell: IVec2,
    tile: Tile,
    info: &'a TileInfo,
    shift: Vec2,
    pub(crate) opacity: f32,
    /// 0 for a cell's own tile.
    stack_order: u32,
}

impl<'a> PlacedTile<'a> {
    /// The cell that holds it.
    pub fn cell(&self) -> IVec2 {
        self.cell
    }

    /// The tile, with its flips.
    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// Its picture, class, properties and shapes.
    pub fn info(&self) -> &'a TileInfo {
        self.info
    }

    /// From pixels of its picture, which its shapes are in too, to the map: flips, offsets and all.
    pub fn transform(&self) -> Affine2 {
        let (grid, info, flips) = (&self.layer.layer.grid, self.info, self.tile.flips());
        let is_hexagonal = grid.orientation == Orientation::Hexagonal;
        let (size, scale) =
            if info.fills_cell { (grid.cell, info.scale_to(grid.cell)) } else { (info.size, Vec2::ONE) };
        let size = if flips.diagonal && !is_hexagonal { size.yx() } else { size };
        let cell = self.layer.cell_rect(self.cell);
        let foot = vec2(cell.position.x, cell.end().y) + self.shift + info.offset * scale;
        let center = foot + vec2(size.x, -size.y) / 2.0;
        let axes = flips.matrix(is_hexagonal) * Mat2::from_diagonal(scale);
        Affine2::from_mat2_translation(axes, center - axes * (info.size / 2.0))
    }

    /// The box around its picture.
    pub fn bounds(&self) -> Rect {
        let transform = self.transform();
        bounds(corners(Rect::new(Vec2::ZERO, self.info.size)).map(|corner| transform.transform_point2(corner)))
    }

    /// A layer's tiles are drawn from the least of these to the greatest.
    pub(crate) fn drawing_order(&self) -> (u32, [i32; 2]) {
        (self.stack_order, self.layer.layer.grid.drawing_order(self.cell))
    }
}

impl<'a> MapLayer<'a> {
    /// All its tiles, in an order that is the same in every run.
    pub fn tiles(self) -> impl Iterator<Item = PlacedTile<'a>> {
        self.tiles_within(CellRange { first: IVec2::MIN, last: IVec2::MAX })
    }

    /// The tiles whose cells, pictures or shapes touch `area`, and perhaps a few around them.
    pub fn tiles_in(self, area: Rect) -> impl Iterator<Item = PlacedTile<'a>> {
        let (range, Layer { reach, usual_reach, .. }) = (self.cells_near(area, self.layer.usual_reach), self.layer);
        self.tiles_of(range, if reach > usual_reach { self.cells_near(area, *reach) } else { range })
    }

    pub(crate) fn tiles_within(self, range: CellRange) -> impl Iterator<Item = PlacedTile<'a>> {
        self.tiles_of(range, range)
    }

    /// Those in `range`, and the large ones in `wider`.
    fn tiles_of(self, range: CellRange, wider: CellRange) -> impl Iterator<Item = PlacedTile<'a>> {
        let layer = self.layer;
        let own = layer.tiles.near(range, wider).filter_map(|(cell, word)| {
            Some((cell, Stacked { tile: Tile::of_word(word)?, shift: Vec2::ZERO, opacity: 1.0, order: 0 }))
        });
        let stacked =
            layer.stacks_in(range).flat_map(|(cell, stack)| stack.iter().map(move |&stacked| (cell, stacked)));
        own.chain(stacked).filter_map(move |(cell, Stacked { tile, shift, opacity, order })| {
            let info = self.map.info(tile)?;
            Some(PlacedTile { layer: self, cell, tile, info, shift, opacity, stack_order: order })
        })
    }
}

impl MapObject {
    /// The tile that it shows, and the way from the pixels of that tile's picture to the map.
    pub fn picture<'a>(&self, map: &'a TileMap) -> Option<(&'a TileInfo, Affine2)> {
        let (flips, info) = (self.tile?.flips(), map.info(self.tile?)?);
        let is_hexagonal = map.orientation() == Orientation::Hexagonal;
        let mut center = self.area.center();
        if flips.diagonal && !is_hexagonal {
            // With its axes swapped, it still stands on its bottom left corner.
            center += (self.size().y - self.size().x) / 2.0;
        }
        let axes = flips.matrix(is_hexagonal) * Mat2::from_diagonal(info.scale_to(self.size()));
        Some((info, self.transform * Affine2::from_mat2_translation(axes, center - axes * (info.size / 2.0))))
    }
}
