//! A skeleton's bones, and the edges of its meshes.

use truetick::prelude::*;

use super::layout::{ACCENT, EVENT};

/// The most that a bone is wide, in pixels.
const BONE_WIDTH: f32 = 5.0;

pub fn draw(frame: &mut Frame, pose: &SkeletonPose, shows_bones: bool, shows_meshes: bool) {
    pose.for_each_slot(|slot| {
        for triangle in slot.indices.as_chunks::<3>().0.iter().filter(|_| shows_meshes && slot.color.w > 0.0) {
            let [first, second, third] = triangle.map(|index| slot.vertices[index as usize]);
            for (from, to) in [(first, second), (second, third), (third, first)] {
                frame.draw(Shape::line(from, to, 1.0).color(ACCENT.faded(0.5)));
            }
        }
    });
    for bone in pose.bones().filter(|_| shows_bones) {
        let (start, end) = (bone.start(), bone.end());
        let along = bone.direction() * (start.distance(end) / 6.0).min(BONE_WIDTH);
        frame.draw(
            Shape::polygon(&[start, start + along + along.perp(), end, start + along - along.perp()])
                .color(EVENT.faded(0.8)),
        );
        frame.draw(Shape::circle(start, 3.5).outline(1.5).color(Color::WHITE));
    }
}
