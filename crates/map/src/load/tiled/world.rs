//! Tiled's worlds: maps, each with its place. They become the levels of one file.

use std::collections::HashSet;
use std::path::PathBuf;

use glam::{Vec2, vec2};
use regex_lite::Regex;
use truetick_core::formats::json::Node;
use truetick_core::{Embedded, Error, Rect};

use super::Tiled;
use crate::load::files::Files;
use crate::{Level, Neighbour, TileMap, limits};

pub(in crate::load) fn read(top: Node<'_>, files: &mut Files<'_>) -> Result<TileMap, Error> {
    let mut tiled = Tiled::new(top, files)?;
    let (mut levels, mut seen) = (Vec::new(), HashSet::new());
    let folder = top.path.with_file_name("");
    for (path, world_position) in places(top, tiled.files)? {
        if seen.insert(tiled.files.identity(&path)) {
            let document = tiled.files.document(&path)?;
            let map = Node::top(&path, &document);
            map.choice("type", &[("map", ())])?;
            let id = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
            levels.push(Level { id, world_position, ..tiled.level(map)? });
        }
    }
    let areas: Vec<_> =
        levels.iter().map(|level| Rect::new(level.world_position + level.bounds.position, level.bounds.size)).collect();
    for (level, &area) in levels.iter_mut().zip(&areas) {
        let neighbour = |(level, &other)| Some(Neighbour { direction: direction(area, other)?.into(), level });
        level.neighbours = areas.iter().enumerate().filter_map(neighbour).collect();
        files.allow_bytes(top, size_of::<Level>() + level.neighbours.len() * 2 * size_of::<Neighbour>())?;
    }
    let mut levels = levels.into_iter();
    let first = levels.next().ok_or_else(|| top.error("the world has no maps"))?;
    Ok(TileMap::of_levels(first, levels.collect(), std::mem::take(&mut files.tiles)))
}

/// The maps that it lists, and then those beside it whose names fit a pattern.
fn places(top: Node<'_>, files: &Files<'_>) -> Result<Vec<(PathBuf, Vec2)>, Error> {
    let (maps, patterns) = (top.list_of("maps")?, top.list_of("patterns")?);
    let check = |count: usize| limits::WORLD_MAPS.check(count as u64).map_err(|cause| top.error(cause));
    check(maps.len() + patterns.len())?;
    let place = |map: Node<'_>| Ok((files.find(map.need("fileName")?)?, map.pair_or(["x", "y"], Vec2::ZERO)?));
    let mut places = maps.into_iter().map(place).collect::<Result<Vec<_>, Error>>()?;
    let beside = if patterns.is_empty() { Vec::new() } else { files.reader.list(&top.path.with_file_name("."))? };
    for pattern in patterns {
        let source = pattern.need("regexp")?;
        let regex = Regex::new(source.text()?).map_err(|cause| source.error(cause))?;
        if regex.captures_len() != 3 {
            return Err(source.expected("a pattern with two groups, for x and y"));
        }
        let step = pattern.pair_or(["multiplierX", "multiplierY"], Vec2::ONE)?;
        let offset = pattern.pair_or(["offsetX", "offsetY"], Vec2::ZERO)?;
        for name in beside.iter().filter_map(|path| path.file_name()?.to_str()) {
            if let Some(found) = regex.captures(name).filter(|_| !Embedded::leaves_out(name)) {
                let number = |group| found.get(group).and_then(|digits| digits.as_str().parse().ok()).unwrap_or(0_i32);
                places.push((top.path.with_file_name(name), offset + step * vec2(number(1) as f32, number(2) as f32)));
            }
        }
        check(places.len())?;
    }
    Ok(places)
}

/// LDtk's word for the side or the corner at which `other` touches `own`.
fn direction(own: Rect, other: Rect) -> Option<&'static str> {
    const WORDS: [[Option<&str>; 3]; 3] =
        [[Some("nw"), Some("n"), Some("ne")], [Some("w"), None, Some("e")], [Some("sw"), Some("s"), Some("se")]];
    let side = |axis: usize| {
        let (before, after) = (own.position[axis] - other.end()[axis], other.position[axis] - own.end()[axis]);
        match (before, after) {
            (0.0, _) => Some(0),
            (_, 0.0) => Some(2),
            _ => (before < 0.0 && after < 0.0).then_some(1),
        }
    };
    WORDS[side(1)?][side(0)?]
}
