//! One source of light.

use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};
use truetick_core::glam::{Vec4, vec4};
use truetick_core::{Color, Rect, Vec2};

use crate::shaders::{COLUMNS, SUN_BEHIND};

/// A point, a cone or a sun, for [`Lighting`](crate::Lighting). It casts hard shadows unless it is told otherwise.
///
/// [`Lighting`](crate::Lighting) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Light {
    is_sun: bool,
    position: Vec2,
    radius: f32,
    direction: f32,
    width: f32,
    color: Color,
    intensity: f32,
    softness: f32,
    height: f32,
    shadows: bool,
}

impl Light {
    /// White light all round, which fades to nothing at `radius`.
    pub fn point(position: Vec2, radius: f32) -> Self {
        let (color, height) = (Color::WHITE, 0.25);
        Self {
            is_sun: false,
            position,
            radius,
            direction: 0.0,
            width: TAU,
            color,
            intensity: 1.0,
            softness: 0.0,
            height,
            shadows: true,
        }
    }

    /// The same, within an angle of that `width` around `direction`. Both are in radians.
    pub fn cone(position: Vec2, radius: f32, direction: f32, width: f32) -> Self {
        Self { direction, width, ..Self::point(position, radius) }
    }

    /// Light from far away that shines toward `direction`, and is as bright everywhere.
    pub fn directional(direction: f32) -> Self {
        Self { is_sun: true, direction, height: 1.0, ..Self::point(Vec2::ZERO, 1.0) }
    }

    /// Its colour. The alpha dims it.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Multiplies its colour. Above 1, more of its area is fully lit.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Blurs its shadows, the more the further they fall. It is the lamp's own radius, or the sun's in radians.
    pub fn softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// How high it hangs over normal maps, as a share of its radius. For a sun it is the slope of its rays.
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Whether occluders stop it.
    pub fn shadows(self, shadows: bool) -> Self {
        Self { shadows, ..self }
    }

    /// It as it lights `view`, unless it does not. A sun is then a square around the view.
    pub(crate) fn shown_in(self, view: Rect) -> Option<Self> {
        let shown = if self.is_sun {
            // Its shadows would crawl if their columns moved with the camera.
            let (way, radius) = (Vec2::from_angle(self.direction), (view.size.length() / 32.0).ceil() * 17.0);
            let column = 2.0 * radius / COLUMNS as f32;
            let aside = (way.perp_dot(view.center()) / column).round() * column;
            Self { position: way * way.dot(view.center()) + way.perp() * aside, radius, ..self }
        } else {
            self
        };
        let is_finite = shown.vectors(true).iter().all(|vector| vector.is_finite());
        (is_finite && shown.reach().overlaps(view)).then_some(shown)
    }

    /// Where an edge can cast a shadow from.
    pub(crate) fn reach(&self) -> Rect {
        Rect::from_center(
            self.position,
            Vec2::splat(2.0 * self.radius * if self.is_sun { SUN_BEHIND + 1.0 } else { 1.0 }),
        )
    }

    pub(crate) fn has_shadows(&self) -> bool {
        self.shadows
    }

    /// `Lamp` in `common.wgsl`.
    pub(crate) fn vectors(&self, has_edges: bool) -> [Vec4; 3] {
        let softness = if self.shadows && has_edges { self.softness.max(0.0) } else { -1.0 };
        let half_width = if self.is_sun { -1.0 } else { (self.width / 2.0).clamp(0.0, PI) };
        let color = Vec4::from(self.color.premultiplied()).truncate() * self.intensity;
        [
            self.position.extend(self.radius).extend(self.direction),
            vec4(half_width, softness, self.height, 0.0),
            color.extend(0.0),
        ]
    }
}
