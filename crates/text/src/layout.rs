//! From a string to glyphs at their places, in four steps: `cells` splits it into letters and gives each a face, a
//! script and a direction; `shape` finds their glyphs; `wrap` breaks them into lines; and this file sets the lines.
//! `label` is a short cut past them all.
//!
//! Logic sees the result, so it must be the same on every platform. `tests/fonts/measures.rs` holds it to the bit.

mod breaks;
mod cached;
mod cells;
#[cfg(test)]
mod harfbuzz;
mod label;
mod shape;
mod wrap;

use std::ops::Range;

use glam::{Vec2, vec2};
use truetick_core::Rect;
use unicode_bidi::{BidiInfo, Level};

use self::cells::{Cell, Kind};
use self::shape::CellGlyph;
use self::wrap::{Line, Pen};
use super::Text;
use super::span::Style;

pub(super) use self::cached::{LayoutCache, with_cached};

/// All places are from the text's position, before its pivot moves it.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Layout {
    pub(super) size: Vec2,
    /// In the order of their letters.
    pub(super) glyphs: Vec<Glyph>,
    pub(super) letters: Vec<Place>,
    /// The caret after the last letter.
    pub(super) end: Rect,
}

/// Or an icon, if its style has one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glyph {
    pub(super) id: u32,
    pub(super) letter: u32,
    /// For `Text::style`.
    pub(super) style: u32,
    /// For `Font::face`.
    pub(super) face: u32,
    pub(super) pen: Vec2,
}

/// Of one letter.
#[derive(Debug, PartialEq)]
pub(super) struct Place {
    pub(super) bytes: Range<usize>,
    pub(super) rect: Rect,
    pub(super) style: u32,
    is_right_to_left: bool,
}

impl Place {
    pub(super) fn caret_before(&self) -> Rect {
        self.edge(self.is_right_to_left)
    }

    fn edge(&self, is_right: bool) -> Rect {
        let x = if is_right { self.rect.end().x } else { self.rect.position.x };
        Rect::new(vec2(x, self.rect.position.y), vec2(0.0, self.rect.size.y))
    }
}

impl Layout {
    fn new(text: &Text<'_>) -> Self {
        let styles: Vec<_> = (0..=text.spans.len()).map(|index| text.style(index)).collect();
        let mut cells = cells::split(text, &styles);
        let directions: Vec<_> =
            paragraphs(&mut cells).map(|cells| cells::find_directions(&text.text, cells)).collect();
        let glyphs = shape::shape(text, &styles, &mut cells);
        let layout = Self {
            glyphs: Vec::with_capacity(glyphs.len()),
            letters: Vec::with_capacity(cells.len()),
            ..Self::default()
        };
        let mut builder = LineBuilder { text, styles: &styles, glyphs: &glyphs, layout, rows: 0, growth: 0.0 };
        // A width that was measured from this text must fit it, whatever the rounding.
        let widest = text.wrap + text.size / 1000.0;
        for (paragraph, direction) in paragraphs(&mut cells).zip(directions) {
            if widest < f32::INFINITY {
                breaks::find(&text.text, paragraph);
            }
            wrap::lines(paragraph, widest).for_each(|line| builder.add(&line, direction));
        }
        if cells.last().is_none_or(|cell| cell.kind == Kind::LineEnd) {
            builder.add(&Line { cells: &[], width: 0.0, ends_in_hyphen: false }, Level::ltr());
        }
        builder.layout
    }
}

fn paragraphs(cells: &mut [Cell]) -> impl Iterator<Item = &mut [Cell]> {
    cells.split_inclusive_mut(|cell| cell.kind == Kind::LineEnd)
}

/// Adds lines to a layout, from the top.
struct LineBuilder<'a> {
    text: &'a Text<'a>,
    styles: &'a [Style<'a>],
    glyphs: &'a [CellGlyph],
    layout: Layout,
    rows: usize,
    /// The height that large spans have added to the lines so far.
    growth: f32,
}

impl LineBuilder<'_> {
    fn add(&mut self, line: &Line<'_>, direction: Level) {
        let (ascent, descent) = extent(&self.styles[0]);
        let extents = line.cells.iter().filter(|cell| cell.style != 0).map(|cell| extent(&self.styles[cell.style]));
        let (above, below) = extents.fold((0.0_f32, 0.0_f32), |(above, below), (its_ascent, its_descent)| {
            (above.max(its_ascent - ascent), below.max(its_descent - descent))
        });
        let height = self.styles[0].font.face(0).line_height(self.text.size);
        let top = height * self.text.line_spacing * self.rows as f32 + self.growth;
        let (baseline, height) = (top + above + ascent, height + above + below);
        self.rows += 1;
        self.growth += above + below;
        self.layout.size = vec2(self.layout.size.x.max(line.width), height + top);

        let left = -line.width * self.text.align.fraction();
        self.layout.end = Rect::new(vec2(left, top), vec2(0.0, height));
        for (index, (cell, room)) in line.cells.iter().zip(rooms(line, direction)).enumerate() {
            let (letter, style, face) = (self.layout.letters.len() as u32, cell.style as u32, cell.face as u32);
            if line.shows(index) {
                let pen = vec2(left + room.start, baseline);
                let place = |glyph: &CellGlyph| Glyph { id: glyph.id, letter, style, face, pen: pen + glyph.offset };
                self.layout.glyphs.extend(self.glyphs[cell.glyphs.clone()].iter().map(place));
            }
            let rect = Rect::new(vec2(left + room.start, top), vec2(room.end - room.start, height));
            let place = Place { bytes: cell.bytes.clone(), rect, style, is_right_to_left: cell.level.is_rtl() };
            self.layout.end = place.edge(!place.is_right_to_left);
            self.layout.letters.push(place);
        }
    }
}

/// How far its lines reach above the baseline, and how far below.
fn extent(style: &Style<'_>) -> (f32, f32) {
    let face = style.font.face(0);
    (face.ascent(style.size), face.line_height(style.size) - face.ascent(style.size))
}

/// Where each cell starts and ends, from the line's left.
fn rooms(line: &Line<'_>, direction: Level) -> Vec<Range<f32>> {
    let mut pen = Pen::default();
    let place = |(index, cell): (usize, &Cell)| if line.shows(index) { pen.pass(cell) } else { pen.x..pen.x };
    let mut rooms: Vec<_> = line.cells.iter().enumerate().map(place).collect();
    if direction.is_ltr() && line.cells.iter().all(|cell| cell.level.is_ltr()) {
        return rooms;
    }
    // Spaces at the end hang outside the line, on the side where the paragraph's lines end.
    let hanging = line.cells.iter().rev().take_while(|cell| !cell.is_ink()).count();
    let mut levels: Vec<_> = line.cells.iter().map(|cell| cell.level).collect();
    levels[line.cells.len() - hanging..].fill(direction);
    let mut x = if direction.is_rtl() { line.width - pen.x } else { 0.0 };
    for index in BidiInfo::reorder_visual(&levels) {
        rooms[index] = x..x + (rooms[index].end - rooms[index].start);
        x = rooms[index].end;
    }
    rooms
}
