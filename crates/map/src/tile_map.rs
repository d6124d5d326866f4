mod map_layer;
mod saved;

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use truetick_core::{AssetPath, Color, Error, Handle, Rect};

use super::cells::CellRange;
use super::grid::bounds;
use super::{Grid, Layer, LayerKind, MapObject, Orientation, Properties, Tile, TileInfo, TileTable};

pub use self::map_layer::MapLayer;

/// A level: a map of Tiled's, a level of an LDtk project, or one that is built in code.
///
/// Its places are map pixels, with y down. A clone is cheap, and shares all that neither of the two has changed.
///
/// ```
/// # use {truetick_core::*, truetick_map::*};
/// # let picture = Image::from_rgba(16, 16, vec![255; 16 * 16 * 4])?;
/// let mut map = TileMap::new(40, 30, vec2(16.0, 16.0))?;
/// let tiles: Vec<Tile> = map.add_tileset("cave", [TileInfo::new(&picture).with_class("rock")])?;
/// map.add_layer("Walls")?;
/// map.set_tile("Walls", ivec2(2, 1), tiles[0])?;
///
/// assert_eq!(map.orientation(), Orientation::Orthogonal);
/// assert_eq!(map.layer("Walls")?.tile(map.cell_at(vec2(40.0, 20.0))), Some(tiles[0]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap {
    pub(crate) level: Arc<Level>,
    pub(crate) tiles: Arc<TileTable>,
    pub(super) file: Handle<File>,
    /// Once it is changed, it no longer follows its file.
    pub(super) is_edited: bool,
}

/// The levels as they were loaded.
#[derive(Clone)]
pub(super) struct File {
    levels: Vec<Arc<Level>>,
    tiles: Arc<TileTable>,
}

#[derive(Clone)]
pub(crate) struct Level {
    /// What tells it from the file's other levels, also after a reload.
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) world: String,
    pub(crate) world_position: Vec2,
    pub(crate) neighbours: Vec<Neighbour>,
    pub(crate) grid: Grid,
    pub(crate) bounds: Rect,
    pub(crate) background: Option<Color>,
    /// Whether it is drawn as LDtk does: over its background, and cut at its bounds.
    pub(crate) is_framed: bool,
    pub(crate) parallax_origin: Vec2,
    pub(crate) properties: Properties,
    /// Lowest first.
    pub(crate) layers: Vec<Arc<Layer>>,
}

#[derive(Clone)]
pub(crate) struct Neighbour {
    pub(crate) direction: String,
    /// An index into the file's levels.
    pub(crate) level: usize,
}

impl Level {
    pub(crate) fn new(name: &str, grid: Grid) -> Self {
        Self {
            id: String::new(),
            name: name.into(),
            class: String::new(),
            world: String::new(),
            world_position: Vec2::ZERO,
            neighbours: Vec::new(),
            grid,
            bounds: grid.declared_bounds(),
            background: None,
            is_framed: false,
            parallax_origin: Vec2::ZERO,
            properties: Properties::default(),
            layers: Vec::new(),
        }
    }

    /// Sets the bounds of an infinite map as Tiled does: around the blocks of 16 by 16 cells that have a tile.
    pub(crate) fn fit_to_chunks(&mut self) {
        const SIDE: IVec2 = IVec2::splat(16);
        if let Some(used) = self.layers.iter().filter_map(|layer| layer.tiles.used()).reduce(CellRange::union) {
            let (first, last) = (used.first.div_euclid(SIDE) * SIDE, used.last.div_euclid(SIDE) * SIDE + SIDE - 1);
            self.bounds = self.grid.bounds(CellRange { first, last });
        }
    }
}

impl TileMap {
    pub(crate) fn of_levels(first: Level, others: Vec<Level>, tiles: TileTable) -> Self {
        let (level, tiles) = (Arc::new(first), Arc::new(tiles));
        let levels = std::iter::once(level.clone()).chain(others.into_iter().map(Arc::new)).collect();
        let file = Handle::new(File { levels, tiles: tiles.clone() });
        Self { level, tiles, file, is_edited: false }
    }

    /// The same map, which has just been read from that file.
    pub(crate) fn with_path(self, path: AssetPath) -> Self {
        Self { file: Handle::loaded(File::clone(&self.file), path), ..self }
    }

    /// The level's identifier; for a map of Tiled's, its file's name without the ending.
    pub fn name(&self) -> &str {
        &self.level.name
    }

    /// Its class, or `""`.
    pub fn class(&self) -> &str {
        &self.level.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.level.properties
    }

    /// The colour behind it. An LDtk level draws it; a map of Tiled's leaves that to the game.
    pub fn background(&self) -> Option<Color> {
        self.level.background
    }

    /// The box around its cells; for an infinite map, around those that the file uses.
    pub fn bounds(&self) -> Rect {
        self.level.bounds
    }

    /// The box that the editor's picture of it covers: `bounds`, widened by image layers and by layers' offsets.
    pub fn picture_bounds(&self) -> Rect {
        let own = self.bounds();
        let of_layer = |layer: &Arc<Layer>| {
            let offset = layer.style.offset;
            let Some(backdrop) = &layer.backdrop else {
                return (layer.kind == LayerKind::Tiles).then(|| [own.position + offset, own.end() + offset]);
            };
            let corners = [backdrop.area.position + offset, backdrop.area.end() + offset];
            Some(corners.map(|corner| Vec2::select(backdrop.repeats, own.position, corner)))
        };
        let layers = self.level.layers.iter().filter(|_| !self.level.is_framed).filter_map(of_layer);
        bounds(layers.flatten().chain([own.position, own.end()]))
    }

    /// How its cells are arranged.
    pub fn orientation(&self) -> Orientation {
        self.level.grid.orientation
    }

