//! What logic does with a pose, and root motion.

use truetick_core::prelude::*;
use truetick_skeleton::*;

use crate::files::*;

/// A leg of 5 and 5 whose knee points right, on a root that walks 30 and runs 90 in a second.
fn walker() -> Skeleton {
    let sheet = Sheet::grid(&test_support::solid(2, 1, [255; 4]), 2, 1).unwrap();
    let stride = |length| {
        Motion::new()
            .moves("root", Track::new([(Time::ZERO, Vec2::ZERO), (Time::from_secs(1), vec2(length, 0.0))]).unwrap())
    };
    Rig::new(&sheet)
        .bone("root", None, Vec2::ZERO, Vec2::ZERO)
        .bone("thigh", Some("root"), Vec2::ZERO, vec2(3.0, 4.0))
        .bone("shin", Some("thigh"), vec2(3.0, 4.0), vec2(0.0, 8.0))
        .bone("foot", Some("root"), vec2(0.0, 8.0), vec2(1.0, 8.0))
        .slot("shoe", &["foot"], &["0", "1"], vec2(0.0, 8.0))
        .ik(&["thigh", "shin"], "foot")
        .clip("walk", stride(30.0))
        .clip("run", stride(90.0))
        .build()
        .unwrap()
}

#[test]
fn a_bone_is_read_moved_and_aimed_where_its_pose_is_placed() {
    let mut pose = walker().setup().pose().at(vec2(100.0, 50.0)).scale(Vec2::splat(2.0)).flip_x(true);
    assert_near(pose.bone("shin").unwrap().start(), 94.0, 58.0);
    pose.move_bone("foot", vec2(100.0, 62.0)).unwrap();
    assert_near(pose.bone("shin").unwrap().start(), 92.0, 56.0);
    assert_near(pose.bone("shin").unwrap().end(), 100.0, 62.0);
    pose.move_bone("foot", vec2(200.0, 50.0)).unwrap();
    assert_near(pose.bone("shin").unwrap().end(), 120.0, 50.0);
    pose.set_ik_weight("foot", 0.0).unwrap();
    assert_near(pose.bone("shin").unwrap().end(), 100.0, 66.0);
    pose.aim_bone("thigh", vec2(130.0, 10.0), 1.0).unwrap();
    assert_near(pose.bone("thigh").unwrap().end(), 106.0, 42.0);
}

#[test]
fn an_attachment_is_swapped_until_the_pose_is_set_again_and_a_wrong_name_lists_the_right_ones() {
    let stance = walker().setup();
    let mut pose = stance.pose();
    pose.set_attachment("shoe", Some("1")).unwrap();
    assert_eq!(slots(&pose)[0].1, "1");
    pose.set_attachment("shoe", None).unwrap();
    assert!(slots(&pose).is_empty());
    pose.set(&stance);
    assert_eq!(slots(&pose)[0].1, "0");
    assert!(pose.bone("shins").unwrap_err().to_string().contains("shin"));
}

#[test]
fn root_motion_goes_on_through_laps_both_ways_and_leaves_the_pose_in_place() {
    for rate in [1.0, -0.7, 25.0] {
        let mut walk =
            Playback::new(walker().clip("walk").unwrap().in_place("root").unwrap()).with_rate(f64::abs(rate));
        if rate < 0.0 {
            walk.play_backward();
        }
        for tick in (0..40).map(|index| Tick::new(index, 8)) {
            walk.advance(tick);
            assert_near(walk.root_motion(tick), 30.0 * rate as f32 / 8.0, 0.0);
            assert_near(walk.get().pose().bone("root").unwrap().start(), 0.0, 0.0);
        }
        assert_eq!(walk.root_motion(Tick::new(40, 8)), Vec2::ZERO);
    }
}

#[test]
fn a_mixers_root_motion_is_the_mean_of_its_clips() {
    let walker = walker();
    let playback =
        |name, weight| Playback::new(walker.clip(name).unwrap().in_place("root").unwrap()).with_weight(weight);
    let (mut mixer, tick) =
        (Mixer::new().with("walk", playback("walk", 3.0)).with("run", playback("run", 1.0)), Tick::new(0, 10));
    mixer.advance(tick);
    assert_near(mixer.root_motion(tick), 4.5, 0.0);
}
