//! Fonts and the layout of text, with no GPU. scripts/test_fonts.py draws the fonts, with an em of 1000. In the kerned
//! ones each letter is 600 wide.

mod bitmap;
#[path = "../support/caps.rs"]
mod caps;
mod choice;
mod damage;
#[path = "../support/fuzzing.rs"]
mod fuzzing;
mod kerning;
mod letters;
mod lines;
mod measures;
#[path = "../support/mod.rs"]
mod support;

use support::{canvas, painted, scene, solid};
use truetick::prelude::*;

const BOTH: &[u8] = include_bytes!("both.ttf");
const GPOS: &[u8] = include_bytes!("gpos.otf");
const KERN: &[u8] = include_bytes!("kern.ttf");
const PAIR: &[u8] = include_bytes!("pair.ttc");
const SYMBOL: &[u8] = include_bytes!("symbol.ttf");
const VARIABLE: &[u8] = include_bytes!("variable.ttf");

/// At this size a unit is one of the built-in font's own.
const EM: f32 = 2048.0;
/// Of each of its letters, and of its box for those that it lacks.
const COLUMN: f32 = 1233.0;
const ROW: f32 = 2384.0;

fn font(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes).unwrap()
}

/// In thousandths of an em.
fn width(text: &str, font: &Font) -> f32 {
    Text::new(text).font(font).size(1000.0).measure().x.round()
}

/// In the built-in font, and wrapped at that many letters.
fn wrapped(text: &str, columns: usize) -> Text<'_> {
    Text::new(text).size(EM).wrap(columns as f32 * COLUMN)
}

/// Each line's letters from left to right, without the spaces at its ends.
fn lines(text: &str, columns: usize) -> Vec<String> {
    let mut letters = wrapped(text, columns).letters();
    let lines = letters.chunk_by_mut(|one, other| one.rect().position.y == other.rect().position.y).map(|line| {
        line.sort_by(|one, other| one.rect().position.x.total_cmp(&other.rect().position.x));
        line.iter().map(|letter| &text[letter.range()]).collect::<String>().trim().to_owned()
    });
    lines.collect()
}
