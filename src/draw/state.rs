//! The draw state: all that the things in one draw call share.

use glam::{Mat2, Vec2};

use super::view::View;
use crate::picture::Area;

/// How what is drawn combines with what is there. In the formulas, colours are premultiplied and go from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    pub(crate) view: View,
    pub(crate) scissor: Scissor,
    pub(crate) blend: BlendMode,
    /// An index into `DrawList::materials`.
    pub(crate) material: Option<u32>,
    /// Applied after the shader.
    pub(crate) opacity: f32,
}

impl State {
    /// With no scope, in a pass that has `area`.
    pub(super) fn new(view: View, area: Area) -> Self {
        let scissor = Scissor { area, turned: None };
        Self { view, scissor, blend: BlendMode::Normal, material: None, opacity: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scissor {
    /// The pixels that can be drawn to. The GPU clips to this by itself.
    pub(crate) area: Area,
    /// The innermost of those that the shader must clip to: an index into `DrawList::turned_scissors`.
    pub(crate) turned: Option<u32>,
}

/// A rectangle that does not run along the pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnedScissor {
    /// The pixel at its first corner.
    pub(crate) origin: Vec2,
    /// From pixels after `origin` to the unit square.
    pub(crate) axes: Mat2,
    /// The one that it is inside.
    pub(crate) outer: Option<u32>,
}
