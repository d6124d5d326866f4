use truetick::prelude::*;

use crate::level::{UNIT, body, polygon, solids, standing};

const HILL: [&str; 4] = ["    /##\\    ", "   /####\\   ", " ab######\\  ", "############"];

#[test]
fn a_resting_body_does_not_creep_down_a_slope() {
    let solids = solids(&HILL);
    for x in [20.3, 37.0, 55.5, 125.1] {
        let mut body = standing(x, -10.0, &solids);
        assert!((body.feet().x - x).abs() < UNIT);
        for _ in 0..1000 {
            assert_eq!(body.move_by(vec2(0.0, 0.37), &solids), Vec2::ZERO);
        }
    }
}

#[test]
fn a_body_walks_over_a_hill_of_tiles_at_full_speed_and_never_leaves_the_ground() {
    walk_over_hill(solids(&HILL));
}

#[test]
fn a_body_does_not_catch_on_the_inner_edges_of_a_concave_hill() {
    let top = [(0.0, 48.0), (16.0, 48.0), (48.0, 32.0), (80.0, 0.0), (112.0, 0.0), (160.0, 48.0), (192.0, 48.0)];
    let mut solids = Solids::new();
    solids.add_shape(&polygon(&[&top[..], &[(192.0, 64.0), (0.0, 64.0)]].concat()));
    walk_over_hill(solids);
}

fn walk_over_hill(solids: Solids) {
    // The height of the hill under a point.
    let surface = |x: f32| match x {
        ..48.0 => 48.0 - (x - 16.0).max(0.0) / 2.0,
        ..112.0 => (80.0 - x).max(0.0),
        _ => (x - 112.0).min(48.0),
    };
    for speed in [0.25, 1.0, 1.0 + 77.0 * UNIT, 4.0, 7.5, 43.0] {
        for (start, step, gravity) in [(4.0, speed, 0.3), (188.0, -speed, 0.3), (4.0, speed, 0.0), (4.0, speed, 9.0)] {
            let mut body = standing(start, -10.0, &solids).with_step_height(0.0);
            for _ in 0..(180.0 / speed) as u32 {
                assert_eq!(body.move_by(vec2(step, gravity), &solids).x, step, "{body:?}");
                let feet = body.feet();
                let gap = surface(feet.x - 4.0).min(surface(feet.x + 4.0)) - feet.y;
                assert!(body.is_grounded() && (0.0..UNIT).contains(&gap), "{feet} at a speed of {step}");
            }
        }
    }
}

#[test]
fn only_a_body_that_was_on_the_ground_snaps_down_to_a_slope() {
    let solids = solids(&HILL);
    // The slope is at y = 8 under the left corner of each.
    let mut flying = body(124.0, 7.0);
    assert_eq!(flying.move_by(vec2(2.0, 0.25), &solids), vec2(2.0, 0.25));
    assert!(!flying.is_grounded());
    let mut walking = standing(124.0, 7.0, &solids);
    assert_eq!(walking.move_by(vec2(2.0, 0.25), &solids), vec2(2.0, 2.0));
    assert_eq!(walking.move_by(vec2(2.0, -0.25), &solids), vec2(2.0, -0.25), "a jump leaves the ground");
    assert!(!walking.is_grounded());
}

#[test]
fn a_body_walks_off_a_ledge_and_is_not_pulled_down_it() {
    let solids = solids(&["#   ", "####"]);
    let mut body = standing(19.0, -1.0, &solids);
    assert_eq!(body.move_by(vec2(2.0, 0.0), &solids), vec2(2.0, 0.0));
    assert!(!body.is_grounded());
}

#[test]
fn a_slope_steeper_than_the_limit_is_a_wall_that_a_body_slides_down() {
    let solids = solids(&HILL);
    let mut body = body(140.0, 24.0).with_max_slope(Angle::from_degrees(40.0));
    assert_eq!(body.move_by(vec2(-1.0, 3.0), &solids), vec2(3.0, 3.0));
    assert!(!body.is_grounded() && body.wall().is_some());
    body.move_by(vec2(0.0, 100.0), &solids);
    for _ in 0..20 {
        body.move_by(vec2(-2.0, 1.0), &solids);
    }
    assert_eq!(body.feet(), vec2(164.0, 48.0));

    let mut climber = standing(170.0, 0.0, &solids).with_max_slope(Angle::from_degrees(45.0));
    assert_eq!(climber.move_by(vec2(-16.0, 1.0), &solids), vec2(-16.0, -10.0), "the limit itself is a floor");
}

#[test]
fn a_slope_that_ends_at_a_wall_does_not_lift_a_body_up_the_wall() {
    let solids = solids(&["  #", " /#", "###"]);
    let mut body = standing(4.0, 0.0, &solids);
    for _ in 0..30 {
        body.move_by(vec2(3.0, 0.5), &solids);
    }
    assert_eq!(body.feet(), vec2(28.0, 16.0));
    assert!(body.is_grounded() && body.wall().is_some());
}

#[test]
fn a_body_wedged_between_two_steep_walls_stands_so_that_it_can_jump() {
    let mut solids = Solids::new();
    solids.add_shape(&polygon(&[(-20.0, 0.0), (0.0, 80.0), (20.0, 0.0), (20.0, 90.0), (-20.0, 90.0)]));
    let mut body = body(3.0, 0.0);
    for _ in 0..60 {
        body.move_by(vec2(0.0, 2.0), &solids);
    }
    // The notch is 8 wide at y = 64.
    assert!(body.feet().distance(vec2(0.0, 64.0)) < 0.05 && body.is_grounded(), "{body:?}");
}
