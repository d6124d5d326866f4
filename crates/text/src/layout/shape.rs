//! Gives each cell its glyphs and its width.
//!
//! A paragraph is shaped once, before it is broken into lines. Kerning is a part of a letter's advance.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::cells::{Cell, Kind, bytes_of};
use crate::Text;
use crate::font::{Face, Run, ShapedGlyph};
use crate::span::Style;

const SPACES_IN_A_TAB: f32 = 4.0;
/// How much of an icon lies above the baseline. That centres it on the capitals of most fonts.
const ICON_ASCENT: f32 = 0.85;

pub(super) struct CellGlyph {
    pub(super) id: u32,
    /// From the left end of the cell's baseline.
    pub(super) offset: Vec2,
}

pub(super) fn shape(text: &Text<'_>, styles: &[Style<'_>], cells: &mut [Cell]) -> Vec<CellGlyph> {
    let glyphs = Vec::with_capacity(cells.len());
    let mut shaper = Shaper { text, styles, cells, glyphs };
    let mut start = 0;
    while start < shaper.cells.len() {
        let end = shaper.end_of_run(start);
        shaper.shape_run(start..end);
        start = end;
    }
    (0..shaper.cells.len()).for_each(|index| shaper.shape_special(index));
    shaper.glyphs
}

struct Shaper<'a> {
    text: &'a Text<'a>,
    styles: &'a [Style<'a>],
    cells: &'a mut [Cell],
    glyphs: Vec<CellGlyph>,
}

fn is_shaped(cell: &Cell) -> bool {
    matches!(cell.kind, Kind::Ink | Kind::Space)
}

impl<'a> Shaper<'a> {
    fn face_and_size(&self, cell: &Cell) -> (&'a Face, f32) {
        let style = &self.styles[cell.style];
        (style.font.face(cell.face), style.size)
    }

    /// A change of colour alone does not count, so letters join and kern across it.
    fn are_set_alike(&self, one: &Cell, other: &Cell) -> bool {
        let ((face, size), (other_face, other_size)) = (self.face_and_size(one), self.face_and_size(other));
        is_shaped(one) && is_shaped(other) && face.id == other_face.id && size == other_size && one.level == other.level
    }

    fn end_of_run(&self, start: usize) -> usize {
        let first = &self.cells[start];
        let goes_on = |cell: &&Cell| match cell.kind {
            Kind::Format | Kind::Control | Kind::SoftHyphen => is_shaped(first),
            _ => self.are_set_alike(first, cell) && cell.script == first.script,
        };
        start + 1 + self.cells[start + 1..].iter().take_while(goes_on).count()
    }

    /// The glyphs of `letters` from left to right, as the cell `like` is set.
    fn glyphs_of(&self, letters: Range<usize>, like: &Cell) -> Vec<ShapedGlyph> {
        let (text, bytes) = (&*self.text.text, bytes_of(&self.cells[letters.clone()]));
        let mut characters = Vec::with_capacity(bytes.len());
        for (cell, letter) in self.cells[letters.clone()].iter().zip(letters) {
            if is_shaped(cell) || cell.kind == Kind::Format {
                characters.extend(text[cell.bytes.clone()].chars().map(|character| (character, letter as u32)));
            }
        }
        self.face_and_size(like).0.shape(&Run {
            characters: &characters,
            before: &text[..bytes.start],
            after: &text[bytes.end..],
            script: like.script,
            is_right_to_left: like.level.is_rtl(),
            ligatures: self.text.ligatures,
        })
    }

    fn shape_run(&mut self, letters: Range<usize>) {
        let first = &self.cells[letters.start];
        if !is_shaped(first) {
            return;
        }
        let glyphs = self.glyphs_of(letters.clone(), first);
        let mut clusters: Vec<_> = glyphs.chunk_by(|one, other| one.letter == other.letter).collect();
        clusters.sort_by_key(|cluster| cluster[0].letter);
        for (index, cluster) in clusters.iter().enumerate() {
            let end = clusters.get(index + 1).map_or(letters.end, |next| next[0].letter);
            self.add_cluster(cluster[0].letter..end, cluster);
        }
    }

    /// The letters of a ligature share its width, and the first has its glyphs.
    fn add_cluster(&mut self, letters: Range<usize>, cluster: &[ShapedGlyph]) {
        let mut parts = self.cells[letters.clone()].iter().filter(|cell| is_shaped(cell));
        let Some(first) = parts.next() else { return };
        let ((face, size), count) = (self.face_and_size(first), 1 + parts.count());
        let share = face.scaled(cluster.iter().map(|glyph| glyph.advance).sum(), size) / count as f32;
        let left = if first.level.is_rtl() { -share * (count - 1) as f32 } else { 0.0 };
        let (start, mut pen) = (self.glyphs.len(), 0.0);
        for glyph in cluster {
            let offset = vec2(left + face.scaled(pen + glyph.offset.x, size), face.scaled(glyph.offset.y, size));
            self.glyphs.push(CellGlyph { id: glyph.id, offset });
            pen += glyph.advance;
        }
        for (index, cell) in self.cells[letters].iter_mut().filter(|cell| is_shaped(cell)).enumerate() {
            (cell.advance, cell.is_joined) = (share, index > 0);
            if index == 0 {
                cell.glyphs = start..self.glyphs.len();
            }
        }
    }

    /// Icons, tabs and soft hyphens are part of no run.
    fn shape_special(&mut self, index: usize) {
        let cell = &self.cells[index];
        let (face, size) = self.face_and_size(cell);
        let lone = |character: char| {
            face.shape(&Run::latin(&[(character, 0)])).first().map(|glyph| (glyph.id, face.scaled(glyph.advance, size)))
        };
        let (glyph, advance) = match cell.kind {
            Kind::Tab => (None, lone(' ').map_or(0.0, |(_, advance)| advance * SPACES_IN_A_TAB)),
            Kind::SoftHyphen => {
                lone('-').map_or((None, 0.0), |(id, advance)| (Some(CellGlyph { id, offset: Vec2::ZERO }), advance))
            }
            Kind::Icon => {
                let icon = self.styles[cell.style].icon_size().unwrap_or_default();
                (Some(CellGlyph { id: 0, offset: vec2(0.0, -ICON_ASCENT * icon.y) }), icon.x)
            }
            _ => return,
        };
        let start = self.glyphs.len();
        self.glyphs.extend(glyph);
        let cell = &mut self.cells[index];
        (cell.advance, cell.glyphs) = (advance, start..self.glyphs.len());
    }
}
