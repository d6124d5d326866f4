//! Tilesets, and the numbers by which a file names their tiles.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, UVec2, Vec2, uvec2, vec2};
use truetick_core::formats::json::Node;
use truetick_core::{Error, Region, Time};

use super::{Tiled, class_of};
use crate::load::fields::MapFields;
use crate::{Fit, Flips, Grid, Orientation, Tile, TileFrame, TileInfo, TileTable};

/// From the first number of each tileset that a file uses, to that tileset's number in the table.
#[derive(Default)]
pub(super) struct Gids(BTreeMap<u32, usize>);

impl Gids {
    /// `None` for an empty cell.
    pub(super) fn tile(&self, gid: u32, table: &TileTable) -> Result<Option<Tile>, String> {
        let (number, flips) = Flips::split(gid);
        if number == 0 {
            return Ok(None);
        }
        let found = self.0.range(..=number).next_back().and_then(|(first, &set)| table.find(set, number - first));
        found.map(|tile| Some(tile.with_flips(flips))).ok_or_else(|| format!("no tileset has the tile {number}"))
    }
}

type Tiles = BTreeMap<u32, TileInfo>;

impl Tiled<'_, '_> {
    pub(super) fn gids<'a>(&mut self, entries: impl IntoIterator<Item = Node<'a>>) -> Result<Gids, Error> {
        let mut gids = Gids::default();
        for entry in entries {
            let set = match entry.get("source") {
                Some(source) => self.external_tileset(source)?,
                None => self.tileset(entry)?,
            };
            gids.0.insert(entry.need("firstgid")?.count()?, set);
        }
        Ok(gids)
    }

    fn external_tileset(&mut self, source: Node<'_>) -> Result<usize, Error> {
        // The editor has these built in, for the rules of automapping.
        if source.text()?.starts_with(":/") || source.text()?.starts_with("qrc:") {
            return self.files.tiles.add_set("", Vec::new()).map_err(|cause| source.error(cause));
        }
        let path = self.files.find(source)?;
        let identity = self.files.identity(&path);
        if let Some(&set) = self.tilesets.get(&identity) {
            return Ok(set);
        }
        let document = self.files.document(&path)?;
        let top = Node::top(&path, &document);
        top.choice("type", &[("tileset", ())])?;
        let set = self.tileset(top)?;
        self.tilesets.insert(identity, set);
        Ok(set)
    }

    fn tileset(&mut self, set: Node<'_>) -> Result<usize, Error> {
        let plain = plain_tile(set)?;
        let mut tiles = match set.get("image") {
            Some(name) => self.cut(set, name, &plain)?,
            None => Tiles::new(),
        };
        let mut described = Vec::new();
        // Before Tiled 1.2 they were an object, with ids for keys.
        for (key, node) in set.members_of("tiles")? {
            let id = key.and_then(|key| key.parse().ok()).map_or_else(|| node.need("id")?.count(), Ok)?;
            if let Some(name) = node.get("image") {
                self.files.allow_tiles(node, tiles.len() as u64 + 1)?;
                let region = self.own_picture(node, name)?;
                tiles.insert(id, TileInfo { id, size: region.size(), region: Some(region), ..plain.clone() });
            }
            described.push((id, node));
        }
        for (id, node) in described {
            // The editor keeps what it knew of tiles that a smaller image has lost.
            let Some(info) = tiles.get(&id).cloned() else { continue };
            let frames = animation(node, &tiles)?;
            let shapes = match node.get("objectgroup") {
                Some(group) => self.shapes(group, shape_projection(set, info.size)?)?,
                None => Vec::new(),
            };
            let (class, own_properties) = (class_of(node)?, self.properties(node)?);
            let properties = self.with_defaults(node, class, &own_properties)?;
            tiles.insert(id, TileInfo { class: class.into(), properties, own_properties, shapes, frames, ..info });
        }
        self.files.tiles.add_set(set.text_of("name")?, tiles.into_values().collect()).map_err(|cause| set.error(cause))
    }

    fn cut(&mut self, set: Node<'_>, name: Node<'_>, plain: &TileInfo) -> Result<Tiles, Error> {
        let image = self.files.image(name, set.color_of("transparentcolor")?)?;
        let size = uvec2(set.side("tilewidth")?, set.side("tileheight")?);
        let (margin, spacing) = (UVec2::splat(set.count_or("margin", 0)?), UVec2::splat(set.count_or("spacing", 0)?));
        let step = size.saturating_add(spacing);
        let room = glam::uvec2(image.width(), image.height()).saturating_sub(margin);
        let counts = if room.cmpge(size).all() { (room - size) / step + 1 } else { UVec2::ZERO };
        self.files.allow_tiles(set, u64::from(counts.x) * u64::from(counts.y))?;
        let tile = |id: u32| {
            let corner = margin + uvec2(id % counts.x, id / counts.x) * step;
            let region = Region::new(&image, corner.x, corner.y, size.x, size.y).map_err(|cause| set.error(cause))?;
            Ok((id, TileInfo { id, size: region.size(), region: Some(region), ..plain.clone() }))
        };
        (0..counts.x * counts.y).map(tile).collect()
    }

    /// Of a tile in a collection of images. It may be a part of its image.
    fn own_picture(&mut self, tile: Node<'_>, name: Node<'_>) -> Result<Region, Error> {
        let image = self.files.image(name, tile.color_of("transparentcolor")?)?;
        if tile.get("width").is_none() {
            return Ok(image.into());
        }
        let (x, y) = (tile.count_or("x", 0)?, tile.count_or("y", 0)?);
        Ok(Region::from(image).crop(x, y, tile.side("width")?, tile.side("height")?))
    }
}

