use truetick::prelude::*;

use crate::level::{UNIT, body, polygon, rect, solids, standing};

#[test]
fn a_one_way_platform_stops_only_feet_that_began_at_or_above_it() {
    let solids = solids(&["  ", "--"]);
    for (start, end) in [(-500.0, 16.0), (16.0, 16.0), (16.0 + UNIT, 1016.0 + UNIT)] {
        let mut body = body(16.0, start);
        body.move_by(vec2(0.0, 1000.0), &solids);
        assert_eq!(body.feet().y, end);
    }
}

#[test]
fn a_one_way_platform_lets_a_body_in_from_below_and_from_the_side() {
    let solids = solids(&["   ", " - "]);
    for (x, y, motion) in [(24.0, 60.0, vec2(0.0, -60.0)), (0.0, 20.0, vec2(50.0, 1.0)), (50.0, 30.0, vec2(-50.0, 0.0))]
    {
        assert_eq!(body(x, y).move_by(motion, &solids), motion);
    }
}

#[test]
fn each_of_a_stack_of_one_way_tiles_is_a_floor_and_a_drop_skips_just_one() {
    let solids = solids(&["--", "--", "--", "##"]);
    let mut body = standing(16.0, -5.0, &solids);
    for floor in [16.0, 32.0, 48.0] {
        assert!(body.drop_through(&solids));
        body.move_by(vec2(0.0, 500.0), &solids);
        assert_eq!(body.feet().y, floor);
    }
    assert!(!body.drop_through(&solids) && body.is_grounded());
    body.move_by(vec2(0.0, -20.0), &solids);
    body.move_by(vec2(0.0, 500.0), &solids);
    assert_eq!(body.feet().y, 32.0);
}

#[test]
fn a_body_with_one_foot_on_solid_ground_cannot_drop() {
    let solids = solids(&["-#"]);
    assert!(!standing(14.0, -5.0, &solids).drop_through(&solids));
}

#[test]
fn a_platform_on_its_way_down_does_not_catch_the_body_that_drops_through_it() {
    let mut solids = Solids::new();
    let lift = solids.add_one_way_box(rect(0.0, 0.0, 32.0, 4.0));
    let mut body = standing(16.0, -5.0, &solids);
    assert!(body.drop_through(&solids));
    for tick in 1..20 {
        solids.move_box(lift, vec2(0.0, tick as f32), [&mut body]);
        body.move_by(vec2(0.0, tick as f32 / 4.0), &solids);
        assert!(!body.is_grounded());
    }
}

#[test]
fn a_one_way_slope_is_walked_up_from_its_foot_and_passed_from_behind() {
    let mut solids = solids(&["    ", "####"]);
    solids.add_shape(&polygon(&[(16.0, 16.0), (48.0, 0.0), (48.0, 16.0)]).with_property("one_way", true));
    assert_eq!(standing(12.0, 0.0, &solids).move_by(vec2(20.0, 1.0), &solids), vec2(20.0, -10.0));
    assert_eq!(standing(60.0, 0.0, &solids).move_by(vec2(-50.0, 1.0), &solids), vec2(-50.0, 0.0));
}

#[test]
fn only_the_top_of_a_concave_one_way_polygon_holds_whichever_way_it_winds() {
    let mut hills = [(0.0, 10.0), (20.0, 0.0), (40.0, 20.0), (60.0, 0.0), (80.0, 10.0), (80.0, 45.0), (0.0, 45.0)];
    for x in 4..76 {
        hills.reverse();
        let mut solids = solids(&["     ", "", "", "", "#####"]);
        solids.add_shape(&polygon(&hills).with_property("one_way", true));
        let mut body = standing(x as f32, -5.0, &solids);
        assert!(body.feet().y < 20.0 && body.drop_through(&solids));
        body.move_by(vec2(0.0, 500.0), &solids);
        assert_eq!(body.feet().y, 64.0, "at {x}");
    }
}

#[test]
fn a_one_way_floor_holds_a_body_that_passes_behind_the_stairs_which_start_on_it() {
    let solids = solids(&["  u ", " u  ", "----"]);
    let mut body = standing(60.0, 20.0, &solids);
    for _ in 0..55 {
        assert_eq!(body.move_by(vec2(-1.0, 1.0), &solids), vec2(-1.0, 0.0));
    }
}
