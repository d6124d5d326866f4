//! Objects, and the templates that give them defaults.

use glam::{Affine2, Mat2, Vec2, vec2};
use truetick_core::formats::json::Node;
use truetick_core::{Color, Error, Rect};

use super::tilesets::Gids;
use super::{Tiled, class_of};
use crate::load::fields::MapFields;
use crate::object::Label;
use crate::{Layer, MapObject, ObjectShape, Orientation};

/// An object that has no place yet.
pub(super) type Draft = MapObject;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    InLayer,
    /// A collision shape shows no tile. So a tileset never leads back to a tileset.
    InTile,
}

impl Tiled<'_, '_> {
    /// `projection` leads from the coordinates in which they are saved to the pixels of the tile's picture.
    pub(super) fn shapes(&mut self, group: Node<'_>, projection: Affine2) -> Result<Vec<MapObject>, Error> {
        let shape = |node: Node<'_>| {
            let draft = self.object(node, &Gids::default(), Purpose::InTile)?;
            let position = projection.transform_point2(node.pair_or(["x", "y"], Vec2::ZERO)?);
            let transform = Affine2::from_mat2_translation(turn(&draft) * projection.matrix2, position);
            let properties = self.with_defaults(node, &draft.class, &draft.properties)?;
            Ok(MapObject { transform, properties, ..draft })
        };
        group.list_of("objects")?.into_iter().map(shape).collect()
    }

    pub(super) fn placed_object(&mut self, node: Node<'_>, gids: &Gids, layer: &Layer) -> Result<MapObject, Error> {
        let object = self.place(node, gids, layer)?;
        Ok(MapObject { properties: self.with_defaults(node, &object.class, &object.properties)?, ..object })
    }

    fn place(&mut self, node: Node<'_>, gids: &Gids, layer: &Layer) -> Result<MapObject, Error> {
        let mut object = self.object(node, gids, Purpose::InLayer)?;
        let projection = layer.grid.projection();
        let position = projection.transform_point2(node.pair_or(["x", "y"], Vec2::ZERO)?) + layer.style.offset;
        let Some(info) = object.tile.and_then(|tile| self.files.tiles.get(tile)) else {
            object.transform = Affine2::from_mat2_translation(turn(&object) * projection.matrix2, position);
            return Ok(object);
        };
        // A tile stands upright, whatever the projection.
        object.transform = Affine2::from_mat2_translation(turn(&object), position);
        let usual = if layer.grid.orientation == Orientation::Isometric { vec2(0.5, 1.0) } else { Vec2::Y };
        let size = Vec2::select(object.area.size.cmpeq(Vec2::ZERO), info.size, object.area.size);
        object.area = Rect::new(info.offset * info.scale_to(size) - info.anchor.unwrap_or(usual) * size, size);
        if object.class.is_empty() {
            object.class = info.class.clone();
        }
        let inherited = info.own_properties.clone();
        object.properties = self.files.inherit(node, &inherited, &object.properties)?;
        Ok(object)
    }

    fn object(&mut self, node: Node<'_>, gids: &Gids, purpose: Purpose) -> Result<Draft, Error> {
        let defaults = match node.get("template") {
            Some(name) => self.template(name, purpose)?,
            None => MapObject::rect(Rect::default()),
        };
        self.files.allow_bytes(node, size_of::<MapObject>() + size_of_val(&*defaults.points))?;
        let id = node.get("id").map(Node::name).transpose()?.unwrap_or_default();
        Ok(MapObject { id: id.into(), ..self.overridden(defaults, node, gids, purpose)? })
    }

    fn template(&mut self, name: Node<'_>, purpose: Purpose) -> Result<Draft, Error> {
        let path = self.files.find(name)?;
        let key = (self.files.identity(&path), purpose);
        if let Some(known) = self.templates.get(&key) {
            return Ok(known.clone());
        }
        let document = self.files.document(&path)?;
        let top = Node::top(&path, &document);
        let gids = self.gids(top.get("tileset").filter(|_| purpose == Purpose::InLayer))?;
        let draft = self.overridden(MapObject::rect(Rect::default()), top.need("object")?, &gids, purpose)?;
        self.templates.insert(key, draft.clone());
        Ok(draft)
    }

    /// `object`, with all that `node` says.
    fn overridden(&mut self, mut object: Draft, node: Node<'_>, gids: &Gids, purpose: Purpose) -> Result<Draft, Error> {
        if let Some(name) = node.get("name") {
            object.name = name.name()?.into();
        }
        if !class_of(node)?.is_empty() {
            object.class = class_of(node)?.into();
        }
        if let Some(degrees) = node.get("rotation") {
            object.rotation = degrees.real()?.to_radians();
        }
        if let Some(gid) = node.get("gid").filter(|_| purpose == Purpose::InLayer) {
            object.tile = gids.tile(gid.count()?, &self.files.tiles).map_err(|cause| gid.error(cause))?;
        }
        if let Some(text) = node.get("text") {
            object.label = Some(label(text)?.into());
        }
        object.is_visible = node.flag_or("visible", object.is_visible)?;
        object.opacity = node.real_or("opacity", object.opacity)?.clamp(0.0, 1.0);
        let own = self.properties(node)?;
        object.properties = self.files.inherit(node, &object.properties, &own)?;
        shaped(object, node)
    }
}

fn label(node: Node<'_>) -> Result<Label, Error> {
    let across = node.choice("halign", &[("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)])?;
    let down = node.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?;
    Ok(Label {
        text: node.text_of("text")?.into(),
        size: node.real_or("pixelsize", 16.0)?,
        color: node.color_of("color")?.unwrap_or(Color::BLACK),
        anchor: vec2(across, down),
        wraps: node.flag_or("wrap", false)?,
    })
}

fn shaped(mut object: Draft, node: Node<'_>) -> Result<Draft, Error> {
    for (key, shape) in [("polygon", ObjectShape::Polygon), ("polyline", ObjectShape::Polyline)] {
        if let Some(points) = node.get(key) {
            let points = points.list()?.map(|point| point.pair_or(["x", "y"], Vec2::ZERO));
            return Ok(object.through(shape, points.collect::<Result<_, _>>()?));
        }
    }
    let boxed = [("ellipse", ObjectShape::Ellipse), ("capsule", ObjectShape::Capsule), ("point", ObjectShape::Point)];
    for (key, shape) in boxed {
        if node.flag_or(key, false)? {
            object.shape = shape;
        }
    }
    if object.points.is_empty() {
        object.area.size = node.pair_or(["width", "height"], object.area.size)?;
    }
    Ok(object)
}

/// Exact for right angles, so that a turned wall is still upright.
fn turn(object: &Draft) -> Mat2 {
    let axis = vec2(libm::cosf(object.rotation), libm::sinf(object.rotation));
    let axis = if axis.abs().min_element() < 1e-6 { axis.round() } else { axis };
    Mat2::from_cols(axis, axis.perp())
}
