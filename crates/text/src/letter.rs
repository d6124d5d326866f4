//! Where each letter of a text stands.

use std::ops::Range;

use glam::Vec2;
use truetick_core::{Color, Rect};

use super::Text;
use super::layout::{self, Layout};

/// What a reader takes for one character of a [`Text`]: a letter with its accents, a space, a line's end or an icon.
/// Unicode calls it a grapheme cluster.
///
/// ```
/// # use {truetick_core::*, truetick_text::*};
/// fn draw_wavy(frame: &mut Frame, words: &str) {
///     let phase = frame.time().as_secs_f32() * 6.0;
///     let wave = |letter: Letter| letter.moved(Vec2::Y * 3.0 * (phase + letter.index() as f32).sin());
///     frame.draw(Text::new(words).map_letters(wave));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter {
    index: usize,
    /// Where its bytes start and end.
    bytes: [usize; 2],
    rect: Rect,
    pub(super) offset: Vec2,
    pub(super) color: Color,
    pub(super) opacity: f32,
}

impl Letter {
    /// How many letters come before it.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its bytes in the string, which includes the spans.
    pub fn range(&self) -> Range<usize> {
        self.bytes[0]..self.bytes[1]
    }

    /// The room that it takes, as high as its line. The text's position and pivot count; its rotation does not.
    pub fn rect(&self) -> Rect {
        Rect::new(self.rect.position + self.offset, self.rect.size)
    }

    /// For [`Text::map_letters`]: moves it, with its outline and its shadow.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// For [`Text::map_letters`]: gives it another colour.
    #[must_use]
    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// For [`Text::map_letters`]: multiplies its opacity, and that of its outline and its shadow.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity.clamp(0.0, 1.0), ..self }
    }
}

/// The places of its letters. They are the same on every display, so logic can use them.
impl Text<'_> {
    /// All its letters, in the order of the string.
    pub fn letters(&self) -> Vec<Letter> {
        layout::with_cached(self, |layout| self.letters_in(layout).collect())
    }

    /// Where a caret stands before the letter that has the byte `offset`, or at the end. It has no width.
    pub fn caret(&self, offset: usize) -> Rect {
        layout::with_cached(self, |layout| {
            let index = layout.letters.partition_point(|place| place.bytes.end <= offset);
            let caret = layout.letters.get(index).map_or(layout.end, |place| place.caret_before());
            Rect::new(self.at + self.shift(layout) + caret.position, caret.size)
        })
    }

    /// The byte offset whose [`caret`](Self::caret) is nearest to `point`, in the nearest line: where a click puts it.
    pub fn offset_at(&self, point: Vec2) -> usize {
        layout::with_cached(self, |layout| {
            let point = point - self.at - self.shift(layout);
            let distance = |caret: Rect| (caret.position - point).max(point - caret.end()).max(Vec2::ZERO);
            let carets = layout.letters.iter().map(|place| (place.bytes.start, distance(place.caret_before())));
            let carets = carets.chain([(self.text.len(), distance(layout.end))]);
            let nearest =
                carets.min_by(|(_, one), (_, other)| one.y.total_cmp(&other.y).then(one.x.total_cmp(&other.x)));
            nearest.map_or(0, |(offset, _)| offset)
        })
    }

    pub(super) fn letters_in(&self, layout: &Layout) -> impl Iterator<Item = Letter> {
        let origin = self.at + self.shift(layout);
        layout.letters.iter().enumerate().map(move |(index, place)| Letter {
            index,
            bytes: [place.bytes.start, place.bytes.end],
            rect: Rect::new(origin + place.rect.position, place.rect.size),
            offset: Vec2::ZERO,
            color: self.style(place.style as usize).color,
            opacity: 1.0,
        })
    }
}
