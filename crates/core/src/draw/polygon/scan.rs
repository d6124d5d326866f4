//! How much of each pixel a polygon or its outline covers, from several lines across each row of pixels.
//!
//! The work grows with the length of the polygon's edge in pixels, not with its area.

use std::ops::Range;

use glam::{Mat2, UVec2, Vec2, uvec2, vec2};

use super::sides;
use crate::draw::state::DrawState;

/// The lines across a row. A row with more than `CROWDED` sides in it has two.
const LINES: f32 = 8.0;
const CROWDED: usize = 2048;
/// A row with up to this many sides is first cut at their ends, so that a thin part counts by its true height.
const FEW: usize = 32;

/// Pixels of one row that are covered alike.
pub(super) struct Span {
    pub(super) start: UVec2,
    pub(super) length: u32,
    pub(super) cover: f32,
}

#[derive(Default)]
pub(super) struct Scanner {
    /// Those that have not been reached, the highest last.
    below: Vec<Side>,
    /// Those that can touch this row.
    active: Vec<Side>,
    cuts: Vec<f32>,
    crossings: Vec<f32>,
    /// The parts of a line that are near a side.
    bands: Vec<Range<f32>>,
    steps: Vec<Step>,
}

/// In pixels.
#[derive(Clone, Copy)]
struct Side {
    from: Vec2,
    to: Vec2,
}

/// From column `x` on, a row's cover is greater by `change`.
struct Step {
    x: u32,
    change: f32,
}

/// An outline's width holds in the game's coordinates, which a transform may have stretched.
struct Outline {
    width: f32,
    from_pixels: Mat2,
}

impl Scanner {
    pub(super) fn scan(
        &mut self,
        points: &[Vec2],
        outline: Option<f32>,
        state: &DrawState,
        mut emit: impl FnMut(Span),
    ) {
        let DrawState { view, scissor, .. } = *state;
        self.active.clear();
        self.below.clear();
        self.below.extend(sides(points).map(|(from, to)| Side { from: view.to_pixels(from), to: view.to_pixels(to) }));
        if !self.below.iter().all(|side| side.from.is_finite()) {
            return;
        }
        self.below.sort_unstable_by(|one, other| other.top().total_cmp(&one.top()));
        let top = self.below[self.below.len() - 1].top();
        let bottom = self.below.iter().map(Side::bottom).fold(top, f32::max);
        let reach = outline.map_or(0.0, |width| width * view.scales().most);
        let outline = outline.map(|width| Outline { width, from_pixels: view.axes.inverse() });
        let columns = scissor.area.corner.x as f32..scissor.area.end().x as f32;

        for row in (top as u32).max(scissor.area.corner.y)..(bottom.ceil() as u32).min(scissor.area.end().y) {
            let y = row as f32;
            while let Some(side) = self.below.pop_if(|side| side.top() - reach < y + 1.0) {
                self.active.push(side);
            }
            self.active.retain(|side| side.bottom() + reach > y);
            self.scan_row(y, outline.as_ref(), &columns);
            self.emit_spans(row, &mut emit);
        }
    }

    fn scan_row(&mut self, top: f32, outline: Option<&Outline>, columns: &Range<f32>) {
        self.cuts.clear();
        self.cuts.extend([top, top + 1.0]);
        if self.active.len() <= FEW {
            self.cuts.extend(self.active.iter().map(|side| side.from.y).filter(|&y| top < y && y < top + 1.0));
            self.cuts.sort_unstable_by(f32::total_cmp);
        }
        let lines_in_a_row = if self.active.len() > CROWDED { 2.0 } else { LINES };
        for strip in 1..self.cuts.len() {
            let (start, height) = (self.cuts[strip - 1], self.cuts[strip] - self.cuts[strip - 1]);
            let lines = (height * lines_in_a_row).ceil();
            for line in 0..lines as u32 {
                self.scan_line(start + (line as f32 + 0.5) * height / lines, height / lines, outline, columns);
            }
        }
    }

