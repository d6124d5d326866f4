//! Building a map in code, and changing one.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use truetick_core::Error;

use super::{Grid, Layer, LayerKind, Level, MapObject, Tile, TileInfo, TileMap, TileTable};
use crate::limits;

/// Changes. They leave clones as they are, and a map that was changed no longer follows its file.
impl TileMap {
    /// An orthogonal map with no layers and no tiles. `cell_size` is in pixels. It fails if a cell has no area, or if the
    /// map is past a limit.
    pub fn new(columns: u32, rows: u32, cell_size: Vec2) -> Result<Self, Error> {
        limits::MAP_REACH.check(columns.max(rows).into()).map_err(Error::invalid)?;
        if !(cell_size.is_finite() && cell_size.min_element() > 0.0) {
            return Err(Error::invalid(format!("a cell of {}×{} pixels has no area", cell_size.x, cell_size.y)));
        }
        let grid = Grid::orthogonal(UVec2::new(columns, rows).as_ivec2(), cell_size);
        Ok(Self::of_levels(Level::new("", grid), Vec::new(), TileTable::default()))
    }

    /// Adds a tileset, and returns its tiles. Their ids count from 0. It fails if the name is taken, or past a limit.
    pub fn add_tileset(&mut self, name: &str, tiles: impl IntoIterator<Item = TileInfo>) -> Result<Vec<Tile>, Error> {
        if self.tiles.names().any(|(_, known)| known == name) {
            return Err(Error::invalid(format!("the map has a tileset named \"{name}\" already")));
        }
        let tiles = tiles.into_iter().zip(0..=limits::MAP_TILES.most as u32).map(|(info, id)| TileInfo { id, ..info });
        let table = Arc::make_mut(&mut self.tiles);
        let first = table.all.len();
        table.add_set(name, tiles.collect()).map_err(Error::invalid)?;
        self.is_edited = true;
        Ok((first..table.all.len()).map(Tile::of_index).collect())
    }

    /// Adds an empty layer over the others. It can hold tiles, values and objects. It fails if the name is taken, or past a
    /// limit.
    pub fn add_layer(&mut self, name: &str) -> Result<(), Error> {
        if self.layers().any(|layer| layer.name() == name) {
            return Err(Error::invalid(format!("the map has a layer named \"{name}\" already")));
        }
        limits::LAYERS.check(self.level.layers.len() as u64 + 1).map_err(Error::invalid)?;
        let layer = Layer::new(name, LayerKind::Tiles, self.level.grid);
        self.level_mut().layers.push(Arc::new(layer));
        Ok(())
    }

    /// Puts a tile in a cell, in place of all that it held, or empties it with `None`. It fails if there is no such layer
    /// or tile, or if the cell is too far out.
    pub fn set_tile(&mut self, layer: &str, cell: IVec2, tile: impl Into<Option<Tile>>) -> Result<(), Error> {
        self.set_tile_at(self.layer_index(layer)?, cell, tile.into())
    }

    pub(crate) fn set_tile_at(&mut self, layer: usize, cell: IVec2, tile: Option<Tile>) -> Result<(), Error> {
        check_cell(cell)?;
        let tiles = self.tiles.clone();
        let foreign = || Error::invalid("the tile is not one of this map's");
        let info = tile.map(|tile| tiles.get(tile).ok_or_else(foreign)).transpose()?;
        let layer = self.layer_at(layer);
        layer.clear(cell);
        if let Some((tile, info)) = tile.zip(info) {
            layer.put(cell, tile, info);
        }
        Ok(())
    }

    /// Sets the IntGrid value of a cell; 0 is none. The cell's tiles stay, since only the editor applies its rules. It
    /// fails if there is no such layer, or if the cell is too far out.
    pub fn set_value(&mut self, layer: &str, cell: IVec2, value: u32) -> Result<(), Error> {
        check_cell(cell)?;
        self.layer_mut(layer)?.values.set(cell, value);
        Ok(())
    }

    /// Adds an object to a layer. It fails if there is no such layer.
    pub fn add_object(&mut self, layer: &str, object: MapObject) -> Result<(), Error> {
        self.layer_mut(layer)?.add_object(object);
        Ok(())
    }

    /// Takes out the objects for which `is_taken` is true, so that the map no longer draws them.
    pub fn take_objects(&mut self, mut is_taken: impl FnMut(&MapObject) -> bool) -> Vec<MapObject> {
        let mut taken = Vec::new();
        for index in 0..self.level.layers.len() {
            let objects = self.level.layers[index].objects.iter().cloned();
            let (gone, kept): (Vec<_>, Vec<_>) = objects.partition(&mut is_taken);
            if !gone.is_empty() {
                self.layer_at(index).set_objects(kept);
                taken.extend(gone);
            }
        }
        taken
    }

    fn level_mut(&mut self) -> &mut Level {
        self.is_edited = true;
        Arc::make_mut(&mut self.level)
    }

    fn layer_mut(&mut self, name: &str) -> Result<&mut Layer, Error> {
        let index = self.layer_index(name)?;
        Ok(self.layer_at(index))
    }

    pub(crate) fn layer_at(&mut self, index: usize) -> &mut Layer {
        Arc::make_mut(&mut self.level_mut().layers[index])
    }
}

fn check_cell(cell: IVec2) -> Result<(), Error> {
    limits::cell(cell).map_err(Error::invalid)
}
