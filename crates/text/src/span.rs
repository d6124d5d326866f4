//! Parts of a text with a look of their own.

use std::borrow::Cow;

use glam::{Vec2, vec2};
use truetick_core::{Color, Region};

use super::{Font, Text};

/// The character that stands for an icon in the string.
const OBJECT_REPLACEMENT: &str = "\u{fffc}";

/// A part of a [`Text`] with its own colour, size or font; or an icon. What it does not set is the text's.
///
/// ```
/// # mod truetick { pub mod prelude { pub use {truetick_core::prelude::*, truetick_text::*}; } }
/// use truetick::prelude::*;
///
/// fn price(coin: &Image) -> Text<'static> {
///     Text::new("That is ").span(Span::new("30").color(Color::hex(0xffd45e))).span(Span::icon(coin)).span(", please.")
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a span shows only as a part of a `Text`"]
pub struct Span<'a> {
    text: Cow<'a, str>,
    look: Look<'a>,
}

#[derive(Clone, Debug, Default)]
struct Look<'a> {
    color: Option<Color>,
    size: Option<f32>,
    font: Option<&'a Font>,
    icon: Option<Region>,
}

/// A span in a text. It lasts until the next one.
#[derive(Clone, Debug)]
pub(super) struct SpanStart<'a> {
    pub(super) byte: usize,
    look: Look<'a>,
}

/// How a part of a text is set.
pub(super) struct Style<'a> {
    /// Its newest version.
    pub(super) font: Cow<'a, Font>,
    pub(super) size: f32,
    pub(super) color: Color,
    pub(super) icon: Option<&'a Region>,
}

impl<'a> Span<'a> {
    /// A `&str` or a `String`.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), look: Look::default() }
    }

    /// A picture that stands in the line as a letter does, as high as the size. In the string it is U+FFFC.
    pub fn icon(region: impl Into<Region>) -> Self {
        Self { text: OBJECT_REPLACEMENT.into(), look: Look { icon: Some(region.into()), ..Look::default() } }
    }

    /// Its colour, or an icon's tint.
    pub fn color(mut self, color: Color) -> Self {
        self.look.color = Some(color);
        self
    }

    /// Its size. A line grows to hold it.
    pub fn size(mut self, size: f32) -> Self {
        self.look.size = Some(size);
        self
    }

    /// Its font, such as a bold one.
    pub fn font(mut self, font: &'a Font) -> Self {
        self.look.font = Some(font);
        self
    }
}

impl<'a> From<&'a str> for Span<'a> {
    fn from(text: &'a str) -> Self {
        Self::new(text)
    }
}

impl<'a> From<&'a String> for Span<'a> {
    fn from(text: &'a String) -> Self {
        Self::new(text)
    }
}

impl From<String> for Span<'_> {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl<'a> Text<'a> {
    /// Adds a [`Span`] at its end, or a string in the text's own look.
    pub fn span(mut self, span: impl Into<Span<'a>>) -> Self {
        let Span { text, look } = span.into();
        self.spans.push(SpanStart { byte: self.text.len(), look });
        self.text.to_mut().push_str(&text);
        self
    }

    /// Style 0 is the text's own, and those of its spans follow.
    #[inline]
    pub(super) fn style(&self, index: usize) -> Style<'_> {
        let newest = |font: Option<&'a Font>| {
            let font = font.unwrap_or_else(|| Font::built_in());
            font.newest().map_or(Cow::Borrowed(font), Cow::Owned)
        };
        if index == 0 {
            return Style { font: newest(self.font), size: self.size, color: self.color, icon: None };
        }
        let look = &self.spans[index - 1].look;
        let inherited = if look.icon.is_some() { Color::WHITE } else { Color { a: u8::MAX, ..self.color } };
        Style {
            font: newest(look.font.or(self.font)),
            size: look.size.unwrap_or(self.size),
            color: look.color.unwrap_or(inherited) * Color { a: self.color.a, ..Color::WHITE },
            icon: look.icon.as_ref(),
        }
    }
}

impl Style<'_> {
    pub(super) fn icon_size(&self) -> Option<Vec2> {
        self.icon.map(|icon| vec2(icon.size().x * self.size / icon.size().y, self.size))
    }
}
