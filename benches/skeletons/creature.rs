//! A DragonBones file of 30 bones in five limbs. Each limb has a mesh of 60 vertices, each of which follows two bones.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

const LIMBS: usize = 5;
const BONES_EACH: usize = 6;
const BONE_LENGTH: f64 = 10.0;
const COLUMNS: usize = 20;
const ROWS: usize = 3;

fn bone(index: usize) -> Value {
    let parent = (!index.is_multiple_of(BONES_EACH)).then(|| format!("b{}", index - 1));
    let angle = if parent.is_some() { 0 } else { 360 / LIMBS * (index / BONES_EACH) };
    let mut bone = json!({"name": format!("b{index}"), "length": BONE_LENGTH, "transform": {"x": BONE_LENGTH, "skX": angle, "skY": angle}});
    if let Some(parent) = parent {
        bone["parent"] = parent.into();
    }
    bone
}

fn mesh(limb: usize) -> Value {
    let (mut vertices, mut uvs, mut weights, mut triangles) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row))) {
        let (u, v) = (column as f64 / (COLUMNS - 1) as f64, row as f64 / (ROWS - 1) as f64);
        let along = u * (BONES_EACH as f64 - 1.001);
        let nearest = (limb * BONES_EACH) as f64 + along.floor();
        vertices.extend([along * BONE_LENGTH, 8.0 * v - 4.0]);
        uvs.extend([u, v]);
        weights.extend([2.0, nearest, 1.0 - along.fract(), nearest + 1.0, along.fract()]);
        if column > 0 && row > 0 {
            let last = column * ROWS + row;
            triangles.extend([last, last - 1, last - ROWS, last - 1, last - ROWS - 1, last - ROWS]);
        }
    }
    let poses = (0..BONES_EACH)
        .flat_map(|bone| [(limb * BONES_EACH + bone) as f64, 1.0, 0.0, 0.0, 1.0, bone as f64 * BONE_LENGTH, 0.0]);
    json!({
        "type": "mesh", "name": format!("m{limb}"), "path": "skin", "vertices": vertices, "uvs": uvs, "triangles": triangles,
        "weights": weights, "slotPose": [1, 0, 0, 1, 0, 0], "bonePose": Value::from_iter(poses),
    })
}

/// Every bone turns, and every third also moves. Every third turns along Bézier curves.
fn timeline(index: usize) -> Value {
    let frames = |field: &str, is_curved: bool| {
        Value::from_iter([0, 1, 0, -1, 0].into_iter().enumerate().map(|(key, sign)| {
            let mut frame = json!({"duration": if key == 4 { 0 } else { 8 }, "tweenEasing": 0, field: sign * (5 + index as i32 % 7)});
            if is_curved {
                frame["curve"] = json!([0.4, 0, 0.6, 1]);
            }
            frame
        }))
    };
    let mut timeline = json!({"name": format!("b{index}"), "rotateFrame": frames("rotate", index % 3 == 1)});
    if index.is_multiple_of(3) {
        timeline["translateFrame"] = frames("y", false);
    }
    timeline
}

/// Writes `creature_ske.json` and its atlas.
pub fn write(folder: &Path) {
    let each = |count: usize, make: &dyn Fn(usize) -> Value| Value::from_iter((0..count).map(make));
    let armature = json!({
        "name": "creature",
        "bone": each(LIMBS * BONES_EACH, &bone),
        "slot": each(LIMBS, &|limb| json!({"name": format!("s{limb}"), "parent": format!("b{}", limb * BONES_EACH)})),
        "skin": [{"slot": each(LIMBS, &|limb| json!({"name": format!("s{limb}"), "display": [mesh(limb)]}))}],
        "animation": [{"name": "writhe", "duration": 32, "playTimes": 0, "bone": each(LIMBS * BONES_EACH, &timeline)}],
    });
    let atlas = json!({"name": "creature", "width": 64, "height": 8, "SubTexture": [{"name": "skin", "x": 0, "y": 0, "width": 64, "height": 8}]});
    let skeleton = json!({"name": "creature", "version": "5.5", "frameRate": 24, "armature": [armature]});
    fs::write(folder.join("creature_ske.json"), skeleton.to_string()).unwrap();
    fs::write(folder.join("creature_tex.json"), atlas.to_string()).unwrap();
    test_support::solid(64, 8, [90, 200, 160, 255]).save(folder.join("creature_tex.png")).unwrap();
}
