use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine2, Vec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use truetick_core::{Color, Error, Json, Rect, is_default};

use super::grid::{bounds, corners};
use super::{Properties, Tile};

/// The form of a [`MapObject`].
///
/// [`MapObject`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle. So is an object that shows a tile or text, and every entity of LDtk's.
    #[default]
    Rect,
    /// A place with no size.
    Point,
    /// An ellipse in its box.
    Ellipse,
    /// A box whose shorter sides are half circles.
    Capsule,
    /// A closed outline, which may be concave.
    Polygon,
    /// An open line.
    Polyline,
}

/// An object of Tiled's or an entity of LDtk's; also a collision shape of a tile.
///
/// Its places are in map pixels, with its layer's offset and its map's projection applied.
///
/// ```
/// # use {truetick_core::*, truetick_map::*};
/// #[derive(serde::Deserialize)]
/// struct Chest {
///     coins: u32,
/// }
///
/// let object = MapObject::point(vec2(80.0, 48.0)).with_class("chest").with_property("coins", 12);
/// assert_eq!(object.shape(), ObjectShape::Point);
/// assert_eq!(object.read::<Chest>()?.coins, 12);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapObject {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) id: Arc<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) name: Arc<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) class: Arc<str>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) shape: ObjectShape,
    /// From its own coordinates, whose origin is the point that it is placed by.
    pub(crate) transform: Affine2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rotation: f32,
    /// Its box, in its own coordinates.
    pub(crate) area: Rect,
    /// Of a polygon or a polyline, in its own coordinates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) points: Arc<[Vec2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) tile: Option<Tile>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) label: Option<Arc<Label>>,
    #[serde(rename = "visible")]
    pub(crate) is_visible: bool,
    pub(crate) opacity: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) properties: Properties,
}

/// What a text object shows.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) size: f32,
    pub(crate) color: Color,
    /// Where in its box it stands, as fractions of that.
    pub(crate) anchor: Vec2,
    pub(crate) wraps: bool,
}

impl MapObject {
    /// A rectangle.
    pub fn rect(rect: Rect) -> Self {
        Self {
            id: Arc::default(),
            name: Arc::default(),
            class: Arc::default(),
            shape: ObjectShape::Rect,
            transform: Affine2::from_translation(rect.position),
            rotation: 0.0,
            area: Rect::new(Vec2::ZERO, rect.size),
            points: Arc::default(),
            tile: None,
            label: None,
            is_visible: true,
            opacity: 1.0,
            properties: Properties::default(),
        }
    }

    /// A place with no size.
    pub fn point(position: Vec2) -> Self {
        Self { shape: ObjectShape::Point, ..Self::rect(Rect::new(position, Vec2::ZERO)) }
    }

    /// A closed outline through `points`.
    pub fn polygon(points: &[Vec2]) -> Self {
        Self::point(Vec2::ZERO).through(ObjectShape::Polygon, points.into())
    }

    /// An open line through `points`.
    pub fn polyline(points: &[Vec2]) -> Self {
        Self::point(Vec2::ZERO).through(ObjectShape::Polyline, points.into())
    }

    pub(crate) fn through(self, shape: ObjectShape, points: Arc<[Vec2]>) -> Self {
        Self { shape, area: bounds(points.iter().copied()), points, ..self }
    }

    /// The same object with a class.
    #[must_use]
    pub fn with_class(self, class: &str) -> Self {
        Self { class: class.into(), ..self }
    }

    /// The same object with one more property.
    #[must_use]
    pub fn with_property(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.properties.set(name, value.into());
        self
    }

    /// What references to it hold: Tiled's id, or LDtk's iid. One that was made in code has `""`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its name, or `""`. An entity's is its text field `name`, in any case, if it has one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, or its template's or its tile's, or `""`. An entity's is its identifier.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its form.
    pub fn shape(&self) -> ObjectShape {
        self.shape
    }

    /// The point that the editor places it by, and turns it about: a rectangle's top left corner, the bottom left of a
    /// tile, or an entity's pivot.
    pub fn position(&self) -> Vec2 {
        self.transform.translation
    }

    /// Its width and height, before it is turned or projected.
    pub fn size(&self) -> Vec2 {
        self.area.size
    }

    /// In radians, clockwise.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// The upright box around it.
    pub fn bounds(&self) -> Rect {
        let place = |point: Vec2| self.transform.transform_point2(point);
        if self.points.is_empty() { bounds(corners(self.area).map(place)) } else { bounds(self.outline()) }
    }

    /// Its corners, or the points of its line, in order. An ellipse has 16, and a point one.
    pub fn outline(&self) -> Vec<Vec2> {
        const STEPS: usize = 16;
        let direction = |angle: f32| Vec2::new(libm::cosf(angle), libm::sinf(angle));
        let angle = |step: usize| TAU * step as f32 / STEPS as f32;
        let (center, half) = (self.area.center(), self.area.size / 2.0);
        let own: Vec<Vec2> = match self.shape {
            ObjectShape::Rect => corners(self.area).into(),
            ObjectShape::Point => vec![Vec2::ZERO],
            ObjectShape::Polygon | ObjectShape::Polyline => self.points.to_vec(),
            ObjectShape::Ellipse => (0..STEPS).map(|step| center + half * direction(angle(step))).collect(),
            ObjectShape::Capsule => {
                let radius = half.min_element();
                let start = if half.x > half.y { -PI / 2.0 } else { 0.0 };
                let arc = (0..=STEPS / 2).map(|step| half - radius + radius * direction(start + angle(step)));
                arc.clone().chain(arc.map(|arm| -arm)).map(|arm| center + arm).collect()
            }
        };
        own.into_iter().map(|point| self.transform.transform_point2(point)).collect()
    }

    /// The tile that it shows.
    pub fn tile(&self) -> Option<Tile> {
        self.tile
    }

    /// The words of a text object.
    pub fn text(&self) -> Option<&str> {
        Some(&self.label.as_ref()?.text)
    }

    /// Whether the editor shows it.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// Its custom properties, with those of its template and its tile.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Reads its properties into a struct that derives `Deserialize`. It fails if they do not fit, and names the object and
    /// the property.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Error> {
        self.properties.read().map_err(|cause| {
            Error::invalid(format!("object {} (class {:?}, name {:?}): {cause}", self.id, self.class, self.name))
        })
    }
}
