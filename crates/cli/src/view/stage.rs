//! The animation itself, on a chequered ground.

use truetick::prelude::*;

use super::layout::{ACCENT, ground_shades, label};
use super::subject::{Picture, markers};
use super::{Viewer, wireframe};

const SQUARE: f32 = 26.0;
const LARGEST_FIT: f32 = 16.0;

pub fn draw(viewer: &Viewer, frame: &mut Frame, alpha: Alpha) {
    draw_ground(viewer, frame, 1.0);
    let (canvas, stage, scale) = (viewer.layout.canvas, viewer.layout.stage, scale(viewer));
    // The pivot or the origin is at the canvas's centre, as a timeline's is.
    let (origin, middle) = (canvas / 2.0, stage.corner + stage.size / 2.0);
    let focus = origin + viewer.choice().bounds.center() + viewer.pan;
    let camera = Camera::new(focus + (origin - middle) / scale).with_zoom(scale);
    let picture = viewer.playback.at(alpha);
    frame.layer(0, Some(camera), |frame| match &picture {
        Picture::Region(region) => frame.draw(Sprite::new(region).at(origin)),
        Picture::Pose(pose) => frame.draw(pose),
        Picture::Stance(stance) => frame.draw(stance.pose().at(origin)),
    });
    frame.layer(1, None, |frame| {
        // A weight has nothing to blend with here but the ground.
        if viewer.playback.weight() < 1.0 {
            draw_ground(viewer, frame, 1.0 - viewer.playback.weight());
        }
        if let Picture::Pose(pose) = &picture {
            for (name, at) in markers(pose) {
                let at = camera.to_canvas(origin + at, canvas);
                frame.draw(Shape::circle(at, 7.0).outline(2.0).color(ACCENT));
                frame.draw(label(name, 32).color(ACCENT).at(at + vec2(12.0, -7.0)));
            }
        }
        if let Picture::Stance(stance) = &picture {
            let pose = stance.pose().at(camera.to_canvas(origin, canvas)).scale(Vec2::splat(scale));
            wireframe::draw(frame, &pose, viewer.shows_bones, viewer.shows_meshes);
        }
        if let Picture::Region(region) = &picture {
            let corner = camera.to_canvas(origin - region.pivot() * region.size(), canvas).round();
            frame.draw(Shape::rect(corner - 1.0, region.size() * scale + 2.0).outline(1.0).color(ACCENT.faded(0.3)));
            if region.pivot() != Vec2::splat(0.5) {
                frame.draw(Shape::circle(camera.to_canvas(origin, canvas), 5.0).outline(1.5).color(ACCENT));
            }
        }
    });
}

/// Canvas pixels to one of the file's. A sheet starts at a whole number if it fits.
pub fn scale(viewer: &Viewer) -> f32 {
    let fit = (viewer.layout.stage.size / viewer.choice().bounds.size).min_element();
    let fit = if viewer.sheet.is_some() && fit >= 1.0 { (fit * 0.8).floor().max(1.0) } else { fit };
    viewer.zoom * fit.min(LARGEST_FIT)
}

fn draw_ground(viewer: &Viewer, frame: &mut Frame, opacity: f32) {
    let (stage, shades) = (viewer.layout.stage, ground_shades(viewer.is_light));
    let counts = (stage.size / SQUARE).ceil().as_uvec2();
    for (x, y) in (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| (x, y))) {
        let (corner, color) = (stage.corner + vec2(x as f32, y as f32) * SQUARE, shades[(x + y) as usize % 2]);
        frame.draw(Shape::rect(corner, Vec2::splat(SQUARE)).color(color.faded(opacity)).z(i32::MIN));
    }
}
