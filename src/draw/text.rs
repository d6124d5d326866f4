//! Text. Each glyph is rasterised at the display's resolution and drawn as a sprite.

mod cache;
mod font;
mod kerning;
mod layout;

use std::borrow::Cow;

pub(super) use cache::GlyphCache;
pub use font::Font;
use glam::{Mat2, Vec2, vec2};

use super::frame::{Emit, Frame};
use super::{Sprite, setters};
use crate::picture::Color;
use crate::version::Versioned;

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

/// Text to draw or to measure. It starts white, 16 units high, in the built-in font.
#[derive(Clone, Debug)]
#[must_use = "text shows only when it is drawn"]
pub struct Text<'a> {
    text: Cow<'a, str>,
    font: Option<&'a Font>,
    at: Vec2,
    size: f32,
    color: Color,
    align: Align,
    pivot: Option<Vec2>,
    wrap: f32,
    line_spacing: f32,
    rotation: f32,
    outline: Option<(f32, Color)>,
    z: i32,
}

impl<'a> Text<'a> {
    /// A `&str` or a `String`. `'\n'` starts a new line.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            text: text.into(),
            font: None,
            at: Vec2::ZERO,
            size: 16.0,
            color: Color::WHITE,
            align: Align::Left,
            pivot: None,
            wrap: f32::INFINITY,
            line_spacing: 1.0,
            rotation: 0.0,
            outline: None,
            z: 0,
        }
    }

    setters! {
        /// Where the top of its first line goes: the line's start, middle or end, as it is aligned.
        at: Vec2;
        /// The font's size: the height of an em, as in CSS.
        size: f32;
        /// Its colour.
        color: Color;
        /// Where its lines stand.
        align: Align;
        /// The widest that a line may be. Lines break at spaces and after hyphens, and inside a word that is wider.
        wrap: f32;
        /// Multiplies the font's distance between lines.
        line_spacing: f32;
        /// Turns it about its position, in radians, clockwise.
        rotation: f32;
        /// Within a layer, a higher z covers a lower one.
        z: i32;
    }

    /// Its font. A character that the font lacks comes from the built-in one.
    pub fn font(self, font: &'a Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// The point of its box that is put at its position, as fractions of the box: (0.5, 0.5) centres it both ways.
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// A solid rim around its letters, so that it can be read on any ground. It is made of eight copies, which suits
    /// a `width` up to that of the letters' strokes. It does not count toward [`measure`](Self::measure).
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// The width of its widest line, and the height of all its lines. It is the same on every display, so logic can
    /// use it.
    pub fn measure(&self) -> Vec2 {
        if let Some(font) = self.font.and_then(Font::newest) {
            return self.clone().font(&font).measure();
        }
        let (width, count) =
            self.lines().fold((0.0_f32, 0), |(widest, count), line| (widest.max(line.width), count + 1));
        let height = self.face().line_height() * self.size;
        vec2(width, height + height * self.line_spacing * (count - 1) as f32)
    }

    fn face(&self) -> &Font {
        self.font.unwrap_or_else(|| Font::built_in())
    }

    fn lines(&self) -> impl Iterator<Item = layout::Line<'_>> {
        layout::lines(&self.text, self.face(), self.size, self.wrap)
    }
}

impl Emit for &Text<'_> {
    fn emit(self, frame: &mut Frame) {
        if let Some(font) = self.font.and_then(Font::newest) {
            return self.clone().font(&font).emit(frame);
        }
        if let Some((width, color)) = self.outline {
            let rim = Text { text: Cow::Borrowed(&*self.text), color, outline: None, ..*self };
            for (x, y) in (-1..=1).flat_map(|y| (-1..=1).map(move |x| (x, y))).filter(|&step| step != (0, 0)) {
                frame.draw(rim.clone().at(self.at + vec2(x as f32, y as f32) * width));
            }
        }
        let (view, density) = (frame.scope.state.view, frame.pixels_per_unit());
        let Some(raster_size) = cache::raster_size(self.size * density) else { return };
        let texel = self.size / raster_size;
        // Upright glyphs that were rasterised for this size are put on whole pixels, which keeps them sharp.
        let is_upright = self.rotation == 0.0
            && view.is_upright()
            && view.axes.abs_diff_eq(Mat2::IDENTITY * density, density / 500.0);
        let is_sharp = is_upright && (raster_size - self.size * density).abs() <= cache::SIZE_STEP;
        let along = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let shift = self.pivot.map_or(Vec2::ZERO, |pivot| (vec2(along, 0.0) - pivot) * self.measure());
        let (font, turn) = (self.face(), Vec2::from_angle(self.rotation));
        let reach = Vec2::splat(4.0 * self.size * density);
        // The whole text moves by whole pixels, so that its letters do not jostle.
        let origin = view.to_pixels(self.at);
        for (row, line) in self.lines().enumerate() {
            let baseline = (font.ascent() + font.line_height() * self.line_spacing * row as f32) * self.size;
            for placed in layout::glyphs(line.text, font, self.size) {
                let pen = shift + vec2(placed.x - line.width * along, baseline);
                let from_origin = view.axes * turn.rotate(pen);
                if (origin + from_origin).cmplt(-reach).any()
                    || (origin + from_origin).cmpgt(frame.scope.surface.size.as_vec2() + reach).any()
                {
                    continue;
                }
                let Some((image, bearing)) = frame.glyphs.get(placed.font, placed.id, raster_size) else { continue };
                let sprite = Sprite::new(image).pivot(Vec2::ZERO).tint(self.color).z(self.z);
                frame.draw(if is_sharp {
                    sprite
                        .at(view.to_point(origin.round() + from_origin.round() + bearing))
                        .scale(vec2(view.axes.x_axis.x, view.axes.y_axis.y).recip())
                } else {
                    sprite
                        .at(self.at + turn.rotate(pen + bearing * texel))
                        .scale(Vec2::splat(texel))
                        .rotation(self.rotation)
                });
            }
        }
    }
}

impl Emit for Text<'_> {
    fn emit(self, frame: &mut Frame) {
        (&self).emit(frame);
    }
}
