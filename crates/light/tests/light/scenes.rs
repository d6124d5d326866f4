//! The scenes of `scripts/test_shadows.py`, whose eye is in the middle of a square of 200.

use truetick::{Hitbox, Occluders, Vec2};

pub const EYE: Vec2 = Vec2::splat(100.0);

#[derive(serde::Deserialize)]
struct Scene {
    shapes: Vec<Vec<Vec2>>,
    seen: Vec<Vec2>,
}

/// Each has the polygon that shapely gives.
pub fn scenes() -> impl Iterator<Item = (Occluders, Vec<Vec2>)> {
    serde_json::from_str::<Vec<Scene>>(include_str!("../shadows.json")).unwrap().into_iter().map(|scene| {
        let mut occluders = Occluders::new();
        scene.shapes.iter().for_each(|corners| occluders.add(&Hitbox::polygon(corners)));
        (occluders, scene.seen)
    })
}

pub fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// How far `point` is inside `polygon`. It is negative outside.
pub fn depth_in(polygon: &[Vec2], point: Vec2) -> f32 {
    let crosses = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y) && (to - from).perp_dot(point - from) * (to.y - from.y) > 0.0
    };
    let nearest = |(from, to): (Vec2, Vec2)| {
        from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0))
    };
    let distance = sides(polygon).map(|side| nearest(side).distance(point)).fold(f32::MAX, f32::min);
    if sides(polygon).filter(crosses).count() % 2 == 1 { distance } else { -distance }
}
