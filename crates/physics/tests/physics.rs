//! Rigid bodies, against closed forms and against themselves.

use std::f32::consts::TAU;

use truetick_collision::{Hitbox, Solids};
use truetick_core::prelude::*;
use truetick_physics::*;

const GRAVITY: f32 = 500.0;
const AREA: Rect = Rect::new(Vec2::splat(-5000.0), Vec2::splat(10_000.0));

fn world() -> Physics {
    Physics::new(Vec2::Y * GRAVITY)
}

fn run(physics: &mut Physics, ticks: u64) {
    (0..ticks).for_each(|index| physics.advance(Tick::new(index, 60)));
}

fn block(side: f32) -> Rigid {
    Rigid::dynamic(Hitbox::rect(Vec2::splat(side)))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not {expected}");
}

#[test]
fn a_fall_agrees_with_its_closed_form_and_a_frame_sees_between_two_ticks() {
    let mut physics = world();
    let ball = physics.add(Rigid::dynamic(Hitbox::circle(5.0)).velocity(vec2(60.0, 0.0)));
    run(&mut physics, 120);
    assert_near(physics.pose(ball).position.y, GRAVITY * 2.0 * 2.0 / 2.0, 0.003);
    assert_near(physics.velocity(ball).y, GRAVITY * 2.0, 1e-4);
    assert_near(physics.pose_at(ball, Alpha::new(Tick::new(119, 60), 0.25)).position.x, 119.25, 1e-4);
    physics.teleport(ball, RigidPose::default());
    assert_eq!(physics.pose_at(ball, Alpha::new(Tick::new(119, 60), 0.25)), RigidPose::default());
}

#[test]
fn a_bullet_does_not_pass_through_a_thin_body_that_can_move() {
    let mut physics = Physics::new(Vec2::ZERO);
    let board = physics.add(Rigid::dynamic(Hitbox::rect(vec2(2.0, 200.0))).at(vec2(130.0, 0.0)));
    let shot = physics.add(block(2.0).velocity(Vec2::X * 6000.0).bullet());
    run(&mut physics, 10);
    assert!(physics.pose(shot).position.x < physics.pose(board).position.x);
    assert_eq!(physics.rapier().bodies.len(), 2);
}

#[test]
fn a_pendulum_has_its_period() {
    let (mut physics, length) = (world(), 200.0);
    let hook = physics.add(Rigid::fixed(Hitbox::circle(1.0)).at(vec2(7.0, -9.0)).rotation(1.0));
    let bob = physics.add(Rigid::dynamic(Hitbox::circle(3.0)).at(Vec2::from_angle(0.2).rotate(Vec2::Y * length)));
    physics.join(hook, bob, Joint::pin(Vec2::ZERO)).unwrap();
    let places = Vec::from_iter((0..2400).map(|_| (run(&mut physics, 1), physics.pose(bob).position.x).1));
    let passes = Vec::from_iter((1..places.len()).filter(|&tick| places[tick - 1] < 0.0 && places[tick] >= 0.0));
    let period = (passes[passes.len() - 1] - passes[0]) as f32 / 60.0 / (passes.len() - 1) as f32;
    assert_near(period, TAU * (length / GRAVITY).sqrt() * (1.0 + 0.2 * 0.2 / 16.0), 0.003);
}

#[test]
fn on_a_slope_a_block_slides_or_holds_and_a_disc_rolls_as_closed_forms_say() {
    let (sine, cosine) = 0.5_f32.sin_cos();
    let disc = Rigid::dynamic(Hitbox::circle(10.0));
    for (body, friction, pace) in
        [(block(20.0), 0.2, sine - 0.2 * cosine), (block(20.0), 0.7, 0.0), (disc, 0.7, sine * 2.0 / 3.0)]
    {
        let mut physics = world();
        physics.add(Rigid::fixed(Hitbox::rect(vec2(4000.0, 20.0))).rotation(0.5).friction(friction));
        let body =
            physics.add(body.at(Vec2::from_angle(0.5).rotate(vec2(0.0, -20.0))).rotation(0.5).friction(friction));
        run(&mut physics, 120);
        assert!((physics.velocity(body).length() - 2.0 * GRAVITY * pace).abs() < 3.0, "{}", physics.velocity(body));
    }
}

