//! What surrounds the stage: the title, the keys and the errors.

use truetick::prelude::*;

use super::keys::BINDINGS;
use super::layout::*;
use super::subject::Subject;
use super::{NEWS_TIME, Viewer};
use crate::input;
use crate::skeleton::Take;

const ROW: f32 = 23.0;

pub fn draw(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    draw_title(viewer, frame, alpha);
    draw_keys(viewer, frame);
    draw_errors(viewer, frame);
}

fn draw_title(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    let name = input::path(&viewer.matches).file_name().unwrap_or_default().to_string_lossy();
    let facts = match viewer.playback.animation() {
        Subject::Clip(clip) => {
            let region = clip.sample(viewer.playback.time_at(alpha));
            let index = viewer.shown_frame(alpha).unwrap_or_default();
            let name = viewer.sheet.as_ref().and_then(|sheet| sheet.frame_name(index));
            let name = name.filter(|&name| name != index.to_string()).unwrap_or_default();
            format!("{}×{}  #{index} {name}", region.width(), region.height())
        }
        Subject::Timeline(timeline) => {
            format!("{} layers at {:.4} fps", timeline.layers().len(), timeline.frame_rate().to_string())
        }
        Subject::Skeleton(Take { skeleton, .. }) => {
            format!("{}: {} slots at {} fps", skeleton.name(), skeleton.slots().len(), skeleton.frame_rate())
        }
    };
    let top = viewer.layout.top;
    frame.draw(top.filled(PANEL));
    frame.draw(label(&name, 48).size(16.0).color(BRIGHT).at(vec2(MARGIN, 7.0)));
    frame.draw(label(&facts, 96).at(vec2(MARGIN, 30.0)));
    let (news, left) = &viewer.news;
    let color = EVENT.faded((3.0 * left.as_secs_f32() / NEWS_TIME.as_secs_f32()).min(1.0));
    frame.draw(label(news, 26).color(color).align(Align::Right).at(vec2(top.size.x - MARGIN, 11.0)));
}

fn draw_keys(viewer: &Viewer, frame: &mut Frame) {
    let area = viewer.layout.keys;
    let (left, right) = (area.corner.x + MARGIN, area.end().x - MARGIN);
    frame.draw(area.filled(SIDE_PANEL));
    frame.draw(heading("KEYS".into(), area));
    let bindings = BINDINGS.iter().filter(|binding| (binding.applies)(viewer));
    for (row, binding) in bindings.enumerate() {
        let mut at = vec2(left, 44.0 + row as f32 * ROW);
        for cap in binding.caps.split(' ') {
            let text = Text::new(cap).size(11.0).color(BRIGHT);
            let size = vec2((text.measure().x + 6.0).max(17.0).round(), 17.0);
            frame.draw(Shape::rect(at, size).rounded(4.0).color(GROOVE));
            frame.draw(text.pivot(Vec2::splat(0.5)).at(at + size / 2.0));
            at.x += size.x + 3.0;
        }
        frame.draw(label(binding.help, 24).at(vec2(at.x.max(left + 44.0) + 4.0, at.y + 1.0)));
        if let Some(value) = binding.value {
            frame.draw(label(&value(viewer), 15).color(ACCENT).align(Align::Right).at(vec2(right, at.y + 1.0)));
        }
    }
}

fn draw_errors(viewer: &Viewer, frame: &mut Frame) {
    let stage = viewer.layout.stage;
    let errors = viewer.assets.reload_errors().join("\n");
    if !errors.is_empty() {
        let text = label(&errors, 800).color(BRIGHT).wrap(stage.size.x - 2.0 * MARGIN);
        frame.draw(Shape::rect(stage.corner, vec2(stage.size.x, text.measure().y.ceil() + MARGIN)).color(ERROR));
        frame.draw(text.at(stage.corner + vec2(MARGIN, MARGIN / 2.0)));
    }
}
