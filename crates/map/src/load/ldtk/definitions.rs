//! What a project defines once for all its levels.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};
use truetick_core::formats::json::Node;
use truetick_core::{Error, Json, Region};

use super::super::files::Files;
use crate::load::fields::MapFields;
use crate::{Tile, TileInfo, TileTable};

pub(super) struct Definitions {
    pub(super) cell: Vec2,
    /// By uid. A tileset whose image cannot be read is an error only where it is used.
    pub(super) tilesets: HashMap<u32, Result<Tileset, Error>>,
    pub(super) layers: HashMap<u32, LayerDefinition>,
}

pub(super) struct Tileset {
    /// Its number in the table.
    set: usize,
    padding: u32,
    step: u32,
    counts: UVec2,
}

pub(super) struct LayerDefinition {
    pub(super) parallax: Vec2,
    pub(super) is_scaled: bool,
    pub(super) value_names: Arc<BTreeMap<u32, String>>,
}

impl Definitions {
    pub(super) fn read(top: Node<'_>, files: &mut Files<'_>) -> Result<Self, Error> {
        let defs = top.need("defs")?;
        let side = top.get("defaultGridSize").map_or(Ok(16), |_| top.side("defaultGridSize"))?;
        let (mut tilesets, mut layers) = (HashMap::new(), HashMap::new());
        for node in defs.list_of("tilesets")? {
            let tileset = Tileset::read(node, files);
            // Finding an error's place is slow, so there may not be many.
            files.allow_bytes(node, if tileset.is_err() { 1 << 22 } else { 0 })?;
            tilesets.insert(node.need("uid")?.count()?, tileset);
        }
        for node in defs.list_of("layers")? {
            let mut names = BTreeMap::new();
            for (value, number) in node.list_of("intGridValues")?.into_iter().zip(1..) {
                if let Some(name) = value.get("identifier") {
                    names.insert(value.count_or("value", number)?, name.text()?.into());
                }
            }
            let parallax = Vec2::ONE - node.pair_or(["parallaxFactorX", "parallaxFactorY"], Vec2::ZERO)?;
            let is_scaled = node.flag_or("parallaxScaling", true)?;
            layers
                .insert(node.need("uid")?.count()?, LayerDefinition { parallax, is_scaled, value_names: names.into() });
        }
        Ok(Self { cell: Vec2::splat(side as f32), tilesets, layers })
    }
}

impl Tileset {
    fn read(node: Node<'_>, files: &mut Files<'_>) -> Result<Self, Error> {
        // The built-in icons have no file.
        let name = node.get("relPath").filter(|_| node.get("embedAtlas").is_none());
        let image = name.map(|name| files.image(name, None)).transpose()?.map(Region::from);
        let (side, padding) = (node.side("tileGridSize")?, node.count_or("padding", 0)?);
        let step = side.saturating_add(node.count_or("spacing", 0)?);
        let size = uvec2(node.need("pxWid")?.count()?, node.need("pxHei")?.count()?);
        // As in the editor, a tile that the image's edge cuts is a tile.
        let counts = size.map(|length| length.saturating_sub(padding.saturating_mul(2)).div_ceil(step));
        files.allow_tiles(node, u64::from(counts.x) * u64::from(counts.y))?;
        let tile = |id: u32| {
            let corner = uvec2(id % counts.x, id / counts.x) * step + padding;
            let region = image.as_ref().map(|image| image.crop(corner.x, corner.y, side, side));
            TileInfo { id, region, size: Vec2::splat(side as f32), ..TileInfo::default() }
        };
        let mut tiles: Vec<_> = (0..counts.x * counts.y).map(tile).collect();
        describe(node, &mut tiles, files)?;
        let set = files.tiles.add_set(node.text_of("identifier")?, tiles).map_err(|cause| node.error(cause))?;
        Ok(Self { set, padding, step, counts })
    }

    /// The tile whose top left corner is at `source` in the image.
    pub(super) fn tile_at(&self, source: Vec2, table: &TileTable) -> Option<Tile> {
        let place = ((source - self.padding as f32) / self.step as f32).round();
        let is_inside = place.min_element() >= 0.0 && place.as_uvec2().cmplt(self.counts).all();
        is_inside.then(|| table.find(self.set, place.y as u32 * self.counts.x + place.x as u32))?
    }
}

/// Each enum tag becomes a property that is `true`, and custom data the property `data`.
fn describe(node: Node<'_>, tiles: &mut [TileInfo], files: &mut Files<'_>) -> Result<(), Error> {
    for tag in node.list_of("enumTags")? {
        let name: Arc<str> = tag.text_of("enumValueId")?.into();
        for id in tag.list_of("tileIds")? {
            let Some(info) = tiles.get_mut(id.count()? as usize) else { continue };
            files.allow_bytes(id, size_of::<Json>() + name.len())?;
            info.properties.set(&name, true.into());
            if info.class.is_empty() {
                info.class = name.clone();
            }
        }
    }
    for custom in node.list_of("customData")? {
        if let Some(info) = tiles.get_mut(custom.need("tileId")?.count()? as usize) {
            info.properties.set("data", custom.text_of("data")?.into());
        }
    }
    Ok(())
}
