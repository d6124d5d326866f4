//! What each part of a DragonBones file means.

use std::fs;

use serde_json::{Value, json};
use truetick_core::prelude::*;
use truetick_skeleton::*;

use crate::files::*;

/// One bone, whose clip of ten frames has that timeline.
fn moved(timeline: Value, plays: u32) -> Skeleton {
    let mut timeline = timeline;
    timeline["name"] = "bone".into();
    load(
        json!({"bone": [{"name": "bone"}], "animation": [{"name": "a", "duration": 10, "playTimes": plays, "bone": [timeline]}]}),
    )
}

fn x_at(skeleton: &Skeleton, frame: f64) -> f32 {
    pose_at(skeleton, frame).bone("bone").unwrap().start().x
}

#[test]
fn a_key_holds_eases_or_follows_its_curve() {
    let half_cosine = 0.5 - 0.5 * (0.25 * std::f32::consts::PI).cos();
    for (mut first, share) in [
        (json!({}), 0.0),
        (json!({"tweenEasing": null}), 0.0),
        (json!({"tweenEasing": 0}), 0.25),
        (json!({"tweenEasing": -1}), 0.0625),
        (json!({"tweenEasing": 0.5}), (0.25 + 0.4375) / 2.0),
        (json!({"tweenEasing": 2}), half_cosine),
        // With its controls at a third and at two thirds, a curve is a cubic of the time.
        (json!({"tweenEasing": 0, "curve": [1.0 / 3.0, 0, 2.0 / 3.0, 0]}), 0.25_f32.powi(3)),
        // The first of two curves ends where it began, and bulges.
        (json!({"curve": [1.0 / 6.0, 1, 2.0 / 6.0, 1, 0.5, 0, 0.6, 0, 0.9, 1]}), 0.75),
    ] {
        first["duration"] = 8.into();
        assert_about(x_at(&moved(json!({"translateFrame": [first, {"x": 10}]}), 1), 2.0), 10.0 * share);
    }
}

#[test]
fn a_last_key_with_time_left_leads_back_to_the_first_only_in_a_loop() {
    let timeline = json!({"frame": [{"duration": 6, "tweenEasing": 0}, {"tweenEasing": 0, "transform": {"x": 12}}]});
    assert_about(x_at(&moved(timeline.clone(), 0), 9.0), 3.0);
    assert_about(x_at(&moved(timeline, 1), 9.0), 12.0);
}

#[test]
fn a_turn_goes_the_short_way_unless_its_key_counts_turns() {
    for (turns, halfway) in [(0, 180.0_f32), (1, 180.0), (-1, 0.0), (2, 360.0)] {
        let frames = json!([{"duration": 10, "tweenEasing": 0, "rotate": 170, "clockwise": turns}, {"rotate": -170}]);
        let direction = pose_at(&moved(json!({"rotateFrame": frames}), 1), 5.0).bone("bone").unwrap().direction();
        assert_near(direction, halfway.to_radians().cos(), halfway.to_radians().sin());
    }
}

#[test]
fn a_bone_takes_from_its_parent_only_what_it_inherits() {
    let child = |flag: &str| {
        let mut bone = json!({"name": "child", "parent": "root", "length": 1, "transform": {"x": 5}});
        bone[flag] = false.into();
        let root = json!({"name": "root", "transform": {"x": 1, "skX": 90, "skY": 90, "scX": 2, "scY": 2}});
        let pose = load(json!({"bone": [bone, root]})).setup().pose();
        let bone = pose.bone("child").unwrap();
        (bone.start(), bone.end() - bone.start())
    };
    for (flag, [x, y], [dx, dy]) in [
        ("none", [1.0, 10.0], [0.0, 2.0]),
        ("inheritScale", [1.0, 10.0], [0.0, 1.0]),
        ("inheritRotation", [1.0, 10.0], [2.0, 0.0]),
        ("inheritTranslation", [5.0, 0.0], [0.0, 2.0]),
    ] {
        assert_near(child(flag).0, x, y);
        assert_near(child(flag).1, dx, dy);
    }
}

#[test]
fn two_bones_reach_their_target_and_a_mirrored_parent_mirrors_the_bend() {
    for (bends, mirror, knee) in [(json!(true), 1, -4.0), (json!("false"), 1, 4.0), (json!(true), -1, 4.0)] {
        let bones = json!([
            {"name": "root", "transform": {"scY": mirror}},
            {"name": "thigh", "parent": "root"},
            {"name": "shin", "parent": "thigh", "length": 5, "transform": {"x": 5}},
            {"name": "goal", "parent": "root", "transform": {"x": 6}},
        ]);
        let ik = json!([{"bone": "shin", "target": "goal", "chain": 1, "bendPositive": bends}]);
        let pose = load(json!({"bone": bones, "ik": ik})).setup().pose();
        assert_near(pose.bone("shin").unwrap().start(), 3.0, knee);
        assert_near(pose.bone("shin").unwrap().end(), 6.0, 0.0);
    }
}

