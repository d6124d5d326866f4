//! LDtk's projects: every level of every world.

mod definitions;
mod entities;
mod layers;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{BVec2, Vec2, vec2};
use truetick_core::formats::json::Node;
use truetick_core::{Error, Rect};

use self::definitions::Definitions;
use super::files::Files;
use crate::load::fields::MapFields;
use crate::{Backdrop, Grid, Layer, LayerKind, Level, Neighbour, TileMap, limits};

pub(super) fn read(top: Node<'_>, files: &mut Files<'_>) -> Result<TileMap, Error> {
    let definitions = Definitions::read(top, files)?;
    let (mut levels, mut nodes, mut external) = (Vec::new(), Vec::new(), HashSet::new());
    // A project with one world is that world.
    for world in [top].into_iter().chain(top.list_of("worlds")?) {
        let along = match world.text_of("worldLayout")? {
            "LinearHorizontal" => Some(Vec2::X),
            "LinearVertical" => Some(Vec2::Y),
            _ => None,
        };
        let mut next = Vec2::ZERO;
        for node in world.list_of("levels")? {
            let mut level = level(node, &definitions, files)?;
            match node.get("externalRelPath").filter(|_| node.get("layerInstances").is_none()) {
                Some(name) => {
                    let path = files.find(name)?;
                    if !external.insert(files.identity(&path)) {
                        return Err(name.error("another level has this file too"));
                    }
                    let document = files.document(&path)?;
                    fill(Node::top(&path, &document), &definitions, files, &mut level)?;
                }
                None => fill(node, &definitions, files, &mut level)?,
            }
            level.world = world.text_of("identifier")?.into();
            files.allow_bytes(node, size_of::<Level>() + level.world.len())?;
            if let Some(along) = along {
                level.world_position = next;
                next += along * level.bounds.size;
            }
            levels.push(level);
            nodes.push(node);
        }
    }
    link(&mut levels, &nodes)?;
    let mut levels = levels.into_iter();
    let first = levels.next().ok_or_else(|| top.error("the project has no levels"))?;
    Ok(TileMap::of_levels(first, levels.collect(), std::mem::take(&mut files.tiles)))
}

/// All that the project itself says of a level.
fn level(node: Node<'_>, definitions: &Definitions, files: &mut Files<'_>) -> Result<Level, Error> {
    let size = vec2(node.need("pxWid")?.count()? as f32, node.need("pxHei")?.count()? as f32);
    let counts = (size / definitions.cell).ceil().as_ivec2();
    limits::cell(counts).map_err(|cause| node.error(cause))?;
    let name = node.need("identifier")?.text()?;
    let mut level = Level::new(name, Grid::orthogonal(counts, definitions.cell));
    level.id = node.get("iid").map_or(Ok(name), Node::text)?.into();
    level.bounds = Rect::new(Vec2::ZERO, size);
    level.is_framed = true;
    level.background = node.color_of("__bgColor")?;
    level.parallax_origin = size / 2.0;
    level.world_position = node.pair_or(["worldX", "worldY"], Vec2::ZERO)?;
    if let Some(backdrop) = backdrop(node, size, files)? {
        let mut layer = Layer::new("background image", LayerKind::Image, level.grid);
        layer.backdrop = Some(backdrop);
        level.layers.push(Arc::new(layer));
    }
    Ok(level)
}

/// What an external level has in a file of its own.
fn fill(node: Node<'_>, definitions: &Definitions, files: &mut Files<'_>, level: &mut Level) -> Result<(), Error> {
    level.properties = entities::fields(node)?;
    let instances = node.need("layerInstances")?.list()?;
    limits::LAYERS.check(instances.len() as u64).map_err(|cause| node.error(cause))?;
    for instance in instances.rev() {
        level.layers.push(Arc::new(layers::read(instance, definitions, files)?));
    }
    Ok(())
}

fn backdrop(node: Node<'_>, level_size: Vec2, files: &mut Files<'_>) -> Result<Option<Backdrop>, Error> {
    let (Some(name), Some(place)) = (node.get("bgRelPath"), node.get("__bgPos")) else { return Ok(None) };
    let image = files.image(name, None)?;
    if node.text_of("bgPos")? == "Repeat" {
        let pivot = node.pair_or(["bgPivotX", "bgPivotY"], Vec2::ZERO)?;
        let area = Rect::new((pivot * (level_size - image.size())).floor(), image.size());
        return Ok(Some(Backdrop { region: image.into(), area, repeats: BVec2::TRUE, clip: None }));
    }
    let corner = Vec2::from(place.need("topLeftPx")?.reals()?);
    let scale = Vec2::from(place.need("scale")?.reals()?);
    let [x, y, width, height] = place.need("cropRect")?.reals()?;
    let area = Rect::new(corner - vec2(x, y) * scale, image.size() * scale);
    let clip = Some(Rect::new(corner, vec2(width, height) * scale));
    Ok(Some(Backdrop { region: image.into(), area, repeats: BVec2::FALSE, clip }))
}

fn link(levels: &mut [Level], nodes: &[Node<'_>]) -> Result<(), Error> {
    let indices: HashMap<_, _> = levels.iter().enumerate().map(|(index, level)| (level.id.clone(), index)).collect();
    for (level, node) in levels.iter_mut().zip(nodes) {
        for neighbour in node.list_of("__neighbours")? {
            if let Some(&index) = indices.get(neighbour.text_of("levelIid")?) {
                level.neighbours.push(Neighbour { direction: neighbour.text_of("dir")?.into(), level: index });
            }
        }
    }
    Ok(())
}
