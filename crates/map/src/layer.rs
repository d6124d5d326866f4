//! A layer as it is kept.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Affine2, IVec2, Vec2};
use truetick_core::{Color, Rect, Region};

use super::cells::{CellRange, Cells, Key};
use super::{Grid, MapObject, Orientation, Properties, Tile, TileInfo};

/// Changes to tiles are tracked for this many cells each way together.
pub(crate) const BLOCK: i32 = 16;

/// What a layer was made for in the editor.
///
/// [`MapLayer`](crate::MapLayer) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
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
    /// Whether its parallax also makes it smaller, as if it were farther away.
    pub(crate) is_scaled: bool,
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
        is_scaled: false,
        tint: glam::Vec4::ONE,
        blend: LayerBlend::Normal,
    };

    /// Where parallax puts the layer, in a view with that `center`. A layer that is not scaled is in its place when
    /// the view is centred on `origin`.
    pub(crate) fn parallax_at(&self, center: Vec2, origin: Vec2) -> Affine2 {
        let lag = Vec2::ONE - self.parallax;
        if !self.is_scaled {
            return Affine2::from_translation(lag * (center - origin));
        }
        let scale = Affine2::from_scale(Vec2::splat(self.parallax.x.max(0.01)));
        Affine2::from_translation(self.offset + lag * center) * scale * Affine2::from_translation(-self.offset)
    }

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
    /// By id, the first object that has it.
    object_places: Arc<HashMap<String, usize>>,
    /// Whether objects are drawn from the top of the map down, and not in their order.
    pub(crate) sorts_objects: bool,
    pub(crate) backdrop: Option<Backdrop>,
    pub(super) tiles: Cells,
    /// As they were loaded. They never change, so that clones can share them.
    stacks: Arc<BTreeMap<Key, Vec<Stacked>>>,
    /// Not zero where a stack has been taken away.
    pub(super) unstacked: Cells,
    stacked_cells: Option<CellRange>,
    stacked_count: u32,
    /// The farthest that a tile or its shapes may reach out of its cell.
    pub(super) reach: f32,
    /// The same without the large tiles, which `tiles` has as reaching far.
    pub(super) usual_reach: f32,
    /// These three are for whatever keeps a picture of it, and logic never sees them. Clones share the id.
    pub(crate) id: u32,
    /// It names its tiles as they are now.
    pub(crate) revision: u32,
    /// For each block of `BLOCK` cells each way that has been changed, the revision that last did so.
    pub(crate) block_revisions: Cells,
}

fn new_revision() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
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
            object_places: Arc::default(),
            sorts_objects: false,
            backdrop: None,
            tiles: Cells::default(),
            stacks: Arc::default(),
            unstacked: Cells::default(),
            stacked_cells: None,
            stacked_count: 0,
            reach: 0.0,
            usual_reach: 0.0,
            id: new_revision(),
            revision: 0,
            block_revisions: Cells::default(),
        }
    }

    /// For a layer that has not been drawn yet, or after `clear`.
    pub(crate) fn put(&mut self, cell: IVec2, tile: Tile, info: &TileInfo) {
        let reach = self.reach_of(tile, info);
        let is_large = reach > self.grid.cell.max_element();
        self.tiles.set_reaching(cell, tile.word(), is_large);
        self.reach = self.reach.max(reach);
        if !is_large {
            self.usual_reach = self.usual_reach.max(reach);
        }
    }

    /// Adds a tile over all that the layer has, while it is loaded.
    pub(crate) fn stack(&mut self, cell: IVec2, tile: Tile, info: &TileInfo, shift: Vec2, opacity: f32) {
        self.stacked_count += 1;
        let stack = Arc::make_mut(&mut self.stacks).entry(cell.into()).or_insert_with(|| Vec::with_capacity(1));
        stack.push(Stacked { tile, shift, opacity, order: self.stacked_count });
        let this = CellRange::of(cell);
        self.stacked_cells = Some(self.stacked_cells.map_or(this, |cells| cells.union(this)));
        self.usual_reach = self.usual_reach.max(self.reach_of(tile, info) + shift.abs().max_element());
        self.reach = self.reach.max(self.usual_reach);
    }

    pub(super) fn clear(&mut self, cell: IVec2) {
        self.tiles.set(cell, 0);
        if self.stacks.contains_key(&cell.into()) {
            self.unstacked.set(cell, 1);
        }
        self.revision = new_revision();
        self.block_revisions.set(cell.div_euclid(IVec2::splat(BLOCK)), self.revision);
    }

    /// The stacks in `range`, row by row.
    pub(super) fn stacks_in(&self, range: CellRange) -> impl Iterator<Item = (IVec2, &[Stacked])> {
        let range = self.stacked_cells.and_then(|cells| cells.intersection(range));
        let stacks = range.into_iter().flat_map(|range| range.entries(&self.stacks));
        stacks
            .map(|(key, stack)| (IVec2::new(key.x, key.y), &stack[..]))
            .filter(|&(cell, _)| self.unstacked.get(cell) == 0)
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
        if !object.id().is_empty() {
            Arc::make_mut(&mut self.object_places).entry(object.id().into()).or_insert(self.objects.len());
        }
        Arc::make_mut(&mut self.objects).push(object);
    }

    pub(super) fn set_objects(&mut self, objects: Vec<MapObject>) {
        (self.objects, self.object_places) = Default::default();
        objects.into_iter().for_each(|object| self.add_object(object));
    }

    pub(super) fn object_with_id(&self, id: &str) -> Option<&MapObject> {
        Some(&self.objects[*self.object_places.get(id)?])
    }

    /// Around every cell that has held a tile.
    pub(crate) fn used_cells(&self) -> Option<CellRange> {
        self.tiles.used().into_iter().chain(self.stacked_cells).reduce(CellRange::union)
    }

    /// The blocks of `side` cells each way that may hold a tile in `range`, in order. `side` is a multiple of 32.
    pub(crate) fn used_blocks(&self, range: CellRange, side: i32) -> Vec<IVec2> {
        let cells = self.tiles.kept_corners(range).chain(self.stacks_in(range).map(|(cell, _)| cell));
        let mut blocks: Vec<_> = cells.map(|cell| cell.div_euclid(IVec2::splat(side))).collect();
        blocks.sort_unstable_by_key(IVec2::to_array);
        blocks.dedup();
        blocks
    }

    /// Whether the order in which its cells are drawn can make a difference.
    pub(crate) fn has_overlaps(&self) -> bool {
        self.reach > 0.0 || self.grid.orientation != Orientation::Orthogonal
    }

    /// How many cells it keeps memory for.
    pub(crate) fn capacity(&self) -> u64 {
        self.tiles.capacity() + self.values.capacity()
    }
}
