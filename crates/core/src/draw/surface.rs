use glam::{Affine2, UVec2, Vec2};

use super::list::{Output, Pass};
use super::view::View;
use super::{Camera, Viewport};
use crate::picture::{Area, Color};

/// The picture that a frame is drawing now: the window, a target, or a group in either.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    /// Of the window or the target.
    pub(super) viewport: Viewport,
    /// In its own pixels.
    pub(super) size: UVec2,
    /// The part of it that can be seen.
    pub(super) shown: Area,
    /// From the viewport's pixels to its own.
    pub(super) from_viewport: Affine2,
    /// The same, with the transforms around the groups that it is in. A layer starts from here.
    pub(super) base: Affine2,
}

impl Surface {
    pub(super) fn new(viewport: Viewport) -> Self {
        let same = Affine2::IDENTITY;
        Self { viewport, size: viewport.target, shown: viewport.shown(), from_viewport: same, base: same }
    }

    /// The view of a layer with that camera.
    pub(super) fn view(&self, camera: Option<Camera>) -> View {
        let Viewport { canvas, scale, corner, .. } = self.viewport;
        let view = match camera {
            None => View::new(Vec2::ZERO, corner, Vec2::X * scale),
            Some(Camera { position, zoom, rotation }) => {
                View::new(position, corner + canvas * scale / 2.0, Vec2::from_angle(-rotation) * scale * zoom)
            }
        };
        view.then(self.base)
    }

    /// A pass that draws it.
    pub(super) fn pass(&self, output: Output, clear: Option<Color>) -> Pass {
        let to_viewport = self.from_viewport.inverse();
        Pass {
            output,
            size: self.size,
            drawn: Area::whole(self.size),
            clear,
            canvas_origin: self.viewport.to_canvas(to_viewport.translation),
            canvas_per_pixel: to_viewport.transform_vector2(Vec2::ONE) / self.viewport.scale,
            calls: 0..0,
            cleared_at: 0,
        }
    }
}
