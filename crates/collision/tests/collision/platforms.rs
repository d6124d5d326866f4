use truetick::prelude::*;

use crate::level::{body, rect, solids, standing};

#[test]
fn a_rider_stays_on_its_platform_and_can_walk_whichever_way_that_goes() {
    let steps = [vec2(0.0, 5.0), vec2(0.0, -5.0), vec2(1.25, 0.0), vec2(-30.0, 70.5), vec2(300.0, -200.25)];
    for (step, is_one_way) in steps.into_iter().flat_map(|step| [(step, false), (step, true)]) {
        let (mut solids, deck) = (Solids::new(), rect(0.0, 0.0, 48.0, 8.0));
        let lift = if is_one_way { solids.add_one_way_box(deck) } else { solids.add_box(deck) };
        let mut body = standing(8.0, -5.0, &solids);
        for tick in (1..30).map(|tick| tick as f32) {
            solids.move_box(lift, step * tick, [&mut body]);
            assert!(body.is_grounded());
            body.move_by(vec2(1.0, 0.25), &solids);
            assert_eq!(body.feet(), step * tick + vec2(8.0 + tick, 0.0));
            assert_eq!(body.ground().unwrap().solid(), Solid::Box(lift));
            assert!(!body.is_crushed());
        }
    }
}

#[test]
fn a_box_pushes_a_body_ahead_of_it_at_any_speed_and_a_one_way_box_does_not() {
    for distance in [30.0, 5000.0] {
        let mut solids = Solids::new();
        let (ram, ghost) =
            (solids.add_box(rect(0.0, 0.0, 2.0, 20.0)), solids.add_one_way_box(rect(0.0, 0.0, 2.0, 20.0)));
        let mut body = body(20.0, 16.0);
        solids.move_box(ghost, vec2(distance, 0.0), [&mut body]);
        assert_eq!(body.feet(), vec2(20.0, 16.0));
        solids.move_box(ram, vec2(distance, 0.0), [&mut body]);
        assert_eq!((body.feet(), body.is_crushed()), (vec2(distance + 6.0, 16.0), false));
    }
}

#[test]
fn a_box_pushes_a_body_up_a_slope() {
    let mut solids = solids(&["    /", "   /#", "#####"]);
    let ram = solids.add_box(rect(0.0, -20.0, 10.0, 52.0));
    let mut body = standing(30.0, 0.0, &solids);
    solids.move_box(ram, vec2(50.0, -20.0), [&mut body]);
    assert_eq!((body.feet(), body.is_crushed()), (vec2(64.0, 12.0), false));
}

#[test]
fn a_body_between_a_box_and_a_wall_is_crushed_and_stays_out_of_the_wall() {
    // The last takes the box right past the body.
    for (end, is_crushed) in [(30.0, false), (30.5, true), (500.0, true)] {
        let mut solids = solids(&["   #", "####"]);
        let ram = solids.add_box(rect(0.0, 0.0, 10.0, 16.0));
        let mut body = standing(30.0, 0.0, &solids);
        solids.move_box(ram, vec2(end, 0.0), [&mut body]);
        assert_eq!(body.feet(), vec2(44.0, 16.0));
        body.move_by(vec2(0.0, 1.0), &solids);
        assert_eq!(body.is_crushed(), is_crushed);

        solids.remove_box(ram);
        body.move_by(vec2(0.0, 1.0), &solids);
        assert!(!body.is_crushed() && solids.box_rect(ram).is_none());
    }
}

#[test]
fn under_a_ceiling_a_solid_lift_crushes_its_rider_and_a_one_way_lift_leaves_it_behind() {
    for is_one_way in [false, true] {
        let (mut solids, deck) = (solids(&["##"]), rect(0.0, 40.0, 32.0, 8.0));
        let lift = if is_one_way { solids.add_one_way_box(deck) } else { solids.add_box(deck) };
        let mut body = standing(16.0, 39.0, &solids);
        solids.move_box(lift, vec2(0.0, 20.0), [&mut body]);
        assert_eq!((body.feet().y, body.is_crushed(), body.is_grounded()), (28.0, !is_one_way, false));
    }
}

#[test]
fn a_wall_holds_a_rider_back_without_crushing_it() {
    let mut solids = solids(&["  #"]);
    let raft = solids.add_box(rect(0.0, 16.0, 32.0, 8.0));
    let mut body = standing(20.0, 0.0, &solids);
    solids.move_box(raft, vec2(20.0, 16.0), [&mut body]);
    assert_eq!((body.feet(), body.is_crushed(), body.is_grounded()), (vec2(28.0, 16.0), false, true));
}

#[test]
fn a_lift_picks_a_body_up_from_the_floor_and_sets_it_down_there() {
    let mut solids = solids(&["  ", "##"]);
    let lift = solids.add_one_way_box(rect(0.0, 30.0, 32.0, 4.0));
    let mut body = standing(8.0, 0.0, &solids);
    solids.move_box(lift, vec2(0.0, -10.0), [&mut body]);
    assert_eq!((body.feet().y, body.ground().unwrap().solid()), (-10.0, Solid::Box(lift)));
    solids.move_box(lift, vec2(0.0, 30.0), [&mut body]);
    assert_eq!((body.feet().y, body.ground().unwrap().solid()), (16.0, Solid::Tile(ivec2(0, 1))));
}

#[test]
fn a_body_that_is_put_elsewhere_leaves_its_platform_and_keeps_its_step_height() {
    let mut solids = Solids::new();
    let lift = solids.add_box(rect(0.0, 0.0, 48.0, 8.0));
    solids.add_box(rect(100.0, 0.0, 100.0, 8.0));
    solids.add_box(rect(130.0, -3.0, 70.0, 3.0));
    let mut body = body(8.0, -5.0).with_step_height(4.0);
    body.move_by(vec2(0.0, 10.0), &solids);
    assert!(body.is_grounded());

    let crouched = rect(110.0, -6.0, 8.0, 6.0);
    body.set_rect(crouched);
    solids.move_box(lift, vec2(0.0, 50.0), [&mut body]);
    assert_eq!((body.rect(), body.is_grounded()), (crouched, false));
    body.move_by(vec2(0.0, 1.0), &solids);
    body.move_by(vec2(30.0, 0.25), &solids);
    assert_eq!(body.feet(), vec2(144.0, -3.0));
}

#[test]
fn moving_many_boxes_at_once_does_what_moving_each_does() {
    let mut rng = Rng::new(1);
    let mut place = || rng.range(Vec2::ZERO..Vec2::splat(400.0));
    let mut solids = Solids::new();
    let boxes = Vec::from_iter((0..40).map(|_| place()).map(|at| (solids.add_box(Rect::new(at, vec2(40.0, 8.0))), at)));
    let bodies = Vec::from_iter((0..100).map(|_| Body::new(Rect::new(place(), vec2(8.0, 12.0)))));
    let [mut each, mut together] = [(solids.clone(), bodies.clone()), (solids, bodies)];
    for tick in 0..200 {
        let moves = boxes.iter().map(|&(id, home)| (id, home + Vec2::from_angle(home.x + tick as f32 / 9.0) * 50.0));
        moves.clone().for_each(|(id, to)| each.0.move_box(id, to, &mut each.1));
        together.0.move_boxes(moves, &mut together.1);
        for (solids, bodies) in [&mut each, &mut together] {
            bodies.iter_mut().for_each(|body| _ = body.move_by(Vec2::Y, solids));
        }
        assert_eq!(format!("{:?}", each.1), format!("{:?}", together.1));
    }
}
