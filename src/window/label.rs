//! The window's own lettering. With `Text` for it, every game would carry a font and a shaper, which are a quarter of
//! a small one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use truetick_core::{Color, Filter, Frame, Image, Sprite};

/// Bands of glyphs: a line that names them, and then their rows. A space parts them.
const GLYPHS: &str = include_str!("label/glyphs.txt");
const WIDTH: usize = 5;
const HEIGHT: usize = 11;
/// What a letter takes of a line, in texels.
const CELL: Vec2 = vec2(7.0, 15.0);
const MARGIN: Vec2 = vec2(1.0, 2.0);
const UNKNOWN: char = '□';

pub(super) struct Label {
    lines: Vec<Vec<char>>,
    /// The window's units to a texel. A texel is a whole number of the display's pixels.
    texel: f32,
    scale_factor: f32,
}

impl Label {
    /// Lines break at spaces, and inside a word that is wider than `widest`.
    pub(super) fn new(text: &str, zoom: f32, widest: f32, scale_factor: f32) -> Self {
        let texel = (zoom * scale_factor).round().max(1.0) / scale_factor;
        let columns = ((widest / (CELL.x * texel)) as usize).max(1);
        Self { lines: text.lines().flat_map(|line| wrap(line, columns)).collect(), texel, scale_factor }
    }

    pub(super) fn size(&self) -> Vec2 {
        let columns = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        (vec2(columns as f32, self.lines.len() as f32) * CELL * self.texel).ceil()
    }

    /// `corner` is its top left.
    pub(super) fn draw(&self, frame: &mut Frame, corner: Vec2, color: Color) {
        static PICTURES: LazyLock<BTreeMap<char, Image>> = LazyLock::new(pictures);
        let corner = (corner * self.scale_factor).round() / self.scale_factor;
        for (row, line) in self.lines.iter().enumerate() {
            for (column, letter) in line.iter().enumerate().filter(|(_, letter)| !letter.is_whitespace()) {
                let picture = PICTURES.get(letter).unwrap_or(&PICTURES[&UNKNOWN]);
                let at = corner + (vec2(column as f32, row as f32) * CELL + MARGIN) * self.texel;
                frame.draw(Sprite::new(picture).pivot(Vec2::ZERO).scale(Vec2::splat(self.texel)).at(at).tint(color));
            }
        }
    }
}

fn wrap(line: &str, columns: usize) -> Vec<Vec<char>> {
    let (mut lines, mut rest) = (Vec::new(), line.chars().collect::<Vec<_>>());
    while rest.len() > columns {
        let space = rest[..=columns].iter().rposition(|&letter| letter == ' ').filter(|&index| index > 0);
        lines.push(rest[..space.unwrap_or(columns)].to_vec());
        rest.drain(..space.map_or(columns, |space| space + 1));
    }
    lines.push(rest);
    lines
}

fn pictures() -> BTreeMap<char, Image> {
    let mut pictures = BTreeMap::new();
    for band in GLYPHS.lines().collect::<Vec<_>>().chunks(1 + HEIGHT) {
        for (index, letter) in band[0].chars().step_by(WIDTH + 1).enumerate() {
            let dots = band[1..].iter().flat_map(|row| row.bytes().skip(index * (WIDTH + 1)).take(WIDTH));
            let rgba = dots.flat_map(|dot| if dot == b'#' { [255; 4] } else { [0; 4] }).collect();
            let image = Image::from_rgba(WIDTH as u32, HEIGHT as u32, rgba).expect("each glyph is whole");
            pictures.insert(letter, image.with_filter(Filter::Sharp));
        }
    }
    pictures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_printable_ascii_character_has_a_picture_of_its_own() {
        let pictures = pictures();
        for letter in (' '..='~').chain([UNKNOWN]) {
            assert_eq!(pictures.values().filter(|&picture| *picture == pictures[&letter]).count(), 1, "{letter}");
        }
    }

    #[test]
    fn lines_break_at_spaces_and_inside_a_word_that_is_too_long() {
        let label = Label::new("one two three\n\nunbreakable", 1.0, 7.0 * CELL.x, 1.0);
        let lines: Vec<String> = label.lines.iter().map(String::from_iter).collect();
        assert_eq!(lines, ["one two", "three", "", "unbreak", "able"]);
    }
}