#[test]
fn a_picture_is_centred_on_its_untrimmed_size_at_its_atlas_scale() {
    let folder = folder();
    let armature = json!([{"bone": [{"name": "b"}], "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [{"name": "box"}]}]}]}]);
    fs::write(folder.path().join("it_ske.json"), file(armature)).unwrap();
    let corners =
        || slots(&Assets::new(folder.path()).load::<Skeleton>("it_ske.json").unwrap().setup().pose())[0].3.clone();
    assert_eq!(corners(), [vec2(-10.0, -5.0), vec2(10.0, -5.0), vec2(10.0, 5.0), vec2(-10.0, 5.0)]);

    let atlas = fs::read_to_string(folder.path().join("it_tex.json")).unwrap();
    fs::remove_file(folder.path().join("it_tex.json")).unwrap();
    let error = Assets::new(folder.path()).load::<Skeleton>("it_ske.json").unwrap_err().to_string();
    assert!(error.contains("neither it_tex.json nor it_texture/box.png"), "{error}");
    fs::write(
        folder.path().join("it_tex_0.json"),
        atlas.replace("\"imagePath\":\"stale", "\"scale\":0.5,\"imagePath\":\"it_tex"),
    )
    .unwrap();
    assert_eq!(corners()[2], vec2(20.0, 10.0));
}

#[test]
fn a_weighted_mesh_follows_its_bones_with_a_deform_that_starts_at_a_y() {
    let mut armatures = everything();
    armatures[1]["ik"] = json!([]);
    armatures[1]["bone"][1]["transform"] = json!({"x": 10, "skX": 90, "skY": 90});
    let pose = pose_at(&load_text(file(armatures)).unwrap(), 2.5);
    // Half of the deform moves the first vertex down by 1, and the second along its bone by 1.5.
    for (found, [x, y]) in slots(&pose)[0].3.iter().zip([[0.0, 1.0], [10.0, 11.5], [5.0, 5.0]]) {
        assert_near(*found, x, y);
    }
}

#[test]
fn slots_change_their_order_and_attachments_and_a_nested_armature_starts_afresh() {
    let skeleton = load_text(file(everything())).unwrap();
    assert_eq!(skeleton.name(), "outer");
    let shown = |frame| {
        Vec::from_iter(slots(&pose_at(&skeleton, frame)).into_iter().map(|slot| format!("{} {}", slot.0, slot.1)))
    };
    assert_eq!(shown(1.0), ["arm skin", "hand/spark dot"]);
    assert_eq!(shown(3.0), ["arm skin", "hand box"]);
    assert_eq!(shown(6.0), ["hand/spark dot", "arm skin"]);
    for (frame, flown) in [(1.0, 1.0), (5.5, 1.5), (9.0, 1.0)] {
        let pose = pose_at(&skeleton, frame);
        let corners = slots(&pose).into_iter().find(|slot| slot.0 == "hand/spark").unwrap().3;
        assert_about(corners[0].midpoint(corners[2]).distance(pose.bone("lower").unwrap().start()), flown);
    }
}

#[test]
fn a_shift_past_the_back_loses_no_slot() {
    let mut armatures = everything();
    armatures[1]["animation"][0]["zOrder"] = json!({"frame": [{"zOrder": [1, -7]}]});
    assert_eq!(slots(&pose_at(&load_text(file(armatures)).unwrap(), 3.0))[1].0, "arm");
}

#[test]
fn a_playback_fires_the_events_and_sounds_with_what_they_carry() {
    let mut playback = Playback::new(load_text(file(everything())).unwrap().clip("a").unwrap());
    playback.advance(Tick::new(0, 2));
    let fired = Vec::from_iter(playback.events().map(|event| (event.name(), event.payload().clone(), event.time())));
    let time = Time::from_millis(300);
    assert_eq!(fired, [("hit", json!({"ints": [2]}), time), ("thud", json!({"sound": true}), time)]);
}

#[test]
fn a_file_with_a_byte_order_mark_or_in_utf_16_gives_the_same_pose() {
    let text = file(everything());
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = slots(&pose_at(&load_text(&text).unwrap(), 3.0));
    for bytes in [format!("\u{feff}{text}").into_bytes(), wide] {
        assert_eq!(slots(&pose_at(&load_text(bytes).unwrap(), 3.0)), expected);
    }
}
