//! What surrounds the stage: the title, the clips, the keys and the errors.

use truetick::prelude::*;

use super::keys::BINDINGS;
use super::layout::*;
use super::subject::Subject;
use super::{NEWS_TIME, Viewer};
use crate::input;

const ROW: f32 = 21.0;
const LISTED_CLIPS: usize = 7;
const LEFT: f32 = SIDE.corner.x + MARGIN;
const RIGHT: f32 = CANVAS.x - MARGIN;

pub fn draw(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    draw_title(viewer, frame, alpha);
    frame.draw(SIDE.filled(SIDE_PANEL));
    draw_clips(viewer, frame);
    draw_keys(viewer, frame);
    draw_errors(viewer, frame);
}

/// The clip whose name is under `point`.
pub fn choice_at(viewer: &Viewer, point: Vec2) -> Option<usize> {
    clip_rows(viewer).find(|(_, row)| row.contains(point)).map(|(index, _)| index)
}

fn draw_title(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    let name = input::path(&viewer.matches).file_name().unwrap_or_default().to_string_lossy();
    let facts = match viewer.playback.animation() {
        Subject::Clip(clip) => {
            let region = clip.sample(viewer.playback.time_at(alpha));
            format!("{}×{}", region.width(), region.height())
        }
        Subject::Timeline(timeline) => {
            format!("{} layers at {:.4} fps", timeline.layers().len(), timeline.frame_rate().to_string())
        }
    };
    let title = label(&name, 28).size(17.0).color(BRIGHT).at(vec2(MARGIN, 16.0));
    frame.draw(TOP.filled(PANEL));
    frame.draw(&title);
    frame.draw(label(&facts, 32).at(vec2(MARGIN + title.measure().x + 14.0, 21.0)));
    let (news, left) = &viewer.news;
    let color = EVENT.faded((3.0 * left.as_secs_f32() / NEWS_TIME.as_secs_f32()).min(1.0));
    frame.draw(label(news, 26).color(color).align(Align::Right).at(vec2(TOP.size.x - MARGIN, 21.0)));
}

/// The chosen clip and those around it.
fn clip_rows(viewer: &Viewer) -> impl Iterator<Item = (usize, Area)> + use<> {
    let count = viewer.choices.len();
    let first = viewer.chosen.saturating_sub(LISTED_CLIPS / 2).min(count.saturating_sub(LISTED_CLIPS));
    let area =
        |row: usize| Area { corner: vec2(LEFT - 8.0, 38.0 + row as f32 * ROW), size: vec2(RIGHT - LEFT + 16.0, ROW) };
    (first..count).zip((0..LISTED_CLIPS).map(area))
}

fn draw_clips(viewer: &Viewer, frame: &mut Frame) {
    let heading = match viewer.playback.animation() {
        Subject::Clip(_) => format!("CLIP {} OF {}", viewer.chosen + 1, viewer.choices.len()),
        Subject::Timeline(_) => "TIMELINE".into(),
    };
    frame.draw(Text::new(heading).size(11.0).color(DIM).at(vec2(LEFT, 19.0)));
    for (index, row) in clip_rows(viewer) {
        let (choice, y) = (&viewer.choices[index], row.corner.y + 3.0);
        if index == viewer.chosen {
            frame.draw(row.filled(GROOVE).rounded(5.0));
        }
        frame.draw(
            label(choice.title(), 21).color(if index == viewer.chosen { ACCENT } else { BRIGHT }).at(vec2(LEFT, y)),
        );
        let length = format!("{:.2} s", choice.subject.length().as_secs_f64());
        frame.draw(label(&length, 9).align(Align::Right).at(vec2(RIGHT, y)));
    }
}

fn draw_keys(viewer: &Viewer, frame: &mut Frame) {
    let top = CANVAS.y - 12.0 - BINDINGS.len() as f32 * ROW;
    frame.draw(Shape::rect(vec2(LEFT, top - 12.0), vec2(RIGHT - LEFT, 1.0)).color(GROOVE));
    for (row, binding) in BINDINGS.iter().enumerate() {
        let mut at = vec2(LEFT, top + row as f32 * ROW);
        for cap in binding.caps.split(' ') {
            let text = Text::new(cap).size(11.0).color(BRIGHT);
            let size = vec2((text.measure().x + 6.0).max(17.0).round(), 17.0);
            frame.draw(Shape::rect(at, size).rounded(4.0).color(GROOVE));
            frame.draw(text.pivot(Vec2::splat(0.5)).at(at + size / 2.0));
            at.x += size.x + 3.0;
        }
        frame.draw(label(binding.help, 24).at(vec2(at.x.max(LEFT + 44.0) + 4.0, at.y + 1.0)));
        if let Some(value) = binding.value {
            frame.draw(label(&value(viewer), 15).color(ACCENT).align(Align::Right).at(vec2(RIGHT, at.y + 1.0)));
        }
    }
}

fn draw_errors(viewer: &Viewer, frame: &mut Frame) {
    let errors = viewer.assets.reload_errors().join("\n");
    if !errors.is_empty() {
        let text = label(&errors, 800).color(BRIGHT).wrap(STAGE.size.x - 2.0 * MARGIN);
        frame.draw(Shape::rect(STAGE.corner, vec2(STAGE.size.x, text.measure().y.ceil() + MARGIN)).color(ERROR));
        frame.draw(text.at(STAGE.corner + vec2(MARGIN, MARGIN / 2.0)));
    }
}
