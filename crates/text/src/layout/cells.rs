//! Splits text into letters, and finds the face, the script and the direction of each.

use std::ops::Range;

use harfrust::Script;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use crate::characters::{composed, is_invisible};
use crate::font::Face;
use crate::span::Style;
use crate::{Font, Text};

/// One letter, as layout works on it.
pub(super) struct Cell {
    pub(super) bytes: Range<usize>,
    pub(super) kind: Kind,
    /// For `Text::style`.
    pub(super) style: usize,
    /// For `Font::face`.
    pub(super) face: usize,
    pub(super) script: Script,
    pub(super) level: Level,
    /// For a tab, the distance between stops.
    pub(super) advance: f32,
    /// Among those that `shape` gives.
    pub(super) glyphs: Range<usize>,
    /// It is a later part of a ligature.
    pub(super) is_joined: bool,
    pub(super) may_start_line: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Ink,
    Icon,
    Space,
    Tab,
    /// It shows only where a line breaks after it.
    SoftHyphen,
    /// It has no width, but can change how its neighbours join, break or are ordered.
    Format,
    /// It changes nothing.
    Control,
    LineEnd,
}

impl Cell {
    pub(super) fn is_ink(&self) -> bool {
        matches!(self.kind, Kind::Ink | Kind::Icon)
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Tab)
    }

    pub(super) fn takes_room(&self) -> bool {
        self.is_ink() || self.is_blank()
    }
}

pub(super) fn split(text: &Text<'_>, styles: &[Style<'_>]) -> Vec<Cell> {
    // Digits, punctuation and spaces go with the script before them, or else with the first.
    let mut script = text.text.chars().find_map(own_script).unwrap_or(Script::LATIN);
    let mut cells = Vec::with_capacity(text.text.chars().count());
    for (start, letter) in text.text.grapheme_indices(true) {
        let style = text.spans.partition_point(|span| span.byte <= start);
        let kind = if styles[style].icon.is_some() { Kind::Icon } else { kind_of(letter) };
        let font = &styles[style].font;
        let face = match kind {
            Kind::Ink | Kind::Space => face_for(font, letter),
            Kind::Tab => face_for(font, " "),
            Kind::SoftHyphen => face_for(font, "-"),
            _ => 0,
        };
        script = letter.chars().find_map(own_script).unwrap_or(script);
        cells.push(Cell {
            bytes: start..start + letter.len(),
            kind,
            style,
            face,
            script,
            level: Level::ltr(),
            advance: 0.0,
            glyphs: 0..0,
            is_joined: false,
            may_start_line: false,
        });
    }
    cells
}

/// Gives each cell of a paragraph its level, and returns the paragraph's, which is that of its first letter.
pub(super) fn find_directions(text: &str, paragraph: &mut [Cell]) -> Level {
    /// No character before it runs from right to left.
    const HEBREW: char = '\u{590}';
    let bytes = bytes_of(paragraph);
    if text[bytes.clone()].chars().all(|character| character < HEBREW) {
        return Level::ltr();
    }
    let info = ParagraphBidiInfo::new(&text[bytes.clone()], None);
    for cell in paragraph {
        let is_separator = matches!(cell.kind, Kind::Tab | Kind::LineEnd);
        cell.level = if is_separator { info.paragraph_level } else { info.levels[cell.bytes.start - bytes.start] };
    }
    info.paragraph_level
}

pub(super) fn bytes_of(cells: &[Cell]) -> Range<usize> {
    cells.first().zip(cells.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
}

fn kind_of(letter: &str) -> Kind {
    match letter {
        "\n" | "\r\n" | "\u{2028}" | "\u{2029}" => Kind::LineEnd,
        " " => Kind::Space,
        "\t" => Kind::Tab,
        "\u{ad}" => Kind::SoftHyphen,
        _ if letter.starts_with(char::is_control) => Kind::Control,
        _ if letter.chars().all(is_invisible) => Kind::Format,
        _ => Kind::Ink,
    }
}

fn own_script(character: char) -> Option<Script> {
    let script = harfrust::unicode::script(character.into());
    (![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script)).then_some(script)
}

/// The first face that has all of the letter, or else its base. If none has, it is the box of the first that has one.
fn face_for(font: &Font, letter: &str) -> usize {
    let parts = || letter.chars().filter(|&character| !is_invisible(character));
    let has_all = |face: &Face| parts().all(|part| face.has(part)) || composed(parts()).is_some_and(|it| face.has(it));
    let has_base = |face: &Face| parts().next().is_some_and(|base| face.has(base));
    let found = font.find_face(has_all).or_else(|| font.find_face(has_base));
    found.or_else(|| font.find_face(Face::is_scalable)).unwrap_or(0)
}