#[test]
fn a_block_slides_over_tiles_with_no_snag_and_lands_on_a_platform_from_below() {
    let (mut physics, mut solids) = (world(), Solids::new());
    (0..200).for_each(|x| _ = solids.add_box(Rect::new(vec2(16.0 * x as f32, 0.0), Vec2::splat(16.0))));
    solids.add_one_way_box(Rect::new(vec2(-200.0, -50.0), vec2(100.0, 8.0)));
    let level = physics.add_solids(&solids, AREA);
    // The mean of this and the level's friction is none.
    let puck = physics.add(block(12.0).at(vec2(20.0, -6.0)).velocity(Vec2::X * 300.0).friction(-0.5));
    let jumper = physics.add(block(12.0).at(vec2(-150.0, 0.0)).velocity(Vec2::Y * -300.0));
    run(&mut physics, 300);
    assert_near(physics.velocity(puck).x, 300.0, 1e-3);
    assert!(physics.pose(puck).rotation.abs() < 1e-3 && (physics.pose(puck).position.y + 6.0).abs() < 0.3);
    assert_near(physics.pose(jumper).position.y, -56.0, 0.01);
    assert_eq!(physics.touching(level), [puck, jumper]);
    assert_eq!(physics.ray(vec2(50.0, -50.0), vec2(50.0, 50.0)), Some((level, vec2(50.0, 0.0))));
}

#[test]
fn contacts_come_in_order_with_their_place_and_speed_and_a_sensor_stops_nothing() {
    let mut physics = Physics::new(Vec2::ZERO);
    let balls = [300.0, 0.0, 150.0]
        .map(|x| physics.add(Rigid::dynamic(Hitbox::circle(10.0)).at(vec2(x, 0.0)).velocity(Vec2::Y * 120.0)));
    let ghost = physics.add(block(9.0).at(vec2(-99.0, 0.0)).velocity(Vec2::Y * 120.0).layers(1, 0));
    let gate = physics.add(Rigid::fixed(Hitbox::rect(vec2(900.0, 4.0))).at(vec2(0.0, 40.0)).sensor());
    let floor = physics.add(Rigid::fixed(Hitbox::rect(vec2(900.0, 20.0))).at(vec2(0.0, 120.0)));
    let contacts = Vec::from_iter((0..70).flat_map(|_| (run(&mut physics, 1), physics.contacts().to_vec()).1));
    let expected =
        [(gate, true), (gate, false), (floor, true)].map(|(other, began)| balls.map(|ball| ([ball, other], began)));
    assert_eq!(Vec::from_iter(contacts.iter().map(|contact| (contact.bodies, contact.began))), expected.concat());
    assert!(contacts[6].position.distance(vec2(300.0, 110.0)) < 2.0 && contacts[6].other_than(floor) == Some(balls[0]));
    assert_near(contacts[6].speed, 120.0, 0.01);
    assert!(physics.pose(ghost).position.y > 130.0);
}

