//! What logic sees. The pictures are tested with the runtime.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_collision::*;
pub use truetick_core::*;
pub use truetick_light::*;

mod scenes;

use scenes::{EYE, depth_in, scenes, sides};

fn area(polygon: &[Vec2]) -> f32 {
    sides(polygon).map(|(from, to)| (from - EYE).perp_dot(to - EYE)).sum::<f32>() / 2.0
}

#[test]
fn what_a_point_sees_is_the_polygon_that_shapely_gives() {
    for (occluders, expected) in scenes() {
        let occluders: Occluders = serde_json::from_str(&serde_json::to_string(&occluders).unwrap()).unwrap();
        let seen = occluders.seen_from(EYE, 100.0);
        assert!((area(&seen) - area(&expected).abs()).abs() < 0.2);
        assert!(seen.iter().all(|&corner| depth_in(&expected, corner).abs() < 0.01));
        for point in (0..2500).map(|index| vec2((index % 50) as f32, (index / 50) as f32) * 4.0 + 1.5) {
            let depth = depth_in(&expected, point);
            assert!(depth.abs() < 0.01 || occluders.sees(EYE, point) == (depth > 0.0), "{point}");
        }
    }
}

#[test]
fn among_many_overlapping_shapes_the_polygon_holds_just_the_points_that_are_seen() {
    for seed in 0..40 {
        let (mut rng, mut occluders) = (Rng::new(seed), Occluders::new());
        for _ in 0..60 {
            // Upright boxes on a grid have many corners in one direction.
            let place = EYE + (rng.direction() * rng.range(3.0..14.0)).round() * 8.0;
            let turn = if seed % 2 == 0 { 0.0 } else { rng.f32() };
            occluders.add(&Hitbox::rect(vec2(16.0, 4.0)).at(place).rotation(turn));
        }
        let seen = occluders.seen_from(EYE, 100.0);
        for point in (0..500).map(|_| rng.range(EYE - 99.0..EYE + 99.0)) {
            let depth = depth_in(&seen, point);
            assert!(depth.abs() < 0.01 || occluders.sees(EYE, point) == (depth > 0.0), "{point}, with seed {seed}");
        }
    }
}

#[test]
fn a_row_of_tiles_has_four_edges_and_no_ray_slips_between_two() {
    let mut solids = Solids::new();
    (0..50).for_each(|x| _ = solids.add_box(Rect::new(vec2(16.0 * x as f32, 0.0), Vec2::splat(16.0))));
    solids.add_one_way_box(Rect::new(vec2(0.0, -30.0), vec2(800.0, 4.0)));
    let wall = Occluders::from_solids(&solids, Rect::new(Vec2::splat(-99.0), Vec2::splat(999.0)));
    assert_eq!(wall.edge_count(), 4);
    assert!(!wall.sees(vec2(32.0, -50.0), vec2(32.0, 50.0)));
    assert!(wall.sees(vec2(32.0, -50.0), vec2(32.0, 0.0)), "a platform lets light through, and a surface is seen");
    assert!(wall.sees(vec2(32.0, 8.0), vec2(32.0, 50.0)), "a lamp inside shines out");
    assert_eq!(wall.seen_from(Vec2::NAN, 9.0), []);
}
