//! Tiled's maps. XML is first turned into the JSON that says the same, so there is one reader.

mod classes;
mod data;
mod layers;
mod objects;
mod project;
mod properties;
mod tilesets;
mod world;
mod xml;

use std::collections::HashMap;
use std::path::PathBuf;

use glam::{IVec2, Vec2, ivec2, uvec2};
use truetick_core::Error;
use truetick_core::formats::json::Node;

use self::classes::Classes;
use self::properties::PropertyReader;
use super::files::Files;
use crate::load::fields::MapFields;
use crate::{Axis, Grid, Level, Orientation, Properties, Stagger, TileMap};

pub(super) use self::world::read as read_world;
pub(super) use self::xml::from_xml;

/// What reading a map, or the maps of a world, keeps track of.
struct Tiled<'a, 'b> {
    files: &'a mut Files<'b>,
    classes: Classes,
    is_infinite: bool,
    /// The number in the table of each external tileset that has been read.
    tilesets: HashMap<PathBuf, usize>,
    templates: HashMap<(PathBuf, objects::Purpose), objects::Draft>,
}

pub(super) fn read(top: Node<'_>, files: &mut Files<'_>) -> Result<TileMap, Error> {
    let level = Tiled::new(top, files)?.level(top)?;
    Ok(TileMap::of_levels(level, Vec::new(), std::mem::take(&mut files.tiles)))
}

impl<'a, 'b> Tiled<'a, 'b> {
    fn new(top: Node<'_>, files: &'a mut Files<'b>) -> Result<Self, Error> {
        let classes = project::classes_for(top.path, files.reader)?;
        Ok(Self { files, classes, is_infinite: false, tilesets: HashMap::new(), templates: HashMap::new() })
    }

    fn level(&mut self, top: Node<'_>) -> Result<Level, Error> {
        let name = top.path.file_stem().unwrap_or_default().to_string_lossy();
        let mut level = Level::new(&name, grid(top)?);
        level.class = top.text_of("class")?.into();
        level.background = top.color_of("backgroundcolor")?;
        level.parallax_origin = top.pair_or(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?;
        let own = self.properties(top)?;
        level.properties = self.with_defaults(top, &level.class, &own)?;

        self.is_infinite = top.flag_or("infinite", false)?;
        let gids = self.gids(top.list_of("tilesets")?)?;
        self.layers(top, &layers::outermost(level.grid), &gids, &mut level)?;
        if self.is_infinite {
            level.fit_to_chunks();
        }
        Ok(level)
    }

    fn properties(&mut self, owner: Node<'_>) -> Result<Properties, Error> {
        PropertyReader { classes: &self.classes, files: self.files }.read(owner)
    }

    /// `own`, over the defaults of that `class`.
    fn with_defaults(&mut self, at: Node<'_>, class: &str, own: &Properties) -> Result<Properties, Error> {
        self.files.inherit(at, &self.classes.defaults(class), own)
    }
}

fn grid(top: Node<'_>) -> Result<Grid, Error> {
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered),
        ("hexagonal", Orientation::Hexagonal),
        ("oblique", Orientation::Oblique),
    ];
    let orders = [
        ("right-down", IVec2::ONE),
        ("right-up", ivec2(1, -1)),
        ("left-down", ivec2(-1, 1)),
        ("left-up", IVec2::NEG_ONE),
    ];
    let orientation = top.choice("orientation", &orientations)?;
    let cell = uvec2(top.side("tilewidth")?, top.side("tileheight")?).as_vec2();
    let stagger = Stagger {
        axis: top.choice("staggeraxis", &[("y", Axis::Y), ("x", Axis::X)])?,
        shifts_even: top.choice("staggerindex", &[("odd", false), ("even", true)])?,
        side: if orientation == Orientation::Hexagonal { top.real_or("hexsidelength", 0.0)?.max(0.0) } else { 0.0 },
    };
    let skew =
        if orientation == Orientation::Oblique { top.pair_or(["skewx", "skewy"], Vec2::ZERO)? } else { Vec2::ZERO };
    if skew.element_product() == cell.element_product() {
        return Err(top.error("the skew flattens the grid into a line"));
    }
    let (counts, order) = (top.counts(["width", "height"])?, top.choice("renderorder", &orders)?);
    Ok(Grid { orientation, cell, counts, stagger, skew, order })
}

/// It is `type`, but `class` in Tiled 1.9.
fn class_of<'a>(node: Node<'a>) -> Result<&'a str, Error> {
    let class = node.text_of("type")?;
    if class.is_empty() { node.text_of("class") } else { Ok(class) }
}
