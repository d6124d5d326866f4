//! The column of a sheet's clips. A long name takes several lines, and a long list scrolls.

use truetick::prelude::*;

use super::Viewer;
use super::layout::*;

const AREA: Area =
    Area { corner: vec2(CLIPS.corner.x + 10.0, 42.0), size: vec2(CLIPS.size.x - 24.0, CLIPS.size.y - 52.0) };
const LINE: f32 = 15.0;
const PADDING: f32 = 3.0;
const LETTERS: usize = 26;
const MOST_LINES: usize = 4;

/// The clip whose name is under `point`.
pub fn choice_at(viewer: &Viewer, point: Vec2) -> Option<usize> {
    rows(viewer).find(|(_, row)| row.contains(point)).map(|(index, _)| index)
}

pub fn scroll(viewer: &mut Viewer, rows: isize) {
    let last_page = first_to_show(viewer, viewer.choices.len() - 1);
    viewer.first_clip = viewer.first_clip.saturating_add_signed(rows).min(last_page);
}

/// Scrolls as little as it must to show the chosen clip.
pub fn reveal(viewer: &mut Viewer) {
    viewer.first_clip = viewer.first_clip.clamp(first_to_show(viewer, viewer.chosen), viewer.chosen);
    scroll(viewer, 0);
}

/// How many clips it shows now.
pub fn page(viewer: &Viewer) -> usize {
    rows(viewer).count()
}

/// The top row of a list that ends with `last`.
fn first_to_show(viewer: &Viewer, last: usize) -> usize {
    let mut room = AREA.size.y;
    let fitting = (0..=last).rev().take_while(|&index| {
        room -= height(viewer, index);
        room >= 0.0
    });
    fitting.last().unwrap_or(last)
}

fn name(viewer: &Viewer, index: usize) -> Vec<String> {
    lines(viewer.choices[index].title(), LETTERS, MOST_LINES)
}

fn height(viewer: &Viewer, index: usize) -> f32 {
    name(viewer, index).len().max(1) as f32 * LINE + 2.0 * PADDING
}

fn rows(viewer: &Viewer) -> impl Iterator<Item = (usize, Area)> {
    let mut corner = AREA.corner;
    (viewer.first_clip..viewer.choices.len()).map_while(move |index| {
        let row = Area { corner, size: vec2(AREA.size.x, height(viewer, index)) };
        corner.y = row.end().y;
        (corner.y <= AREA.end().y).then_some((index, row))
    })
}

pub fn draw(viewer: &Viewer, frame: &mut Frame) {
    let count = viewer.choices.len();
    frame.draw(CLIPS.filled(LIST_PANEL));
    frame.draw(heading(format!("CLIP {} OF {count}", viewer.chosen + 1), CLIPS));
    for (index, row) in rows(viewer) {
        let (is_chosen, top) = (index == viewer.chosen, row.corner.y + PADDING);
        if is_chosen {
            frame.draw(row.filled(GROOVE).rounded(5.0));
        }
        for (line, text) in name(viewer, index).iter().enumerate() {
            let at = vec2(row.corner.x + 8.0, top + line as f32 * LINE);
            frame.draw(label(text, LETTERS).color(if is_chosen { ACCENT } else { BRIGHT }).at(at));
        }
        let length = format!("{:.2} s", viewer.choices[index].subject.length().as_secs_f64());
        frame.draw(label(&length, 9).align(Align::Right).at(vec2(row.end().x - 6.0, top)));
    }
    let track = Area { corner: vec2(CLIPS.end().x - 9.0, AREA.corner.y), size: vec2(4.0, AREA.size.y) };
    draw_scroll_bar(frame, track, viewer.first_clip as f32 / count as f32, page(viewer) as f32 / count as f32);
}
