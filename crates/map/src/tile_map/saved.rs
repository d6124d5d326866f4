//! A `TileMap` in a save: its file, and how it differs from that.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};
use truetick_core::{AssetPath, Error, Handle, is_default, serde_as_saved};

use crate::cells::Cells;
use crate::{Layer, LayerKind, MapObject, Tile, TileInfo, TileMap, limits};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    #[serde(skip_serializing_if = "is_default")]
    file: Option<AssetPath>,
    /// Its id, in a file of several levels.
    #[serde(skip_serializing_if = "is_default")]
    level: Option<String>,
    /// What `TileMap::new` was given, for a map that has no file.
    #[serde(skip_serializing_if = "is_default")]
    grid: Option<Blank>,
    /// Those that the game has added.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tilesets: Vec<Vec<TileInfo>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layers: Vec<LayerChanges>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Blank {
    cells: UVec2,
    cell_size: Vec2,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct LayerChanges {
    name: String,
    /// How many layers below it have the same name.
    #[serde(default, skip_serializing_if = "is_default")]
    namesakes: usize,
    /// The game has added the layer.
    #[serde(default, skip_serializing_if = "is_default")]
    added: bool,
    /// Zero is an empty cell.
    #[serde(default, skip_serializing_if = "is_default")]
    tiles: Vec<Run>,
    #[serde(default, skip_serializing_if = "is_default")]
    values: Vec<Run>,
    /// The ids of the file's objects that are gone.
    #[serde(default, skip_serializing_if = "is_default")]
    taken: Vec<Arc<str>>,
    #[serde(default, skip_serializing_if = "is_default")]
    objects: Vec<MapObject>,
}

/// A cell, and what it and those to its right hold.
type Run = (IVec2, Vec<u32>);

impl TileMap {
    fn to_saved(&self) -> Saved {
        let levels = &self.file.levels;
        let loaded = levels.iter().find(|level| level.id == self.level.id).unwrap_or(&levels[0]);
        let file = Some(Handle::path_of(&self.file).clone()).filter(|path| path.as_str().is_some());
        let blank = Blank { cells: self.size_in_cells().as_uvec2(), cell_size: self.cell_size() };
        let changes = self.level.layers.iter().enumerate().filter_map(|(index, layer)| {
            let namesakes = || self.level.layers[..index].iter().filter(|below| below.path == layer.path).count();
            LayerChanges::between(loaded.layers.get(index), layer)
                .map(|changes| LayerChanges { namesakes: namesakes(), ..changes })
        });
        Saved {
            level: (levels.len() > 1).then(|| self.level.id.clone()),
            grid: file.is_none().then_some(blank),
            file,
            tilesets: self
                .tiles
                .sets()
                .skip(self.file.tiles.sets().len())
                .filter(|set| !set.is_empty())
                .map(Vec::from)
                .collect(),
            layers: changes.collect(),
        }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        let mut map = match (saved.file, saved.grid) {
            (Some(file), _) => file.load()?,
            (None, Some(Blank { cells, cell_size })) => Self::new(cells.x, cells.y, cell_size)?,
            (None, None) => return Err(Error::invalid("a map needs a file or a grid")),
        };
        if let Some(id) = saved.level {
            let level = map.levels().find(|level| level.level.id == id);
            map = level.ok_or_else(|| Error::invalid(format!("the map's file has no level with the id {id:?}")))?;
        }
        for tiles in saved.tilesets {
            let name = tiles.first().map(|tile| tile.tileset.clone()).unwrap_or_default();
            map.add_tileset(&name, tiles)?;
        }
        let mut cells = 0;
        for changes in &saved.layers {
            limits::MAP_CELLS.add(&mut cells, changes.most_new_cells()).map_err(Error::invalid)?;
        }
        saved.layers.into_iter().try_for_each(|changes| changes.apply(&mut map))?;
        Ok(map)
    }
}

impl LayerChanges {
    /// `None` if the layer is as it was `loaded`.
    fn between(loaded: Option<&Arc<Layer>>, layer: &Arc<Layer>) -> Option<Self> {
        if loaded.is_some_and(|loaded| Arc::ptr_eq(loaded, layer)) {
            return None;
        }
        let added = loaded.is_none();
        let loaded = loaded.cloned().unwrap_or_else(|| Arc::new(Layer::new("", LayerKind::Tiles, layer.grid)));
        let tiles = layer.tiles.changed_from(&loaded.tiles).chain(layer.unstacked.changed_from(&loaded.unstacked));
        let (tiles, values) =
            (runs(&layer.tiles, tiles), runs(&layer.values, layer.values.changed_from(&loaded.values)));
        let (taken, objects) = changed_objects(&loaded.objects, &layer.objects);
        let changes = Self { added, tiles, values, taken, objects, ..Self::default() };
        (!is_default(&changes)).then(|| Self { name: layer.path.clone(), ..changes })
    }

    /// Memory is kept for a whole chunk around each cell.
    fn most_new_cells(&self) -> u64 {
        [&self.tiles, &self.values].into_iter().map(|runs| Cells::capacity_for(cells(runs).map(|(cell, _)| cell))).sum()
    }

    fn apply(self, map: &mut TileMap) -> Result<(), Error> {
        if self.added {
            map.add_layer(&self.name)?;
        }
        let named = map.layers().enumerate().filter(|(_, layer)| layer.name() == self.name).nth(self.namesakes);
        let (index, _) =
            named.ok_or_else(|| Error::unknown_name("layer", &self.name, map.layers().map(|layer| layer.name())))?;
        for (cell, word) in cells(&self.tiles) {
            map.set_tile_at(index, cell, Tile::of_word(word))?;
        }
        let layer = map.layer_at(index);
        for (cell, value) in cells(&self.values) {
            limits::cell(cell).map_err(Error::invalid)?;
            layer.values.set(cell, value);
        }
        let taken = HashSet::<Arc<str>>::from_iter(self.taken);
        let kept = layer.objects.iter().filter(|object| !taken.contains(&object.id)).cloned();
        layer.set_objects(kept.chain(self.objects).collect());
        Ok(())
    }
}

fn runs(held: &Cells, changed: impl Iterator<Item = IVec2>) -> Vec<Run> {
    let mut changed = Vec::from_iter(changed);
    changed.sort_by_key(|cell| (cell.y, cell.x));
    changed.dedup();
    let rows = changed.chunk_by(|&cell, &next| next == cell + IVec2::X);
    rows.map(|row| (row[0], row.iter().map(|&cell| held.get(cell)).collect())).collect()
}

fn cells(runs: &[Run]) -> impl Iterator<Item = (IVec2, u32)> {
    runs.iter().flat_map(|(first, row)| (0..).map(|x| first.saturating_add(IVec2::X * x)).zip(row.iter().copied()))
}

/// The ids of those that were taken, and the objects that were added after the rest.
fn changed_objects(loaded: &[MapObject], now: &[MapObject]) -> (Vec<Arc<str>>, Vec<MapObject>) {
    let present: HashSet<&str> = now.iter().map(MapObject::id).collect();
    let (mut kept, mut taken): (Vec<_>, Vec<_>) = loaded.iter().partition(|object| present.contains(object.id()));
    // An object has been put back, or several share an id.
    if !now.iter().take(kept.len()).eq(kept.iter().copied()) {
        taken.append(&mut kept);
    }
    (taken.into_iter().map(|object| object.id.clone()).collect(), now[kept.len()..].to_vec())
}

serde_as_saved!(TileMap);
