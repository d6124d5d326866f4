//! Fills each line with as much of a paragraph as fits.

use std::ops::Range;

use super::cells::{Cell, Kind};

/// A pen within this part of a tab's width of a stop counts as standing on it.
const NEAR_A_STOP: f32 = 0.001;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// With the spaces at which it was broken.
    pub(super) cells: &'a [Cell],
    /// Without them.
    pub(super) width: f32,
    /// Its last cell is a soft hyphen that shows.
    pub(super) ends_in_hyphen: bool,
}

impl Line<'_> {
    pub(super) fn shows(&self, index: usize) -> bool {
        self.cells[index].takes_room() || (self.ends_in_hyphen && index + 1 == self.cells.len())
    }
}

/// Goes along a line in the order of the string.
#[derive(Default)]
pub(super) struct Pen {
    pub(super) x: f32,
    has_started: bool,
}

impl Pen {
    /// Returns where the cell starts and ends.
    pub(super) fn pass(&mut self, cell: &Cell) -> Range<f32> {
        let start = self.x;
        self.x = if cell.kind == Kind::Tab { next_stop(start, cell.advance) } else { start + cell.advance };
        self.has_started = true;
        start..self.x
    }
}

fn next_stop(x: f32, between_stops: f32) -> f32 {
    let stops = x / between_stops;
    let is_between = (stops - stops.round()).abs() > NEAR_A_STOP;
    if is_between { stops.ceil() * between_stops } else { x + between_stops }
}

pub(super) fn lines(mut paragraph: &[Cell], widest: f32) -> impl Iterator<Item = Line<'_>> {
    std::iter::from_fn(move || {
        let line = (!paragraph.is_empty()).then(|| first_line(paragraph, widest))?;
        paragraph = &paragraph[line.cells.len()..];
        Some(line)
    })
}

/// It has at least one cell.
fn first_line(cells: &[Cell], widest: f32) -> Line<'_> {
    let (mut pen, mut width, mut end_of_ink) = (Pen::default(), 0.0, None);
    // The last place where the line may break, and the last where it can.
    let (mut allowed, mut forced) = (None, None);
    for (index, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.takes_room()) {
        let before = &cells[..index];
        if let Some(width) = end_of_ink.filter(|_| cell.may_start_line) {
            match before.last().filter(|last| last.kind == Kind::SoftHyphen).map(|hyphen| pen.x + hyphen.advance) {
                None => allowed = Some(Line { cells: before, width, ends_in_hyphen: false }),
                Some(width) if width <= widest => allowed = Some(Line { cells: before, width, ends_in_hyphen: true }),
                Some(_) => {}
            }
        }
        if pen.has_started && cell.is_ink() && !cell.is_joined {
            forced = Some(Line { cells: before, width, ends_in_hyphen: false });
        }
        let end = pen.pass(cell).end;
        if cell.is_blank() {
            // Spaces at the end of a line may hang past its limit.
            width = end.min(widest).max(width);
            continue;
        }
        if let Some(line) = allowed.or(forced).filter(|_| end > widest) {
            return line;
        }
        (width, end_of_ink) = (end, Some(end));
    }
    Line { cells, width, ends_in_hyphen: false }
}
