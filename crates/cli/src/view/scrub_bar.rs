//! The bar under the stage: the time, with a mark for each key and each event.

use truetick::prelude::*;

use super::Viewer;
use super::layout::{ACCENT, Area, BRIGHT, DIM, EVENT, GROOVE, MARGIN, PANEL, label};
use super::mouse::Drag;

const LEFT: f32 = MARGIN + 4.0;
/// Marks nearer to one another than this are left out.
const CLOSEST: f32 = 3.0;

/// The time under `x`, for a bar in `area`.
pub fn time_at(area: Area, x: f32, length: Time) -> Time {
    length.scaled(f64::from(((x - LEFT) / (area.size.x - 2.0 * LEFT)).clamp(0.0, 1.0)))
}

pub fn draw(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    let (playback, subject) = (&viewer.playback, viewer.playback.animation());
    let (time, length) = (playback.time_at(alpha), subject.length());
    let area = viewer.layout.bottom;
    let (span, y) = (area.size.x - 2.0 * LEFT, area.corner.y + 44.0);
    let x_of = |time: Time| LEFT + span * (time.as_secs_f64() / length.as_secs_f64().max(f64::EPSILON)) as f32;
    let past = |time: Time| time_at(area, x_of(time) + CLOSEST, length).max(time);

    frame.draw(area.filled(PANEL));
    frame.draw(Shape::rect(vec2(LEFT, y - 3.0), vec2(span, 6.0)).rounded(3.0).color(GROOVE));
    frame.draw(Shape::rect(vec2(LEFT, y - 3.0), vec2(x_of(time) - LEFT, 6.0)).rounded(3.0).color(ACCENT));
    for key in std::iter::successors(subject.next_key(Time::from_units(-1)), |&key| subject.next_key(past(key))) {
        frame.draw(Shape::rect(vec2(x_of(key).round() - 1.0, y + 8.0), vec2(1.0, 8.0)).color(DIM));
    }
    let (mut events, mut free_from) = (subject.events(), 0.0);
    while let Some(event) = events.first() {
        let tip = vec2(x_of(event.time()), y - 7.0);
        frame.draw(Shape::polygon(&[tip, tip + vec2(-4.0, -7.0), tip + vec2(4.0, -7.0)]).color(EVENT));
        let name = label(event.name(), 16).size(11.0).color(EVENT);
        let width = name.measure().x;
        let left = (tip.x - width / 2.0).clamp(MARGIN, area.size.x - MARGIN - width);
        if left >= free_from {
            frame.draw(name.at(vec2(left, y - 30.0)));
            free_from = left + width + 8.0;
        }
        events = &events[events.partition_point(|other| other.time() <= past(event.time()))..];
    }
    frame.draw(
        Shape::circle(vec2(x_of(time), y), if viewer.drag == Some(Drag::Scrub) { 8.0 } else { 6.5 }).color(BRIGHT),
    );

    let place = format!(
        "frame {} of {}    {:.3} / {:.3} s",
        subject.frame_index(time),
        subject.frame_count(),
        time.as_secs_f64(),
        length.as_secs_f64()
    );
    frame.draw(Text::new(state(playback)).size(13.0).color(ACCENT).at(vec2(MARGIN, y + 27.0)));
    frame.draw(Text::new(place).size(13.0).color(BRIGHT).align(Align::Right).at(vec2(area.size.x - MARGIN, y + 27.0)));
}

fn state(playback: &Playback<impl Animation>) -> &'static str {
    let states = [
        (playback.is_waiting(), "waiting: W lets it go"),
        (playback.is_playing_forward(), "playing"),
        (playback.is_playing_backward(), "playing backward"),
        (playback.is_paused(), "paused"),
        (playback.is_finished(), "finished"),
    ];
    states.into_iter().find(|&(is_so, _)| is_so).map_or("stopped", |(_, name)| name)
}
