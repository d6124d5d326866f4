//! The test fonts, and ways to measure text.

use truetick::prelude::*;

pub const BOTH: &[u8] = include_bytes!("both.ttf");
pub const GPOS: &[u8] = include_bytes!("gpos.otf");
pub const KERN: &[u8] = include_bytes!("kern.ttf");
pub const PAIR: &[u8] = include_bytes!("pair.ttc");
pub const SYMBOL: &[u8] = include_bytes!("symbol.ttf");
pub const VARIABLE: &[u8] = include_bytes!("variable.ttf");

/// At this size a unit is one of the built-in font's own.
pub const EM: f32 = 2048.0;
/// Of each of its letters, and of its box for those that it lacks.
pub const COLUMN: f32 = 1233.0;
pub const ROW: f32 = 2384.0;

pub fn font(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes).unwrap()
}

/// In thousandths of an em.
pub fn width(text: &str, font: &Font) -> f32 {
    Text::new(text).font(font).size(1000.0).measure().x.round()
}

/// In the built-in font, and wrapped at that many letters.
pub fn wrapped(text: &str, columns: usize) -> Text<'_> {
    Text::new(text).size(EM).wrap(columns as f32 * COLUMN)
}

/// Each line's letters from left to right, without the spaces at its ends.
pub fn lines(text: &str, columns: usize) -> Vec<String> {
    let mut letters = wrapped(text, columns).letters();
    let lines = letters.chunk_by_mut(|one, other| one.rect().position.y == other.rect().position.y).map(|line| {
        line.sort_by(|one, other| one.rect().position.x.total_cmp(&other.rect().position.x));
        line.iter().map(|letter| &text[letter.range()]).collect::<String>().trim().to_owned()
    });
    lines.collect()
}
