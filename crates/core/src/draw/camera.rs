use glam::Vec2;

use crate::picture::Rect;
use crate::time::{Angle, Lerp};

/// A view of the world, for [`Frame::layer`](super::Frame::layer). Keep it in a `Smooth`, and it moves smoothly.
///
/// ```
/// # use truetick_core::*;
/// let camera = Camera::new(vec2(1000.0, 500.0)).with_zoom(2.0);
/// let canvas = vec2(640.0, 360.0);
/// assert_eq!(camera.to_canvas(vec2(1010.0, 500.0), canvas), vec2(340.0, 180.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world that is shown in the middle of the canvas.
    pub position: Vec2,
    /// Canvas pixels to one unit of the world.
    pub zoom: f32,
    /// In radians. As the camera turns clockwise, the world appears to turn the other way.
    pub rotation: f32,
}

impl Camera {
    /// Looking at `position`, upright, at zoom 1.
    pub const fn new(position: Vec2) -> Self {
        Self { position, zoom: 1.0, rotation: 0.0 }
    }

    /// The same camera with another zoom.
    #[must_use]
    pub const fn with_zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The same camera with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same camera, moved as little as it must so that a canvas of `canvas_size` shows nothing outside `bounds`.
    /// Along an axis on which it sees more than `bounds`, it looks at their middle.
    #[must_use]
    pub fn within(self, bounds: Rect, canvas_size: Vec2) -> Self {
        let (half, turn) = (canvas_size / (2.0 * self.zoom.abs()), Vec2::from_angle(self.rotation).abs());
        let reach = Vec2::new(half.dot(turn), half.dot(Vec2::new(turn.y, turn.x)));
        let (least, most) = (bounds.position + reach, bounds.end() - reach);
        let position = Vec2::select(least.cmple(most), self.position.max(least).min(most), bounds.center());
        Self { position, ..self }
    }

    /// The point of the world under `point`, on a canvas of `canvas_size`.
    pub fn to_world(self, point: Vec2, canvas_size: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(self.rotation).rotate(point - canvas_size / 2.0) / self.zoom
    }

    /// Where the world's `point` appears on a canvas of `canvas_size`.
    pub fn to_canvas(self, point: Vec2, canvas_size: Vec2) -> Vec2 {
        canvas_size / 2.0 + Vec2::from_angle(-self.rotation).rotate(point - self.position) * self.zoom
    }
}

impl Lerp for Camera {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self {
            position: self.position.interpolate(&to.position, t),
            zoom: self.zoom.interpolate(&to.zoom, t),
            rotation: Angle::from_radians(self.rotation).interpolate(&Angle::from_radians(to.rotation), t).radians(),
        }
    }
}
