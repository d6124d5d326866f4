//! Text to draw or to measure.

use std::borrow::Cow;

use glam::{Vec2, vec2};
use truetick_core::{Color, Draw, Frame};

use crate::layout::{self, Layout};
use crate::span::SpanStart;
use crate::{Font, paint};

/// Where the lines of a [`Text`] stand.
///
/// [`Text`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Align {
    /// They start at the text's position.
    #[default]
    Left,
    /// Their middles are at it.
    Center,
    /// They end at it.
    Right,
}

impl Align {
    /// How much of a line lies left of the text's position.
    pub(crate) fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// Text to draw or to measure, in any script. It starts white, 16 units high, in the built-in font.
///
/// ```
/// # use {truetick_core::*, truetick_text::*};
/// fn draw_score(frame: &mut Frame, score: u32) {
///     let top = vec2(frame.size().x / 2.0, 10.0);
///     frame.draw(Text::new(format!("Score {score}")).at(top).size(32.0).align(Align::Center).outline(2.0, Color::BLACK));
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "text shows only when it is drawn"]
pub struct Text<'a> {
    /// With that of its spans.
    pub(crate) text: Cow<'a, str>,
    pub(crate) spans: Vec<SpanStart<'a>>,
    pub(crate) font: Option<&'a Font>,
    pub(crate) at: Vec2,
    pub(crate) size: f32,
    pub(crate) color: Color,
    pub(crate) align: Align,
    pub(crate) pivot: Option<Vec2>,
    pub(crate) wrap: f32,
    pub(crate) line_spacing: f32,
    pub(crate) ligatures: bool,
    pub(crate) reveal: usize,
    pub(crate) rotation: f32,
    pub(crate) outline: Option<Outline>,
    pub(crate) shadow: Option<Shadow>,
    pub(crate) z: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) width: f32,
    pub(crate) color: Color,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shadow {
    pub(crate) offset: Vec2,
    pub(crate) color: Color,
}

impl<'a> Text<'a> {
    /// A `&str` or a `String`. `'\n'` starts a new line.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            spans: Vec::new(),
            font: None,
            at: Vec2::ZERO,
            size: 16.0,
            color: Color::WHITE,
            align: Align::Left,
            pivot: None,
            wrap: f32::INFINITY,
            line_spacing: 1.0,
            ligatures: true,
            reveal: usize::MAX,
            rotation: 0.0,
            outline: None,
            shadow: None,
            z: 0,
        }
    }

    /// Where the top of its first line goes: the line's start, middle or end, as it is aligned.
    #[inline]
    pub fn at(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    /// The font's size: the height of an em, as in CSS.
    #[inline]
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Its colour. The opacity applies to its spans too.
    #[inline]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Where its lines stand.
    #[inline]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The widest that a line may be. Lines break where their script allows, and inside a word that is wider.
    #[inline]
    pub fn wrap(self, wrap: f32) -> Self {
        Self { wrap, ..self }
    }

    /// Multiplies the font's distance between lines.
    #[inline]
    pub fn line_spacing(self, line_spacing: f32) -> Self {
        Self { line_spacing, ..self }
    }

    /// Uses the font's optional ligatures, such as "fi". On by default. Those that a script needs are always on.
    #[inline]
    pub fn ligatures(self, ligatures: bool) -> Self {
        Self { ligatures, ..self }
    }

    /// Draws only that many of its [`letters`](Self::letters), each where it stands in the whole text.
    #[inline]
    pub fn reveal(self, reveal: usize) -> Self {
        Self { reveal, ..self }
    }

    /// Turns it about its position, in radians, clockwise.
    #[inline]
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Within a layer, a higher z covers a lower one.
    #[inline]
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// Its font. A character that the font and its fallbacks lack comes from the built-in one.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// The point of its box that is put at its position, as fractions of the box: (0.5, 0.5) centres it both ways.
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// A solid rim around its letters, so that it can be read on any ground. It does not count toward
    /// [`measure`](Self::measure).
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some(Outline { width, color }), ..self }
    }

    /// A copy of its letters and their outline behind them, moved by `offset`. It does not count toward
    /// [`measure`](Self::measure).
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        Self { shadow: Some(Shadow { offset, color }), ..self }
    }

    /// The width of its widest line, and the height of all its lines. It is the same on every display, so logic can
    /// use it.
    pub fn measure(&self) -> Vec2 {
        layout::with_cached(self, |layout| layout.size)
    }

    /// How far its pivot moves it.
    pub(crate) fn shift(&self, layout: &Layout) -> Vec2 {
        self.pivot.map_or(Vec2::ZERO, |pivot| (vec2(self.align.fraction(), 0.0) - pivot) * layout.size)
    }
}

impl Draw for &Text<'_> {
    fn draw(self, frame: &mut Frame) {
        paint::paint(self, frame, None);
    }
}

impl Draw for Text<'_> {
    fn draw(self, frame: &mut Frame) {
        (&self).draw(frame);
    }
}
