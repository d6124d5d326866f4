//! The animation itself, on a chequered ground.

use truetick::prelude::*;

use super::Viewer;
use super::layout::{ACCENT, CANVAS, STAGE};
use super::subject::{Picture, Subject};

/// What a timeline's background covers.
const TIMELINE_SIZE: Vec2 = vec2(1280.0, 720.0);
const SQUARE: f32 = 26.0;

pub fn draw(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    draw_ground(viewer, frame, 1.0);
    let ((low, high), scale) = (bounds(viewer.playback.animation()), scale(viewer));
    // The pivot or the origin is at the canvas's centre, as a timeline's is.
    let (origin, middle) = (CANVAS / 2.0, STAGE.corner + STAGE.size / 2.0);
    let camera = Camera::new(origin + (low + high) / 2.0 + (origin - middle) / scale).with_zoom(scale);
    let picture = viewer.playback.at(alpha);
    frame.layer(0, Some(camera), |frame| match &picture {
        Picture::Region(region) => frame.draw(Sprite::new(region).at(origin)),
        Picture::Pose(pose) => frame.draw(pose),
    });
    frame.layer(1, None, |frame| {
        // A weight has nothing to blend with here but the ground.
        if viewer.playback.weight() < 1.0 {
            draw_ground(viewer, frame, 1.0 - viewer.playback.weight());
        }
        if let Picture::Region(region) = &picture {
            let corner = camera.to_canvas(origin - region.pivot() * region.size(), CANVAS).round();
            frame.draw(Shape::rect(corner - 1.0, region.size() * scale + 2.0).outline(1.0).color(ACCENT.faded(0.3)));
            if region.pivot() != Vec2::splat(0.5) {
                frame.draw(Shape::circle(camera.to_canvas(origin, CANVAS), 5.0).outline(1.5).color(ACCENT));
            }
        }
    });
}

/// Canvas pixels to one of the file's. A sheet starts at a whole number if it fits.
pub fn scale(viewer: &Viewer) -> f32 {
    let subject = viewer.playback.animation();
    let (low, high) = bounds(subject);
    let fit = (STAGE.size / (high - low)).min_element();
    viewer.zoom
        * if matches!(subject, Subject::Clip(_)) && fit >= 1.0 { (fit * 0.8).floor().clamp(1.0, 16.0) } else { fit }
}

/// A box around all frames, from their pivot.
fn bounds(subject: &Subject) -> (Vec2, Vec2) {
    let Subject::Clip(clip) = subject else { return (TIMELINE_SIZE / -2.0, TIMELINE_SIZE / 2.0) };
    clip.frames().iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(low, high), region| {
        let corner = -region.pivot() * region.size();
        (low.min(corner), high.max(corner + region.size()))
    })
}

fn draw_ground(viewer: &Viewer, frame: &mut Frame, opacity: f32) {
    let shades = if viewer.is_light { [0xe4e6ec, 0xd5d8e1] } else { [0x272b3a, 0x2d3243] };
    let counts = (STAGE.size / SQUARE).ceil().as_uvec2();
    for (x, y) in (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| (x, y))) {
        let (corner, color) = (STAGE.corner + vec2(x as f32, y as f32) * SQUARE, shades[(x + y) as usize % 2]);
        frame.draw(Shape::rect(corner, Vec2::splat(SQUARE)).color(Color::hex(color).faded(opacity)).z(i32::MIN));
    }
}
