//! The draw state: all that the things in one draw call share.

use glam::{Mat2, Vec2};

use super::view::View;
use crate::picture::Area;

/// How what is drawn combines with what is there. In the formulas, colours are premultiplied and go from 0 to 1.
///
/// ```
/// # use truetick_core::*;
/// fn draw_shadow(frame: &mut Frame, feet: Vec2) {
///     frame.blend(BlendMode::Multiply, |frame| frame.draw(Shape::circle(feet, 12.0).color(Color::hex(0x8080a0))));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum BlendMode {
    /// Covers it: `new + old × (1 − new.a)`.
    #[default]
    Normal,
    /// Adds light: `new + old`. The opacity stays as it is.
    Add,
    /// Darkens it, as shadow or tinted glass does: `old × (new + 1 − new.a)`. The opacity stays as it is.
    Multiply,
    /// Lightens it, and never past white: `new + old × (1 − new)`.
    Screen,
    /// Cuts a hole in it: `old × (1 − new.a)`.
    Erase,
    /// Keeps whichever is brighter, in each channel: `max(new, old)`.
    Lighten,
}

/// All that the things in one draw call share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawState {
    /// Where their coordinates land.
    pub view: View,
    /// What they are clipped to.
    pub scissor: Scissor,
    /// How they combine with what is there.
    pub blend: BlendMode,
    /// An index into `DrawList::materials`.
    pub material: Option<u32>,
    /// Applied after the shader.
    pub opacity: f32,
}

impl DrawState {
    /// With no scope, in a pass that has `area`.
    pub(super) fn new(view: View, area: Area) -> Self {
        let scissor = Scissor { area, turned: None };
        Self { view, scissor, blend: BlendMode::Normal, material: None, opacity: 1.0 }
    }
}

/// The part of a pass that a call can draw to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scissor {
    /// The pixels that can be drawn to. The GPU clips to this by itself.
    pub area: Area,
    /// The innermost of those that the shader must clip to: an index into `DrawList::turned_scissors`.
    pub turned: Option<u32>,
}

/// A rectangle that does not run along the pixels.
#[derive(Clone, Copy, Debug)]
pub struct TurnedScissor {
    /// The pixel at its first corner.
    pub origin: Vec2,
    /// From pixels after `origin` to the unit square.
    pub axes: Mat2,
    /// The one that it is inside.
    pub outer: Option<u32>,
}