#[test]
fn each_joint_holds_as_it_says() {
    let hang = |joint: Joint, ticks| {
        let mut physics = world();
        let hook = physics.add(Rigid::fixed(Hitbox::circle(1.0)));
        let load = physics.add(block(10.0).at(vec2(100.0, 0.0)));
        let id = physics.join(hook, load, joint).unwrap();
        run(&mut physics, ticks);
        (physics.pose(load), physics, id, load)
    };
    let at = vec2(100.0, 0.0);
    assert!(hang(Joint::weld(at), 60).0.position.distance(at) < 0.1);
    assert!(
        hang(Joint::slider(at, Vec2::ONE).limits(0.0..=50.0), 90).0.position.distance(at + 50.0 / 2.0_f32.sqrt()) < 0.5
    );
    assert_near(hang(Joint::rope(Vec2::ZERO, at), 50).0.position.length(), 100.0, 0.01);
    assert_near(hang(Joint::spring(at - Vec2::Y * 50.0, at, 1.0, 1.0), 180).0.position.y, GRAVITY / TAU / TAU, 0.02);
    let (pose, mut physics, joint, load) = hang(Joint::pin(at).motor(2.0, 1e9), 60);
    assert_near(pose.rotation, 2.0, 0.01);
    physics.set_motor(joint, -1.0, 1e9);
    run(&mut physics, 9);
    assert_near(physics.spin(load), -1.0, 0.01);
    physics.remove(load);
    physics.push(load, Vec2::X, Vec2::ZERO);
    assert_eq!(
        (physics.contains(load), physics.velocity(load), physics.join(load, load, Joint::pin(at))),
        (false, Vec2::ZERO, None)
    );
}

/// One tick of a heap that is added to, taken from, and left to fall asleep.
fn stir(physics: &mut Physics, index: u64) {
    let mut rng = Rng::new(index);
    if index == 0 {
        let mut solids = Solids::new();
        for (x, y, width, height) in [(-90.0, 200.0, 180.0, 9.0), (-99.0, 0.0, 9.0, 209.0), (90.0, 0.0, 9.0, 209.0)] {
            solids.add_box(Rect::new(vec2(x, y), vec2(width, height)));
        }
        physics.add_solids(&solids, AREA);
    }
    if index % 400 < 100 && index.is_multiple_of(3) {
        let shapes = [
            Hitbox::circle(8.0),
            Hitbox::rect(vec2(20.0, 9.0)),
            Hitbox::polygon(&[Vec2::X * 12.0, Vec2::Y * 12.0, Vec2::ZERO]).rounded(2.0),
        ];
        let (last, at) = (physics.bodies().last().unwrap(), vec2(rng.range(-70.0..70.0), 0.0));
        let new = physics.add(Rigid::dynamic(rng.choose(&shapes).unwrap().clone()).at(at).velocity(Vec2::Y * 900.0));
        match rng.range(0..8) {
            0 => _ = physics.join(last, new, Joint::rope(physics.pose(last).position, at)),
            1 if index > 0 => physics.remove(last),
            _ => {}
        }
    }
    physics.advance(Tick::new(index, 60));
}

fn sum(physics: &Physics) -> u64 {
    Checksum::new().with(physics).get()
}

#[test]
fn a_clone_and_a_save_go_on_bit_for_bit() {
    let [mut kept, mut cloned, mut saved] = [(); 3].map(|()| world());
    let mut sums = Vec::new();
    for index in 0..600 {
        cloned = cloned.clone();
        if index % 7 == 0 {
            saved = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
        }
        [&mut kept, &mut cloned, &mut saved].into_iter().for_each(|physics| stir(physics, index));
        assert_eq!([sum(&cloned), sum(&saved)], [sum(&kept); 2], "tick {index}");
        sums.push(sum(&kept));
    }
    sums.dedup();
    assert!(sums.len() > 300 && kept.bodies().count() > 50);
}

/// The file is stored data, and is never made again.
#[test]
fn a_saved_heap_goes_on_as_it_did_and_a_damaged_one_is_refused() {
    let (text, mut fresh) = (include_str!("heap-1.json"), world());
    let mut saved: Physics = serde_json::from_str(text).unwrap();
    (0..90).for_each(|index| stir(&mut fresh, index));
    (30..90).for_each(|index| stir(&mut saved, index));
    assert_eq!(sum(&saved), sum(&fresh));
    for place in (text.find("\"state\"").unwrap() + 12..text.len() - 20).step_by(97) {
        let damaged =
            format!("{}{}{}", &text[..place], if &text[place..=place] == "A" { "B" } else { "A" }, &text[place + 1..]);
        assert!(serde_json::from_str::<Physics>(&damaged).unwrap_err().to_string().contains("damaged"));
    }
}
