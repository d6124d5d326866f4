//! Layers. A group is multiplied into the layers that it holds.

use std::sync::Arc;

use glam::{BVec2, Vec2, Vec4, ivec2};
use truetick_core::formats::json::Node;
use truetick_core::{Color, Error, Rect};

use super::tilesets::Gids;
use super::{Tiled, data};
use crate::load::fields::MapFields;
use crate::{Backdrop, Grid, Layer, LayerBlend, LayerKind, Level, Style, limits};

/// The group that the map itself is.
pub(super) fn outermost(grid: Grid) -> Layer {
    Layer::new("", LayerKind::Tiles, grid)
}

impl Tiled<'_, '_> {
    pub(super) fn layers(
        &mut self,
        owner: Node<'_>,
        group: &Layer,
        gids: &Gids,
        level: &mut Level,
    ) -> Result<(), Error> {
        let kinds = [
            ("tilelayer", Some(LayerKind::Tiles)),
            ("objectgroup", Some(LayerKind::Objects)),
            ("imagelayer", Some(LayerKind::Image)),
            ("group", None),
        ];
        for node in owner.list_of("layers")? {
            let kind = node.choice("type", &kinds)?;
            let mut layer = Layer::new(node.text_of("name")?, kind.unwrap_or(LayerKind::Tiles), group.grid);
            if !group.path.is_empty() {
                layer.path = format!("{}/{}", group.path, layer.own_name);
            }
            layer.class = node.text_of("class")?.into();
            layer.style = style(node, group.style)?;
            let own = self.properties(node)?;
            let own = self.with_defaults(node, &layer.class, &own)?;
            layer.properties = self.files.inherit(node, &group.properties, &own)?;
            match kind {
                Some(LayerKind::Objects) => self.fill_objects(node, gids, &mut layer)?,
                Some(LayerKind::Image) => layer.backdrop = self.backdrop(node)?,
                Some(_) => self.fill_tiles(node, gids, &mut layer)?,
                None => self.layers(node, &layer, gids, level)?,
            }
            self.files.count_layer(node, &layer)?;
            if kind.is_some() {
                limits::LAYERS.check(level.layers.len() as u64 + 1).map_err(|cause| node.error(cause))?;
                level.layers.push(Arc::new(layer));
            }
        }
        Ok(())
    }

    fn fill_objects(&mut self, node: Node<'_>, gids: &Gids, layer: &mut Layer) -> Result<(), Error> {
        layer.sorts_objects = node.choice("draworder", &[("topdown", true), ("index", false)])?;
        for object in node.list_of("objects")? {
            let object = self.placed_object(object, gids, layer)?;
            layer.add_object(object);
        }
        Ok(())
    }

    fn backdrop(&mut self, node: Node<'_>) -> Result<Option<Backdrop>, Error> {
        if node.text_of("image")?.is_empty() {
            return Ok(None);
        }
        let image = self.files.image(node.need("image")?, node.color_of("transparentcolor")?)?;
        // Old maps place it by `x` and `y`, and some say the same again as an offset.
        let has_offset = node.get("offsetx").or(node.get("offsety")).is_some();
        let area = Rect::new(if has_offset { Vec2::ZERO } else { node.pair_or(["x", "y"], Vec2::ZERO)? }, image.size());
        let repeats = BVec2::new(node.flag_or("repeatx", false)?, node.flag_or("repeaty", false)?);
        Ok(Some(Backdrop { region: image.into(), area, repeats, clip: None }))
    }

    fn fill_tiles(&mut self, node: Node<'_>, gids: &Gids, layer: &mut Layer) -> Result<(), Error> {
        if node.get("chunks").is_some() {
            return node.list_of("chunks")?.into_iter().try_for_each(|chunk| self.fill_block(node, chunk, gids, layer));
        }
        // So is an empty layer of an infinite map saved.
        if node.need("data")?.as_text().is_some_and(|text| text.trim().is_empty()) && self.is_infinite {
            return Ok(());
        }
        self.fill_block(node, node, gids, layer)
    }

    /// `block` is the layer `node` itself, or one of its chunks.
    fn fill_block(&mut self, node: Node<'_>, block: Node<'_>, gids: &Gids, layer: &mut Layer) -> Result<(), Error> {
        let corner = block.pair_or(["x", "y"], Vec2::ZERO)?.as_ivec2();
        let counts = block.counts(["width", "height"])?;
        limits::cell(corner).and_then(|()| limits::cell(corner + counts)).map_err(|cause| block.error(cause))?;
        let count = self.files.allow_cells(block, counts)?;
        let data = block.need("data")?;
        let numbers = data::read(node, data, count)?;
        for (row, y) in numbers.chunks(counts.x.max(1) as usize).zip(0..) {
            for (&gid, x) in row.iter().zip(0..) {
                let (cell, table) = (corner + ivec2(x, y), &self.files.tiles);
                let in_cell = |cause| data.error(format_args!("cell ({}, {}): {cause}", cell.x, cell.y));
                if let Some(tile) = gids.tile(gid, table).map_err(in_cell)?
                    && let Some(info) = table.get(tile)
                {
                    layer.put(cell, tile, info);
                }
            }
            self.files.allow_growth(block, layer)?;
        }
        Ok(())
    }
}

fn style(node: Node<'_>, group: Style) -> Result<Style, Error> {
    let tint = <[u8; 4]>::from(node.color_of("tintcolor")?.unwrap_or(Color::WHITE));
    let tint = Vec4::from(tint.map(f32::from)) / 255.0;
    let opacity = node.real_or("opacity", 1.0)?.clamp(0.0, 1.0);
    let blend = match node.text_of("mode")? {
        "" | "normal" => group.blend,
        "add" => LayerBlend::Add,
        "multiply" => LayerBlend::Multiply,
        "screen" => LayerBlend::Screen,
        other => {
            log::warn!("{}: the blend mode {other:?} is drawn as normal", node.path.display());
            LayerBlend::Normal
        }
    };
    Ok(Style {
        is_visible: node.flag_or("visible", true)? && group.is_visible,
        offset: group.offset + node.pair_or(["offsetx", "offsety"], Vec2::ZERO)?,
        parallax: group.parallax * node.pair_or(["parallaxx", "parallaxy"], Vec2::ONE)?,
        tint: group.tint * tint.with_w(tint.w * opacity),
        blend,
        ..group
    })
}
