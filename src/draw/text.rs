//! Text. `layout` turns a string into glyphs at their places, the same on every display. `paint` rasterises each glyph
//! at the display's resolution and draws it as a sprite. Both keep what they made, in a `cache`.

mod cache;
mod characters;
mod font;
mod layout;
mod letter;
mod paint;
mod span;

use std::borrow::Cow;

pub use font::Font;
pub(crate) use font::{BitmapFace, BitmapGlyph};
use glam::{Vec2, vec2};
use layout::Layout;
pub use letter::Letter;
pub use span::Span;
use span::SpanStart;

use super::frame::{Draw, Frame};
use super::setters;
use crate::picture::Color;

/// Where the lines of a [`Text`] stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    fn fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// Text to draw or to measure, in any script. It starts white, 16 units high, in the built-in font.
#[derive(Clone, Debug)]
#[must_use = "text shows only when it is drawn"]
pub struct Text<'a> {
    /// With that of its spans.
    text: Cow<'a, str>,
    spans: Vec<SpanStart<'a>>,
    font: Option<&'a Font>,
    at: Vec2,
    size: f32,
    color: Color,
    align: Align,
    pivot: Option<Vec2>,
    wrap: f32,
    line_spacing: f32,
    ligatures: bool,
    reveal: usize,
    rotation: f32,
    outline: Option<Outline>,
    shadow: Option<Shadow>,
    z: i32,
}

#[derive(Clone, Copy, Debug)]
struct Outline {
    width: f32,
    color: Color,
}

#[derive(Clone, Copy, Debug)]
struct Shadow {
    offset: Vec2,
    color: Color,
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

    setters! {
        /// Where the top of its first line goes: the line's start, middle or end, as it is aligned.
        at: Vec2;
        /// The font's size: the height of an em, as in CSS.
        size: f32;
        /// Its colour. The opacity applies to its spans too.
        color: Color;
        /// Where its lines stand.
        align: Align;
        /// The widest that a line may be. Lines break where their script allows, and inside a word that is wider.
        wrap: f32;
        /// Multiplies the font's distance between lines.
        line_spacing: f32;
        /// Uses the font's optional ligatures, such as "fi". On by default. Those that a script needs are always on.
        ligatures: bool;
        /// Draws only that many of its [`letters`](Self::letters), each where it stands in the whole text.
        reveal: usize;
        /// Turns it about its position, in radians, clockwise.
        rotation: f32;
        /// Within a layer, a higher z covers a lower one.
        z: i32;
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
    fn shift(&self, layout: &Layout) -> Vec2 {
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
