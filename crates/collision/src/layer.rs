//! A map's layer as solids.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{Affine2, Mat2, Vec2};
use truetick_core::{Error, Rect, serde_as_saved};
use truetick_map::{LayerKind, MapLayer, MapObject, ObjectShape, PlacedTile, Properties, TileMap};

use crate::contact::Solid;
use crate::convex::Convex;
use crate::piece::Piece;
use crate::shapes::Shapes;
use crate::units::{Area, PIXEL, Point};

/// The parts of one tile under each of its flips. They are worked out when a body first comes near.
type FlippedParts = [OnceLock<Vec<Convex>>; 16];

pub(crate) struct SolidLayer {
    /// As the game gave it.
    pub(crate) name: String,
    map: TileMap,
    index: usize,
    is_one_way: bool,
    /// By a tile's place in the map's table. It is empty if the layer's tiles are only a picture.
    tiles: Vec<OnceLock<Box<FlippedParts>>>,
    values: BTreeMap<u32, Vec<Convex>>,
    /// For a value that `values` lacks.
    other_values: Vec<Convex>,
    /// The farthest that a value's shape reaches out of its cell.
    value_reach: i64,
    objects: Shapes,
}

impl SolidLayer {
    pub(crate) fn new(map: &TileMap, name: &str) -> Result<Self, Error> {
        let mut solid = Self::of_values(map, name, &[])?;
        let (layer, is_one_way) = (map.layer(name)?, solid.is_one_way);
        if layer.kind() != LayerKind::IntGrid {
            solid.tiles.resize_with(map.tile_count(), OnceLock::new);
        }
        let cell = Area::from_rect(Rect::new(Vec2::ZERO, layer.cell_size()));
        solid.other_values.push(Convex::from_area(cell, is_one_way));
        solid.objects.extend(layer.objects().iter().flat_map(|object| object_parts(map, object, is_one_way)));
        Ok(solid)
    }

    pub(crate) fn of_values(map: &TileMap, name: &str, shapes: &[(u32, MapObject)]) -> Result<Self, Error> {
        let is_one_way = is_one_way(map.layer(name)?);
        let mut values = BTreeMap::<u32, Vec<Convex>>::new();
        for (value, shape) in shapes {
            values.entry(*value).or_default().extend(parts(shape, Affine2::IDENTITY, is_one_way));
        }
        Self::of_parts(map, name, values)
    }

    fn of_parts(map: &TileMap, name: &str, values: BTreeMap<u32, Vec<Convex>>) -> Result<Self, Error> {
        let layer = map.layer(name)?;
        let cell = Point::from_pixels(layer.cell_size());
        let overhang = |part: &Convex| (-part.bounds.min).max(part.bounds.max - cell).max(Point::ZERO).extent();
        Ok(Self {
            name: name.into(),
            map: map.clone(),
            index: map.layers().take_while(|lower| lower.name() != layer.name()).count(),
            is_one_way: is_one_way(layer),
            tiles: Vec::new(),
            value_reach: values.values().flatten().map(overhang).max().unwrap_or(0),
            values,
            other_values: Vec::new(),
            objects: Shapes::default(),
        })
    }

    fn to_saved(&self) -> Saved {
        let values = self.other_values.is_empty().then(|| self.values.clone().into_iter().collect());
        Saved { map: self.map.clone(), layer: self.name.clone(), values }
    }

    fn from_saved(Saved { map, layer, values }: Saved) -> Result<Self, Error> {
        match values {
            Some(values) => Self::of_parts(&map, &layer, values.into_iter().collect()),
            None => Self::new(&map, &layer),
        }
    }

    /// Adds the pieces whose bounds overlap `area`.
    pub(crate) fn gather<'a>(&'a self, area: Area, pieces: &mut Vec<Piece<'a>>) {
        let Some(layer) = self.map.layers().nth(self.index) else { return };
        // The map counts in floats, which are coarser than units when they are large.
        let near = area.grown(PIXEL / 2);
        if !self.tiles.is_empty() {
            layer.tiles_in(near.to_rect()).for_each(|placed| {
                let transform = placed.transform();
                let origin = Point::from_pixels(transform.translation);
                let shapes = self.tile_parts(&placed, transform.matrix2);
                pieces.extend(Piece::overlapping(shapes, origin, Solid::Tile(placed.cell()), area));
            });
        }
        layer.values_in(near.grown(self.value_reach).to_rect()).for_each(|(cell, value)| {
            let origin = Point::from_pixels(layer.cell_rect(cell).position);
            let shapes = self.values.get(&value).unwrap_or(&self.other_values);
            pieces.extend(Piece::overlapping(shapes, origin, Solid::Tile(cell), area));
        });
        self.objects.gather(area, pieces);
    }

    /// `axes` flips and scales the tile, and is the same wherever in the layer it stands.
    fn tile_parts(&self, placed: &PlacedTile, axes: Mat2) -> &[Convex] {
        let Some(flipped) = self.tiles.get(placed.tile().index()) else { return &[] };
        flipped.get_or_init(Box::default)[placed.tile().flip_index()].get_or_init(|| {
            let info = placed.info();
            if flag(info.properties(), "solid") == Some(false) {
                return Vec::new();
            }
            let is_one_way = flag(info.properties(), "one_way").unwrap_or(self.is_one_way);
            let whole = [MapObject::rect(Rect::new(Vec2::ZERO, info.size()))];
            let shapes = if info.shapes().is_empty() { &whole } else { info.shapes() };
            shapes.iter().flat_map(|shape| parts(shape, Affine2::from_mat2(axes), is_one_way)).collect()
        })
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Saved {
    /// As it was when the layer was made solid.
    map: TileMap,
    layer: String,
    /// The shapes of each IntGrid value, if only those are solid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    values: Option<Vec<(u32, Vec<Convex>)>>,
}

serde_as_saved!(SolidLayer);

fn is_one_way(layer: MapLayer) -> bool {
    flag(layer.properties(), "one_way").unwrap_or(false)
}

fn flag(properties: &Properties, name: &str) -> Option<bool> {
    properties.get(name)?.as_bool()
}

/// An object that shows a tile is solid in that tile's shapes, if it has any.
fn object_parts(map: &TileMap, object: &MapObject, is_one_way: bool) -> Vec<Convex> {
    match object.picture(map) {
        Some((info, place)) if !info.shapes().is_empty() && flag(object.properties(), "solid") != Some(false) => {
            let is_one_way = flag(object.properties(), "one_way").unwrap_or(is_one_way);
            info.shapes().iter().flat_map(|shape| parts(shape, place, is_one_way)).collect()
        }
        _ => parts(object, Affine2::IDENTITY, is_one_way),
    }
}

/// The convex parts of a shape, after `transform`. Its own properties win over `is_one_way`.
pub(crate) fn parts(shape: &MapObject, transform: Affine2, is_one_way: bool) -> Vec<Convex> {
    if flag(shape.properties(), "solid") == Some(false) {
        return Vec::new();
    }
    let is_one_way = flag(shape.properties(), "one_way").unwrap_or(is_one_way);
    let outline: Vec<_> = shape.outline().into_iter().map(|corner| transform.transform_point2(corner)).collect();
    if shape.shape() == ObjectShape::Polyline {
        outline.windows(2).flat_map(|segment| Convex::split(segment, is_one_way)).collect()
    } else {
        Convex::split(&outline, is_one_way)
    }
}
