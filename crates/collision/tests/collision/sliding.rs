use truetick::prelude::*;

use crate::level::{UNIT, body, polygon, rect, solids, standing};

#[test]
fn a_body_does_not_catch_on_the_seams_of_a_floor() {
    let solids = solids(&["        ", "########"]);
    // Whole steps put its corner exactly on each seam.
    for (start, step) in [(4.0, 1.0), (124.0, -1.0), (4.0, 0.25), (12.0, 16.0)] {
        let mut body = standing(start, 0.0, &solids).with_step_height(0.0);
        for _ in 0..(96.0_f32 / f32::abs(step)) as u32 {
            assert_eq!(body.move_by(vec2(step, 1.0), &solids), vec2(step, 0.0));
            assert!(body.is_grounded() && body.wall().is_none());
        }
    }
}

#[test]
fn a_body_does_not_catch_on_the_seams_of_a_wall_or_a_ceiling() {
    let solids = solids(&["######", "     #", "     #", "     #", "     #", "     #"]);
    for (start, step) in [(30.0, 1.0), (90.0, -1.0)] {
        let mut body = body(76.0, start);
        for _ in 0..50 {
            assert_eq!(body.move_by(vec2(1.0, step), &solids), vec2(0.0, step));
            assert!(!body.is_grounded() && body.ceiling().is_none());
            assert_eq!(body.wall().unwrap().normal(), vec2(-1.0, 0.0));
        }
    }
    let mut body = body(4.0, 28.0);
    for _ in 0..60 {
        assert_eq!(body.move_by(vec2(1.0, -1.0), &solids), vec2(1.0, 0.0));
        assert!(body.ceiling().is_some() && body.wall().is_none());
    }
}

#[test]
fn touching_is_not_overlapping_so_a_body_fits_a_gap_of_its_own_size() {
    let solids = solids(&["# #", "# #", "# #", "###"]);
    let mut body = Body::new(rect(16.0, -16.0, 16.0, 16.0));
    assert_eq!(body.move_by(vec2(0.0, 100.0), &solids), vec2(0.0, 48.0));
    assert!(!solids.overlaps(body.rect()) && !body.is_crushed());
    assert_eq!(body.ground().unwrap().solid(), Solid::Tile(ivec2(1, 3)));
}

#[test]
fn no_speed_takes_a_body_through_a_wall_with_no_thickness() {
    let mut solids = Solids::new();
    solids.add_shape(&MapObject::polyline(&[vec2(100.0, -50.0), vec2(100.0, 50.0)]));
    for speed in [97.0, 1000.0, 1e6, f32::MAX, f32::INFINITY] {
        assert_eq!(body(0.0, 0.0).move_by(vec2(speed, 0.0), &solids), vec2(96.0, 0.0));
    }
}

#[test]
fn a_fast_body_goes_in_a_straight_line_and_not_round_the_corner() {
    let mut solids = Solids::new();
    let post = solids.add_box(rect(500.0, 490.0, 1.0, 1.0));
    let mut body = body(0.0, 0.0);
    body.move_by(vec2(1000.0, 1000.0), &solids);
    assert_eq!(body.wall().unwrap().solid(), Solid::Box(post));
}

#[test]
fn a_body_walks_up_a_step_of_its_step_height_and_no_higher() {
    for (height, end) in [(3.0, vec2(24.0, 13.0)), (3.0 + UNIT, vec2(16.0, 16.0))] {
        let mut solids = solids(&["    ", "####"]);
        solids.add_box(rect(20.0, 16.0 - height, 40.0, height));
        let mut body = standing(4.0, 0.0, &solids).with_step_height(3.0);
        for _ in 0..10 {
            body.move_by(vec2(2.0, 1.0), &solids);
        }
        assert_eq!(body.feet(), end);
    }
}

#[test]
fn a_top_down_body_keeps_the_part_of_its_motion_that_lies_along_a_wall() {
    let mut solids = Solids::new();
    solids.add_shape(&polygon(&[(-92.0, 108.0), (108.0, -92.0), (108.0, 108.0)]));
    let mut body = Body::top_down(rect(0.0, 0.0, 8.0, 8.0));
    assert_eq!(body.move_by(vec2(6.0, 0.0), &solids), vec2(3.0, -3.0));
    assert_eq!(body.move_by(vec2(0.0, 6.0), &solids), vec2(-3.0, 3.0));
    assert!(body.wall().is_some() && !body.is_grounded());
}

#[test]
fn a_top_down_body_does_not_catch_on_the_seams_of_a_slanted_wall() {
    let solids = solids(&["    /", "   /#", "  /##", " /###", "/####"]);
    for (corner, push, slide) in
        [(vec2(2.0, 78.0), Vec2::X, vec2(1.0, -1.0)), (vec2(78.0, 2.0), Vec2::Y, vec2(-1.0, 1.0))]
    {
        let mut body = Body::top_down(Rect::new(corner - 8.0, vec2(8.0, 8.0)));
        for _ in 0..70 {
            assert_eq!(body.move_by(push * 2.0, &solids), slide);
        }
    }
}

#[test]
fn a_body_that_is_put_a_little_into_a_solid_comes_out_and_one_deep_inside_is_crushed() {
    let solids = solids(&["   ", "###", "###"]);
    let mut shallow = body(17.0, 18.0);
    shallow.move_by(vec2(0.0, 1.0), &solids);
    assert_eq!((shallow.feet(), shallow.is_crushed()), (vec2(17.0, 16.0), false));
    let mut deep = body(24.0, 38.0);
    assert_eq!(deep.move_by(vec2(5.0, 5.0), &solids), Vec2::ZERO);
    assert!(deep.is_crushed());
}

#[test]
fn a_motion_that_is_not_a_number_is_no_motion() {
    let solids = solids(&["  ", "##"]);
    assert_eq!(standing(8.0, 0.0, &solids).move_by(vec2(2.0, f32::NAN), &solids), vec2(2.0, 0.0));
}

#[test]
fn absurd_numbers_leave_everything_finite() {
    let numbers = [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0, 1e-30, 3e5];
    for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
        let mut solids = solids(&["/-", "##"]);
        solids.add_shape(&polygon(&[(a, b), (b, 7.0), (-a, -b), (3.0, a)]));
        let id = solids.add_box(rect(b, a, a, b));
        let mut body = Body::new(rect(a, b, b, a)).with_max_slope(Angle::from_degrees(a)).with_step_height(b);
        body.move_by(vec2(b, 9.0), &solids);
        solids.move_box(id, vec2(a, b), [&mut body]);
        assert!(body.rect().end().is_finite());
        let hits = [solids.ray(vec2(a, b), vec2(b, a)), solids.sweep(body.rect(), vec2(a, b))];
        assert!(hits.into_iter().flatten().all(|hit| hit.position().is_finite() && hit.normal().is_finite()));
    }
}

#[test]
fn seen_from_above_a_body_slips_round_a_corner_that_it_clips_by_its_step() {
    let solids = solids(&["  ", " #"]);
    for (clip, step, end) in [(0.5, 0.5, vec2(20.0, 8.0)), (1.0, 0.5, vec2(8.0, 9.0)), (3.0, 4.0, vec2(20.0, 8.0))] {
        let mut body = Body::top_down(rect(0.0, 8.0 + clip, 8.0, 8.0)).with_step_height(step);
        body.move_by(vec2(20.0, 0.0), &solids);
        assert_eq!((body.rect().position, body.wall().is_some()), (end, clip > step));
    }
}