    /// Its columns and rows, as the file declares them. Cells outside them can hold tiles too.
    pub fn size_in_cells(&self) -> IVec2 {
        self.level.grid.counts
    }

    /// In pixels. A layer may have an offset, and in LDtk a size of its own: see [`MapLayer::cell_at`].
    pub fn cell_size(&self) -> Vec2 {
        self.level.grid.cell
    }

    /// The cell that `point` lies in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.level.grid.cell_at(point)
    }

    /// The box of a cell. Its tile stands on the bottom left corner.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        self.level.grid.cell_rect(cell)
    }

    /// How many tiles its tilesets have.
    pub fn tile_count(&self) -> usize {
        self.tiles.all.len()
    }

    /// Its layers, lowest first. A group is not one of them: its layers are.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = MapLayer<'_>> + ExactSizeIterator {
        self.level.layers.iter().map(|layer| MapLayer { map: self, layer })
    }

    /// The lowest layer of that name, with its groups or without. It fails if there is none.
    pub fn layer(&self, name: &str) -> Result<MapLayer<'_>, Error> {
        Ok(MapLayer { map: self, layer: &self.level.layers[self.layer_index(name)?] })
    }

    pub(super) fn layer_index(&self, name: &str) -> Result<usize, Error> {
        let layers = &self.level.layers;
        let by_path = layers.iter().position(|layer| layer.path == name);
        let found = by_path.or_else(|| layers.iter().position(|layer| layer.own_name == name));
        found.ok_or_else(|| Error::unknown_name("layer", name, self.layers().map(MapLayer::name)))
    }

    /// The objects of all its layers, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers().flat_map(MapLayer::objects)
    }

    /// The objects of that class.
    pub fn objects_of<'a>(&'a self, class: &'a str) -> impl Iterator<Item = &'a MapObject> {
        self.objects().filter(move |object| object.class() == class)
    }

    /// The first object of that name. It fails if there is none.
    pub fn object(&self, name: &str) -> Result<&MapObject, Error> {
        let names = || self.objects().map(MapObject::name).filter(|name| !name.is_empty());
        self.objects().find(|object| object.name() == name).ok_or_else(|| Error::unknown_name("object", name, names()))
    }

    /// The object of this level that a reference names.
    pub fn object_with_id(&self, id: &str) -> Option<&MapObject> {
        self.level.layers.iter().find_map(|layer| layer.object_with_id(id))
    }

    /// The tile that has the number `id` in a tileset. It fails if there is none.
    pub fn tile(&self, tileset: &str, id: u32) -> Result<Tile, Error> {
        let found = self.tiles.names().find(|&(_, name)| name == tileset);
        let names = || self.tiles.names().map(|(_, name)| name);
        let (set, _) = found.ok_or_else(|| Error::unknown_name("tileset", tileset, names()))?;
        self.tiles.find(set, id).ok_or_else(|| Error::invalid(format!("the tileset \"{tileset}\" has no tile {id}")))
    }

    /// What a tile stands for. `None` only for one of another map.
    pub fn info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tiles.get(tile)
    }

    /// Every level of its file, as loaded. A map of Tiled's is one level, and a world has one for each map.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = TileMap> {
        self.file.levels.iter().map(|level| self.sibling(level))
    }

    /// The level of its file that has that name or iid, as loaded. In a world of Tiled's, a map's path does too. It fails
    /// if there is none.
    pub fn level(&self, name: &str) -> Result<TileMap, Error> {
        let levels = &self.file.levels;
        let found = levels.iter().find(|level| level.name == name || (!name.is_empty() && level.id == name));
        let names = || levels.iter().map(|level| &level.name);
        found.map(|level| self.sibling(level)).ok_or_else(|| Error::unknown_name("level", name, names()))
    }

    /// The name of its world, in an LDtk project that has several, or `""`.
    pub fn world(&self) -> &str {
        &self.level.world
    }

    /// Where its top left corner is in its world.
    pub fn world_position(&self) -> Vec2 {
        self.level.world_position
    }

    /// The levels that touch it, each with LDtk's word for where it lies: `n`, `se`, `<` for below, and so on.
    pub fn neighbours(&self) -> impl Iterator<Item = (&str, TileMap)> {
        let neighbours = self.level.neighbours.iter();
        neighbours.filter_map(|next| Some((next.direction.as_str(), self.sibling(self.file.levels.get(next.level)?))))
    }

    fn sibling(&self, level: &Arc<Level>) -> Self {
        Self { level: level.clone(), tiles: self.file.tiles.clone(), file: self.file.clone(), is_edited: false }
    }

    /// The same level in the newest version of its file, unless it is that, was changed, or is gone.
    pub(crate) fn reloaded(&self) -> Option<Self> {
        let newest = Self::first_of(self.file.newer().filter(|_| !self.is_edited)?);
        newest.file.levels.iter().find(|level| level.id == self.level.id).map(|level| newest.sibling(level))
    }

    /// What a layer of an older version has become. Several may share a name.
    pub(crate) fn same_layer(&self, old: MapLayer<'_>) -> Option<MapLayer<'_>> {
        let is_namesake = |layer: &MapLayer<'_>| layer.name() == old.name();
        let rank = old.map.layers().filter(is_namesake).position(|layer| std::ptr::eq(layer.layer, old.layer))?;
        self.layers().filter(|layer| layer.name() == old.name()).nth(rank)
    }

    /// Every file has a level.
    pub(crate) fn first_of(file: Handle<File>) -> Self {
        Self { level: file.levels[0].clone(), tiles: file.tiles.clone(), file, is_edited: false }
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, layers) = (self.size_in_cells(), self.level.layers.len());
        write!(f, "TileMap({:?}, {}×{} cells, {layers} layers)", self.name(), cells.x, cells.y)
    }
}
