use glam::{UVec2, Vec2};

use crate::picture::Area;

/// How the canvas is scaled to the window. It always keeps its shape, and stays in the middle.
///
/// ```
/// # use truetick_core::*;
/// let config = Config::new("Fox").size(320, 180).scaling(Scaling::Integer);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits, with black bars beside it.
    #[default]
    Fit,
    /// The largest whole multiple that fits, with black around it. In a window smaller than the canvas, as `Fit`.
    Integer,
    /// As `Fit`, but in place of bars the window shows what is drawn outside the canvas.
    Expand,
}

/// Where the canvas lies in a window or a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The canvas's size.
    pub(crate) canvas: Vec2,
    /// In the target's pixels.
    pub(crate) target: UVec2,
    /// Target pixels to one canvas pixel.
    pub(crate) scale: f32,
    /// The canvas's top left corner, on a whole pixel of the target.
    pub(crate) corner: Vec2,
    pub(crate) has_bars: bool,
}

impl Viewport {
    pub(crate) fn new(canvas: UVec2, target: UVec2, scaling: Scaling) -> Self {
        let (canvas, target) = (canvas.max(UVec2::ONE).as_vec2(), target.max(UVec2::ONE));
        let fit = (target.as_vec2() / canvas).min_element();
        let scale = if scaling == Scaling::Integer && fit >= 1.0 { fit.floor() } else { fit };
        let corner = ((target.as_vec2() - (canvas * scale).round()) / 2.0).floor();
        Self { canvas, target, scale, corner, has_bars: scaling != Scaling::Expand }
    }

    /// The part of the target that is no bar.
    pub(super) fn shown(self) -> Area {
        let canvas = Area { corner: self.corner.as_uvec2(), size: (self.canvas * self.scale).round().as_uvec2() };
        if self.has_bars { canvas.intersection(Area::whole(self.target)) } else { Area::whole(self.target) }
    }

    /// The pixel at which a point of the canvas shows.
    pub fn to_window(self, point: Vec2) -> Vec2 {
        point * self.scale + self.corner
    }

    /// The point of the canvas that a pixel shows.
    pub fn to_canvas(self, pixel: Vec2) -> Vec2 {
        (pixel - self.corner) / self.scale
    }
}
