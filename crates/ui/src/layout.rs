//! How a box is sized, and how it places what is in it.

use truetick_core::Vec2;

/// How a box is sized, and how it places what is in it. It is a small part of CSS's flexbox and grid, in canvas pixels.
///
/// ```
/// # use {truetick_core::*, truetick_ui::*};
/// fn card(ui: &mut Widgets, name: &str) -> Response {
///     let layout = Layout::column().width(Length::Share(0.3)).padding(Vec2::splat(ui.em()));
///     ui.widget(name, Sense::Press, layout, Look::Widget, |ui, _| ui.label(name))
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Layout {
    pub(crate) flow: Flow,
    pub(crate) gap: f32,
    pub(crate) padding: Vec2,
    pub(crate) width: Length,
    pub(crate) height: Length,
    pub(crate) min_size: Vec2,
    pub(crate) max_height: Length,
    pub(crate) grow: f32,
    pub(crate) align: Option<Vec2>,
    pub(crate) at: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Flow {
    #[default]
    Column,
    Row,
    Grid(u16),
}

/// A width or a height. An `f32` is pixels.
///
/// [`Layout`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// What its content needs, or what its parent stretches it to.
    #[default]
    Auto,
    /// That many canvas pixels.
    Pixels(f32),
    /// That share of the room in its parent, from 0 to 1.
    Share(f32),
}

impl From<f32> for Length {
    fn from(pixels: f32) -> Self {
        Self::Pixels(pixels)
    }
}

impl Layout {
    /// Its content runs downward, and is stretched to its width.
    pub fn column() -> Self {
        Self::default()
    }

    /// Its content runs to the right, and is stretched to its height.
    pub fn row() -> Self {
        Self { flow: Flow::Row, ..Self::default() }
    }

    /// Its content fills that many equal columns, row by row.
    pub fn grid(columns: u16) -> Self {
        Self { flow: Flow::Grid(columns.clamp(1, 1000)), ..Self::default() }
    }

    /// The room between the things in it.
    pub fn gap(self, gap: f32) -> Self {
        Self { gap, ..self }
    }

    /// The room inside its edges: at the sides, and at the top and the bottom.
    pub fn padding(self, padding: Vec2) -> Self {
        Self { padding, ..self }
    }

    /// Its width.
    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// Its height.
    pub fn height(self, height: impl Into<Length>) -> Self {
        Self { height: height.into(), ..self }
    }

    /// Its width and height, in pixels.
    pub fn size(self, size: Vec2) -> Self {
        self.width(size.x).height(size.y)
    }

    /// It is never smaller than this.
    pub fn min_size(self, min_size: Vec2) -> Self {
        Self { min_size, ..self }
    }

    /// It is never higher than this.
    pub fn max_height(self, max_height: impl Into<Length>) -> Self {
        Self { max_height: max_height.into(), ..self }
    }

    /// Its share of the room that is left over in its parent's direction.
    pub fn grow(self, grow: f32) -> Self {
        Self { grow, ..self }
    }

    /// Its content is not stretched, and stands at the start (0), the middle (0.5) or the end (1) of each axis.
    pub fn align(self, align: Vec2) -> Self {
        Self { align: Some(align), ..self }
    }

    /// It takes no room, and has its top left corner there, from that of its parent.
    pub fn at(self, at: Vec2) -> Self {
        Self { at: Some(at), ..self }
    }
}
