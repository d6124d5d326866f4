//! The layers of one level.

use std::iter;

use glam::{IVec2, Vec2, ivec2, vec2};
use serde::Deserialize;
use truetick_core::Error;
use truetick_core::formats::json::Node;

use super::super::files::Files;
use super::definitions::Definitions;
use super::entities;
use crate::cells::Cells;
use crate::load::fields::MapFields;
use crate::{Grid, Layer, LayerKind, limits};

pub(super) fn read(node: Node<'_>, definitions: &Definitions, files: &mut Files<'_>) -> Result<Layer, Error> {
    let kinds = [
        ("Tiles", LayerKind::Tiles),
        ("AutoLayer", LayerKind::Tiles),
        ("IntGrid", LayerKind::IntGrid),
        ("Entities", LayerKind::Objects),
    ];
    let grid = Grid::orthogonal(node.counts(["__cWid", "__cHei"])?, Vec2::splat(node.side("__gridSize")? as f32));
    let mut layer = Layer::new(node.text_of("__identifier")?, node.choice("__type", &kinds)?, grid);
    layer.style.is_visible = node.flag_or("visible", true)?;
    layer.style.offset = node.pair_or(["__pxTotalOffsetX", "__pxTotalOffsetY"], Vec2::ZERO)?;
    layer.style.tint.w = node.real_or("__opacity", 1.0)?.clamp(0.0, 1.0);
    if let Some(definition) = definitions.layers.get(&node.count_or("layerDefUid", 0)?) {
        layer.style.parallax = definition.parallax;
        layer.style.is_scaled = definition.is_scaled;
        layer.value_names = definition.value_names.clone();
    }
    if layer.kind == LayerKind::IntGrid {
        fill_values(node, files, &mut layer)?;
    }
    fill_tiles(node, definitions, files, &mut layer)?;
    for entity in node.list_of("entityInstances")? {
        layer.add_object(entities::read(entity, layer.style.offset)?);
    }
    files.count_layer(node, &layer)?;
    Ok(layer)
}

fn fill_values(node: Node<'_>, files: &mut Files<'_>, layer: &mut Layer) -> Result<(), Error> {
    let (counts, list) = (layer.grid.counts, node.need("intGridCsv")?);
    let (count, values) = (files.allow_cells(node, counts)?, list.read::<Vec<u32>>()?);
    if values.len() != count {
        return Err(list.error(format_args!("it has {} cells, but its width and height need {count}", values.len())));
    }
    for (value, index) in values.into_iter().zip(0..) {
        layer.values.set(ivec2(index % counts.x, index / counts.x), value);
        files.allow_growth(node, layer)?;
    }
    Ok(())
}

/// A tile as the file has it.
#[derive(Deserialize)]
struct Entry {
    px: [f32; 2],
    src: [f32; 2],
    /// Its flips.
    f: Option<u32>,
    /// Its opacity.
    a: Option<f32>,
}

/// The tiles are a list, lowest first. A plain one with nothing under it goes into its cell, and the rest are stacked.
fn fill_tiles(node: Node<'_>, definitions: &Definitions, files: &Files<'_>, layer: &mut Layer) -> Result<(), Error> {
    let lists = ["autoLayerTiles", "gridTiles"].into_iter().filter_map(|key| node.get(key));
    let lists = lists.map(|list| Ok((list, list.read::<Vec<Entry>>()?))).collect::<Result<Vec<_>, Error>>()?;
    let has_tiles = lists.iter().any(|(_, entries)| !entries.is_empty());
    let Some(uid) = node.get("__tilesetDefUid").filter(|_| has_tiles) else { return Ok(()) };
    let tileset = definitions.tilesets.get(&uid.count()?).ok_or_else(|| uid.error("no tileset has this uid"))?;
    let tileset = tileset.as_ref().map_err(Error::duplicate)?;
    let (cell_size, mut covered) = (layer.grid.cell, Cells::default());
    for (list, (index, entry)) in
        lists.iter().flat_map(|(list, entries)| iter::repeat(list).zip(entries.iter().enumerate()))
    {
        let error = |cause: &str| list.error(format_args!("tile {index}: {cause}"));
        let found = tileset.tile_at(entry.src.into(), &files.tiles);
        let found = found.and_then(|tile| Some((tile, files.tiles.get(tile)?)));
        let (tile, info) = found.ok_or_else(|| error("its `src` lies outside the tileset"))?;
        let flips = entry.f.unwrap_or(0);
        let tile = tile.flipped(matches!(flips, 1 | 3), matches!(flips, 2 | 3), false);
        let (corner, opacity) = (Vec2::from(entry.px), entry.a.unwrap_or(1.0).clamp(0.0, 1.0));
        let cell = layer.grid.cell_at(corner);
        limits::cell(cell).map_err(|cause| error(&cause))?;
        // A cell's own tile stands on its bottom edge.
        let shift = corner - cell.as_vec2() * cell_size + vec2(0.0, info.size.y - cell_size.y);
        let is_plain = shift == Vec2::ZERO && opacity == 1.0 && info.size == cell_size;
        if is_plain && covered.get(cell) == 0 {
            layer.put(cell, tile, info);
        } else {
            layer.stack(cell, tile, info, shift, opacity);
        }
        // Only where tiles have the size of cells is any of them plain, and then each covers four cells at most.
        let last = ((corner + info.size) / cell_size).ceil().as_ivec2() - IVec2::ONE;
        covered.set(cell, 1);
        if last != cell {
            [ivec2(last.x, cell.y), ivec2(cell.x, last.y), last].into_iter().for_each(|next| covered.set(next, 1));
        }
        limits::MAP_CELLS.check(covered.capacity()).map_err(|cause| error(&cause))?;
        files.allow_growth(node, layer)?;
    }
    Ok(())
}
