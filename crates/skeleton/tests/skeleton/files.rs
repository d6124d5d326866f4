//! Small DragonBones files, and ways to look at their poses.

use std::fs;

use serde_json::{Value, json};
use test_support::solid;
use truetick_core::prelude::*;
use truetick_skeleton::*;

/// A folder with an atlas, whose `box` is 20 × 10 with 2 trimmed from each side, and whose `dot` is 2 × 2.
pub fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    solid(32, 8, [255; 4]).save(folder.path().join("it_tex.png")).unwrap();
    let atlas = json!({"imagePath": "stale.png", "SubTexture": [
        {"name": "box", "x": 0, "y": 0, "width": 16, "height": 6, "frameX": -2, "frameY": -2, "frameWidth": 20, "frameHeight": 10},
        {"name": "dot", "x": 20, "y": 0, "width": 2, "height": 2},
    ]});
    fs::write(folder.path().join("it_tex.json"), atlas.to_string()).unwrap();
    folder
}

pub fn file(armatures: Value) -> String {
    json!({"version": "5.5", "frameRate": 10, "armature": armatures}).to_string()
}

pub fn load_text(text: impl AsRef<[u8]>) -> Result<Skeleton, Error> {
    let folder = folder();
    fs::write(folder.path().join("it_ske.json"), text).unwrap();
    Assets::new(folder.path()).load("it_ske.json")
}

pub fn load(armature: Value) -> Skeleton {
    load_text(file(json!([armature]))).unwrap()
}

/// The clip "a" at that frame, of ten a second.
pub fn pose_at(skeleton: &Skeleton, frame: f64) -> SkeletonPose {
    skeleton.clip("a").unwrap().sample(Time::from_secs_f64(frame / 10.0)).pose()
}

/// Each slot's name, attachment, opacity and vertices.
pub fn slots(pose: &SkeletonPose) -> Vec<(String, String, f32, Vec<Vec2>)> {
    let mut all = Vec::new();
    pose.for_each_slot(|slot| all.push((slot.name(), slot.attachment.into(), slot.color.w, slot.vertices.into())));
    all
}

pub fn degrees(pose: &SkeletonPose, bone: &str) -> f32 {
    pose.bone(bone).unwrap().direction().to_angle().to_degrees()
}

#[track_caller]
pub fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.distance(vec2(x, y)) < 0.01, "{found} is not ({x}, {y})");
}

#[track_caller]
pub fn assert_about(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

/// It has every feature that is read.
pub fn everything() -> Value {
    let mesh = json!({
        "type": "mesh", "name": "skin", "path": "box", "vertices": [0, 0, 20, 0, 10, 10], "uvs": [0, 0, 1, 0, 0.5, 1], "triangles": [0, 1, 2],
        "weights": [1, 0, 1, 1, 1, 1, 2, 0, 0.5, 1, 0.5], "slotPose": [1, 0, 0, 1, 0, 0], "bonePose": [0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 10, 0],
    });
    let turns = json!([{"duration": 5, "curve": [0.1, 0, 0.4, 0.8, 0.5, 0.8, 0.6, 0.8, 0.9, 1], "clockwise": 1}, {"rotate": 30, "tweenEasing": 2}]);
    json!([
        {"name": "inner", "bone": [{"name": "root"}], "slot": [{"name": "spark", "parent": "root"}],
         "skin": [{"slot": [{"name": "spark", "display": [{"name": "dot"}]}]}],
         "animation": [{"name": "fly", "duration": 4, "playTimes": 0, "bone": [{"name": "root", "frame": [{"duration": 4, "tweenEasing": 0}, {"transform": {"x": 4}}]}]}]},
        {"name": "outer",
         "bone": [{"name": "upper", "length": 10}, {"name": "lower", "parent": "upper", "length": 10, "inheritScale": false, "transform": {"x": 10}},
                  {"name": "goal", "transform": {"x": 12, "y": 3}}],
         "ik": [{"name": "reach", "bone": "lower", "target": "goal", "chain": 1, "bendPositive": "false"}],
         "slot": [{"name": "arm", "parent": "upper", "color": {"aM": 50}}, {"name": "hand", "parent": "lower", "blendMode": "add"}],
         "skin": [{"slot": [{"name": "arm", "display": [mesh, {"type": "mesh", "name": "twin", "path": "dot", "share": "skin"}]},
                            {"name": "hand", "display": [{"type": "armature", "name": "inner"}, {"name": "box", "pivot": {"x": 0, "y": 1}}, null]}]}],
         "animation": [{"name": "a", "duration": 10, "playTimes": 0,
            "frame": [{"duration": 3}, {"events": [{"name": "hit", "ints": [2]}], "sound": "thud"}],
            "bone": [{"name": "goal", "rotateFrame": turns, "translateFrame": [{"duration": 5, "tweenEasing": -0.5}, {"x": 3}], "scaleFrame": [{"x": 2}]}],
            "slot": [{"name": "hand", "displayFrame": [{"duration": 2}, {"duration": 2, "value": 1}, {"actions": [{"gotoAndPlay": "fly"}]}],
                      "colorFrame": [{"duration": 5, "tweenEasing": 0}, {"value": {"rM": 0}}]}],
            "ffd": [{"name": "skin", "slot": "arm", "frame": [{"duration": 5, "tweenEasing": 0}, {"offset": 1, "vertices": [2, 3]}]}],
            "ik": [{"name": "reach", "frame": [{"duration": 5, "tweenEasing": 0}, {"weight": 0.5}]}],
            "zOrder": {"frame": [{"duration": 5}, {"zOrder": [0, 1]}]}}]},
    ])
}