    /// Adds the covered parts of the line at `y`, which stands for a `share` of its row.
    fn scan_line(&mut self, y: f32, share: f32, outline: Option<&Outline>, columns: &Range<f32>) {
        self.crossings.clear();
        self.crossings.extend(self.active.iter().filter_map(|side| side.crossing(y)));
        self.crossings.sort_unstable_by(f32::total_cmp);
        self.bands.clear();
        match outline {
            Some(outline) => self.bands.extend(self.active.iter().filter_map(|side| outline.band(side, y))),
            None => self.bands.push(columns.clone()),
        }
        self.bands.sort_unstable_by(|one, other| one.start.total_cmp(&other.start));
        self.bands.dedup_by(|next, band| {
            let overlaps = next.start <= band.end;
            if overlaps {
                band.end = band.end.max(next.end);
            }
            overlaps
        });

        let (mut insides, mut bands) = (self.crossings.as_chunks::<2>().0, &self.bands[..]);
        while let ([[enters, leaves], later_insides @ ..], [band, later_bands @ ..]) = (insides, bands) {
            let start = enters.max(band.start).max(columns.start);
            let end = leaves.min(band.end).min(columns.end);
            if start < end {
                self.steps.extend(Step::at(start, share));
                self.steps.extend(Step::at(end, -share));
            }
            if *leaves < band.end { insides = later_insides } else { bands = later_bands }
        }
    }

    fn emit_spans(&mut self, row: u32, emit: &mut impl FnMut(Span)) {
        self.steps.sort_unstable_by_key(|step| step.x);
        let (mut sum, mut start, mut level) = (0.0, 0, 0);
        for column in self.steps.chunk_by(|one, other| one.x == other.x) {
            sum += column.iter().map(|step| step.change).sum::<f32>();
            let (x, next_level) = (column[0].x, (sum * 255.0 + 0.5) as u8);
            if next_level != level {
                if level > 0 {
                    emit(Span { start: uvec2(start, row), length: x - start, cover: f32::from(level) / 255.0 });
                }
                (start, level) = (x, next_level);
            }
        }
        self.steps.clear();
    }
}

impl Side {
    fn top(&self) -> f32 {
        self.from.y.min(self.to.y)
    }

    fn bottom(&self) -> f32 {
        self.from.y.max(self.to.y)
    }

    fn crossing(&self, y: f32) -> Option<f32> {
        let Self { from, to } = *self;
        ((from.y <= y) != (to.y <= y)).then(|| from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)))
    }
}

impl Step {
    /// An edge inside a pixel changes that pixel in part, and those after it in full.
    fn at(x: f32, change: f32) -> [Self; 2] {
        let (column, before) = (x as u32, x.fract());
        [Self { x: column, change: change * (1.0 - before) }, Self { x: column + 1, change: change * before }]
    }
}

impl Outline {
    /// The columns of the line at `y` that are within its width of `side`, or of the side's start. The next side has
    /// its end.
    fn band(&self, side: &Side, y: f32) -> Option<Range<f32>> {
        // In the game's units from the side's start, the line is `origin + step * t`, where t is columns from there.
        let (origin, step) = (self.from_pixels * vec2(0.0, y - side.from.y), self.from_pixels.x_axis);
        let (along, length) = (self.from_pixels * (side.to - side.from)).normalize_and_length();
        let slab = |axis: Vec2, low: f32, high: f32| {
            let [one, other] = [low, high].map(|bound| (bound - origin.dot(axis)) / step.dot(axis));
            one.min(other)..one.max(other)
        };
        let (lengthwise, across) = (slab(along, 0.0, length), slab(along.perp(), -self.width, self.width));
        let beside = lengthwise.start.max(across.start)..lengthwise.end.min(across.end);

        let nearest = -origin.dot(step) / step.length_squared();
        let half_chord = (self.width.powi(2) - (origin + step * nearest).length_squared()).sqrt() / step.length();
        let around_start = nearest - half_chord..nearest + half_chord;

        let parts = [beside, around_start].into_iter().filter(|part| !part.is_empty());
        let band = parts.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))?;
        Some(side.from.x + band.start..side.from.x + band.end)
    }
}
