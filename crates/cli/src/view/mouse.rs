//! The mouse: what it does depends on the part that it is over.

use truetick::prelude::*;

use super::layout::CLIPS;
use super::{Viewer, clip_list, contact_sheet, scrub_bar, stage};

/// What the left button is held for.
#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    Scrub,
    /// With the cursor's last place.
    Pan(Vec2),
}

pub fn obey(viewer: &mut Viewer, input: Input) {
    if let Some(cursor) = input.cursor() {
        turn_wheel(viewer, cursor, input.wheel().y);
        if input.pressed(MouseButton::Left) {
            click(viewer, cursor);
        }
        drag(viewer, cursor);
    }
    if !input.held(MouseButton::Left) {
        viewer.drag = None;
    }
}

fn is_over_clips(viewer: &Viewer, cursor: Vec2) -> bool {
    viewer.has_clips() && CLIPS.contains(cursor)
}

fn turn_wheel(viewer: &mut Viewer, cursor: Vec2, notches: f32) {
    const ROWS_A_NOTCH: f32 = 3.0;
    if is_over_clips(viewer, cursor) {
        clip_list::scroll(viewer, (-notches * ROWS_A_NOTCH).round() as isize);
    } else if viewer.shows_all {
        contact_sheet::scroll(viewer, -notches);
    } else {
        viewer.zoom = (viewer.zoom * 1.25_f32.powf(notches)).clamp(1.0 / 16.0, 16.0);
    }
}

fn click(viewer: &mut Viewer, cursor: Vec2) {
    if viewer.layout.bottom.contains(cursor) {
        viewer.drag = Some(Drag::Scrub);
    } else if is_over_clips(viewer, cursor) {
        if let Some(index) = clip_list::choice_at(viewer, cursor) {
            viewer.choose(index);
        }
    } else if viewer.shows_all {
        if let Some(index) = contact_sheet::frame_at(viewer, cursor) {
            viewer.show_frame(index);
        }
    } else if viewer.layout.stage.contains(cursor) {
        viewer.drag = Some(Drag::Pan(cursor));
    }
}

fn drag(viewer: &mut Viewer, cursor: Vec2) {
    match viewer.drag {
        Some(Drag::Scrub) => {
            let length = viewer.playback.animation().length();
            viewer.playback.pause();
            viewer.playback.seek(scrub_bar::time_at(viewer.layout.bottom, cursor.x, length));
        }
        Some(Drag::Pan(last)) => {
            viewer.pan += (last - cursor) / stage::scale(viewer);
            viewer.drag = Some(Drag::Pan(cursor));
        }
        None => {}
    }
}
