//! All the frames of a sheet side by side, each with its index and its name.

use truetick::prelude::*;

use super::Viewer;
use super::layout::*;

const STAGE: Area = SHEET.stage;
const GAP: f32 = 8.0;
const COLUMNS: std::ops::RangeInclusive<usize> = 3..=6;
/// Under each picture: the index and the size, then the name.
const CAPTION: f32 = 3.0 * LINE + 8.0;
const LINE: f32 = 13.0;
const LETTER_WIDTH: f32 = 6.7;
/// Pixels to a notch of the wheel.
const NOTCH: f32 = 60.0;

struct Grid {
    count: usize,
    columns: usize,
    /// From one cell to the next.
    step: Vec2,
}

impl Grid {
    /// With the largest cells that show every frame at once, or else the smallest.
    fn of(sheet: &Sheet) -> Self {
        let with = |columns: usize| {
            let width = ((STAGE.size.x - 2.0 * GAP) / columns as f32).floor();
            Self { count: sheet.frames().len(), columns, step: vec2(width, (width * 0.8).floor() + CAPTION) }
        };
        COLUMNS.map(with).find(|grid| grid.height() <= STAGE.size.y).unwrap_or_else(|| with(*COLUMNS.end()))
    }

    fn height(&self) -> f32 {
        self.count.div_ceil(self.columns) as f32 * self.step.y + GAP
    }

    /// The cells that show when it is scrolled so far.
    fn cells(&self, scrolled: f32) -> impl Iterator<Item = (usize, Area)> {
        let first = (scrolled / self.step.y) as usize * self.columns;
        let cells = (first..self.count).map(move |index| {
            let place = vec2((index % self.columns) as f32, (index / self.columns) as f32);
            (
                index,
                Area { corner: STAGE.corner + GAP + (place * self.step - vec2(0.0, scrolled)), size: self.step - GAP },
            )
        });
        cells.take_while(|(_, cell)| cell.corner.y < STAGE.end().y)
    }
}

/// The frame under `point`.
pub fn frame_at(viewer: &Viewer, point: Vec2) -> Option<usize> {
    let grid = Grid::of(viewer.contact_sheet().filter(|_| STAGE.contains(point))?);
    grid.cells(viewer.scrolled).find(|(_, cell)| cell.contains(point)).map(|(index, _)| index)
}

pub fn scroll(viewer: &mut Viewer, notches: f32) {
    let Some(grid) = viewer.sheet.as_ref().map(Grid::of) else { return };
    viewer.scrolled = (viewer.scrolled + notches * NOTCH).round().clamp(0.0, (grid.height() - STAGE.size.y).max(0.0));
}

pub fn turn_page(viewer: &mut Viewer, is_forward: bool) {
    scroll(viewer, if is_forward { 0.9 } else { -0.9 } * STAGE.size.y / NOTCH);
}

/// Scrolls to the first frame of the chosen clip, unless that shows.
pub fn reveal(viewer: &mut Viewer) {
    let Some((grid, &first)) = viewer.sheet.as_ref().map(Grid::of).zip(viewer.choice().frames.first()) else { return };
    let top = (first / grid.columns) as f32 * grid.step.y;
    if top < viewer.scrolled || top + grid.step.y > viewer.scrolled + STAGE.size.y {
        viewer.scrolled = top;
    }
    scroll(viewer, 0.0);
}

pub fn draw(viewer: &Viewer, sheet: &Sheet, frame: &mut Frame, alpha: Alpha) {
    let (grid, playing, choice) = (Grid::of(sheet), viewer.shown_frame(alpha), viewer.choice());
    frame.draw(STAGE.filled(SIDE_PANEL));
    for (index, cell) in grid.cells(viewer.scrolled) {
        let is_in_clip = choice.name.is_some() && choice.frames.contains(&index);
        draw_cell(viewer, sheet, index, cell, frame);
        if playing == Some(index) {
            frame.draw(cell.filled(ACCENT).rounded(5.0).outline(2.0));
        } else if is_in_clip {
            frame.draw(cell.filled(ACCENT.faded(0.4)).rounded(5.0).outline(1.0));
        }
    }
    let track =
        Area { corner: vec2(STAGE.end().x - 10.0, STAGE.corner.y + GAP), size: vec2(4.0, STAGE.size.y - 2.0 * GAP) };
    draw_scroll_bar(frame, track, viewer.scrolled / grid.height(), STAGE.size.y / grid.height());
}

fn draw_cell(viewer: &Viewer, sheet: &Sheet, index: usize, cell: Area, frame: &mut Frame) {
    let (region, name) = (&sheet.frames()[index], sheet.frame_name(index).unwrap_or_default());
    let ground = Area { size: cell.size - vec2(0.0, CAPTION), ..cell };
    frame.draw(cell.filled(PANEL).rounded(5.0));
    frame.draw(ground.filled(ground_shades(viewer.is_light)[0]).rounded(5.0));

    let fit = ((ground.size - 6.0) / region.size()).min_element();
    let size = region.size() * if fit >= 1.0 { fit.floor() } else { fit };
    frame.draw(
        Sprite::new(region).pivot(Vec2::ZERO).size(size).at((ground.corner + (ground.size - size) / 2.0).round()),
    );

    let (number, at) = (index.to_string(), vec2(cell.corner.x + 6.0, ground.end().y + 4.0));
    frame.draw(label(&number, 6).size(11.0).color(EVENT).at(at));
    let size = format!("{}×{}", region.width(), region.height());
    frame.draw(label(&size, 11).size(11.0).align(Align::Right).at(vec2(cell.end().x - 6.0, at.y)));
    // A frame without a name goes by its index.
    let letters = ((cell.size.x - 10.0) / LETTER_WIDTH) as usize;
    for (line, text) in lines(name, letters, 2).iter().enumerate().filter(|_| name != number) {
        frame.draw(label(text, letters).size(11.0).color(BRIGHT).at(at + vec2(0.0, (line + 1) as f32 * LINE)));
    }
}
