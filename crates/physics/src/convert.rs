//! Between our types and Rapier's, whose glam is another version.

use rapier2d::prelude::{ColliderBuilder, Pose, Vector};
use truetick_collision::Hitbox;
use truetick_core::{Vec2, vec2};

pub(crate) fn theirs(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

pub(crate) fn ours(point: Vector) -> Vec2 {
    vec2(point.x, point.y)
}

pub(crate) fn pose(position: Vec2, rotation: f32) -> Pose {
    Pose::new(theirs(position), rotation)
}

/// It is `None` for a shape with a number that is not finite.
pub(crate) fn collider(hitbox: &Hitbox) -> Option<ColliderBuilder> {
    let (corners, radius) = (Vec::from_iter(hitbox.corners().map(theirs)), hitbox.radius());
    let size = ours(corners[corners.len() / 2] - corners[0]);
    match corners[..] {
        _ if !(radius.is_finite() && corners.iter().all(|corner| corner.is_finite())) => None,
        [center] => Some(ColliderBuilder::ball(radius).translation(center)),
        [from, to] => Some(ColliderBuilder::capsule_from_endpoints(from, to, radius)),
        // Rapier is quickest with boxes.
        [start, second, end, last]
            if radius == 0.0 && [second, last] == [Vector::new(end.x, start.y), Vector::new(start.x, end.y)] =>
        {
            Some(ColliderBuilder::cuboid(size.x.abs() / 2.0, size.y.abs() / 2.0).translation((start + end) / 2.0))
        }
        _ if radius == 0.0 => ColliderBuilder::convex_polyline(corners),
        _ => ColliderBuilder::round_convex_polyline(corners, radius),
    }
}