/// What all the tiles of `set` have in common.
fn plain_tile(set: Node<'_>) -> Result<TileInfo, Error> {
    let anchors = [
        ("unspecified", None),
        ("topleft", Some(vec2(0.0, 0.0))),
        ("top", Some(vec2(0.5, 0.0))),
        ("topright", Some(vec2(1.0, 0.0))),
        ("left", Some(vec2(0.0, 0.5))),
        ("center", Some(vec2(0.5, 0.5))),
        ("right", Some(vec2(1.0, 0.5))),
        ("bottomleft", Some(vec2(0.0, 1.0))),
        ("bottom", Some(vec2(0.5, 1.0))),
        ("bottomright", Some(vec2(1.0, 1.0))),
    ];
    Ok(TileInfo {
        offset: set.get("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair_or(["x", "y"], Vec2::ZERO))?,
        fills_cell: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
        fit: set.choice("fillmode", &[("stretch", Fit::Stretch), ("preserve-aspect-fit", Fit::KeepAspect)])?,
        anchor: set.choice("objectalignment", &anchors)?,
        ..TileInfo::default()
    })
}

/// In an isometric tileset, a tile's shapes lie on one cell of its grid, at the bottom of a picture of that `size`.
fn shape_projection(set: Node<'_>, size: Vec2) -> Result<Affine2, Error> {
    let is_isometric = |grid: &Node<'_>| grid.get("orientation").and_then(Node::as_text) == Some("isometric");
    let Some(grid) = set.get("grid").filter(is_isometric) else { return Ok(Affine2::IDENTITY) };
    let cell = uvec2(grid.side("width")?, grid.side("height")?).as_vec2();
    let grid = Grid { orientation: Orientation::Isometric, ..Grid::orthogonal(IVec2::ONE, cell) };
    Ok(Affine2::from_translation(vec2(0.0, size.y - cell.y)) * grid.projection())
}

/// It leaves out the frames that a smaller image has lost.
fn animation(tile: Node<'_>, tiles: &Tiles) -> Result<Vec<TileFrame>, Error> {
    let (mut frames, mut millis, mut lost) = (Vec::new(), 0_u32, None);
    for frame in tile.list_of("animation")? {
        let id = frame.need("tileid")?.count()?;
        let Some(region) = tiles.get(&id).and_then(|info| info.region.clone()) else {
            lost.get_or_insert(id);
            continue;
        };
        millis = millis.saturating_add(frame.need("duration")?.count()?);
        frames.push(TileFrame { region, end: Time::from_millis(millis.into()) });
    }
    if let Some(id) = lost {
        log::warn!("{}: an animation goes without the tile {id}, which its tileset does not have", tile.path.display());
    }
    Ok(frames)
}
