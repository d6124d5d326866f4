//! Files that are wrong, too large, or damaged at random.

use std::fs;

use serde_json::{Value, json};
use test_support::caps::capped;
use test_support::{fuzzing, mutate};
use truetick_core::prelude::*;
use truetick_skeleton::*;

use crate::files::*;
use crate::rigs::{ARM, rig_folder};

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, words: &str) {
    let error = load_text(text).unwrap_err().to_string();
    assert!(error.contains("it_ske.json") && error.contains(words), "{error}");
}

#[test]
fn each_mistake_is_named_with_its_place() {
    let mesh = "/1/skin/0/slot/0/display/0";
    for (pointer, key, value, words) in [
        ("/1/bone/0", "parent", json!("lower"), "armature[1].bone[0]: the bone \"upper\" depends on itself"),
        ("/1/bone/2", "parent", json!("lower"), "depends on itself, through its parents or an IK target"),
        ("/1/bone/1", "parent", json!("nobody"), "armature[1].bone[1].parent: there is no bone \"nobody\""),
        ("/1/slot/0", "parent", json!("nobody"), "armature[1].slot[0].parent: there is no bone"),
        (
            "/1/skin/0/slot/1/display/0",
            "name",
            json!("outer"),
            "armature[1]: the armature \"outer\" is nested in itself",
        ),
        (mesh, "triangles", json!([0, 1, 3]), "display[0]: triangles: there is no vertex 3, of 3"),
        (mesh, "weights", json!([1, 2, 1]), "weights: bone 2 has no bonePose"),
        (mesh, "weights", json!([1, 0, 1, 9]), "weights: they end before those of vertex 1"),
        (mesh, "bonePose", json!([7, 1, 0, 0, 1, 0, 0]), "bonePose: there is no bone 7, of 3"),
        (mesh, "uvs", json!([0, 0]), "it has 3 vertices, but 1 uvs"),
        ("/1/animation/0/zOrder/frame/1", "zOrder", json!([2, 1]), "zOrder.frame[1]: there is no slot 2, of 2"),
        ("/1/animation/0", "duration", json!(4_000_000_000_u32), "frames; the limit is"),
        ("/1/animation/0", "timeline", json!([{}]), "export it as version 5.5"),
        ("/1", "frameRate", json!(-3), "armature[1].frameRate: expected a frame rate"),
    ] {
        let mut armatures = everything();
        armatures.pointer_mut(pointer).unwrap()[key] = value;
        assert_refused(file(armatures), words);
    }
}

#[test]
fn another_format_is_told_for_what_it_is() {
    assert_refused(r#"{"skeleton": {"spine": "4.1"}, "bones": [{"name": "root"}]}"#, "it is a Spine skeleton");
    assert_refused(b"DBDT\0\0\0\x02", "binary format");
    assert_refused(r#"{"SubTexture": []}"#, "load the _ske.json beside it");
    assert_refused(r#"{"version": "3.0", "armature": []}"#, "only the versions 5.0 and 5.5");
}

#[test]
fn small_files_that_would_grow_huge_are_refused_in_little_memory() {
    capped(|| {
        let many = |count: usize, make: &dyn Fn(usize) -> Value| Value::from_iter((0..count).map(make));
        let slots = |count| many(count, &|index| json!({"name": index, "parent": "b"}));
        assert_refused(file(json!([{"bone": many(2049, &|_| json!({}))}])), "2049 bones; the limit is 2048");
        assert_refused(file(json!([{"bone": [{"name": "b"}], "slot": slots(2049)}])), "2049 slots; the limit is 2048");
        assert_refused(file(many(4097, &|index| json!({"name": index}))), "4097 armatures; the limit is 4096");
        let reaches = many(257, &|index| json!({"name": index, "bone": "b", "target": "t"}));
        let bones = json!([{"name": "b"}, {"name": "t"}]);
        assert_refused(file(json!([{"bone": bones, "ik": reaches}])), "257 IK constraints; the limit is 256");

        let orders = json!([{"duration": 9999, "zOrder": {"frame": many(9999, &|_| json!({"zOrder": [0, 1]}))}}]);
        assert_refused(
            file(json!([{"bone": [{"name": "b"}], "slot": slots(2000), "animation": orders}])),
            "keys; the limit",
        );

        let nest = |width: usize, level: usize| {
            let display = json!([{"type": "armature", "name": level + 1}]);
            let skin = json!([{"slot": many(width, &|index| json!({"name": index, "display": display}))}]);
            json!({"name": level, "bone": [{"name": "b"}], "slot": slots(width), "skin": skin})
        };
        assert_refused(file(many(8, &|level| nest(20, level))), "in one pose; the limit");
        assert_refused(file(many(4000, &|level| nest(1, level))), "levels of nested armatures");

        let mesh = json!({"type": "mesh", "name": "box", "vertices": vec![0; 20_000], "uvs": vec![0; 20_000], "triangles": [0, 1, 2]});
        let displays = many(9999, &|index| {
            if index == 0 { mesh.clone() } else { json!({"type": "mesh", "path": "box", "share": "box"}) }
        });
        let skin = json!([{"slot": [{"name": 0, "display": displays}]}]);
        assert_refused(
            file(json!([{"bone": [{"name": "b"}], "slot": slots(1), "skin": skin}])),
            "vertices and triangles; the limit",
        );
    });
}

#[test]
fn the_longest_chain_of_bones_is_posed() {
    let bones = Value::from_iter(
        (0..2048).rev().map(|index: u32| json!({"name": index, "parent": index.checked_sub(1), "transform": {"x": 1}})),
    );
    assert_near(load(json!({"bone": bones})).setup().pose().bone("2047").unwrap().start(), 2048.0, 0.0);
}

/// Poses each clip of each armature, alone and blended.
fn exercise(file: &Skeleton) {
    for skeleton in file.armature_names().map(|name| file.armature(name).unwrap()) {
        for clip in skeleton.clip_names().map(|name| skeleton.clip(name).unwrap()) {
            let mut playback = Playback::new(clip.clone());
            for tick in 0..5 {
                playback.advance(Tick::new(tick, 4));
                _ = playback.get().pose().bounds();
                _ = playback.get().interpolate(&clip.sample(clip.length()), 0.3).pose().bounds();
            }
        }
    }
}

#[test]
fn a_damaged_skeleton_is_posed_or_refused() {
    let (export, rig, original) = (folder(), rig_folder(), file(everything()));
    fuzzing::fuzz(1500, 512, |seed| {
        let (folder, name, original) =
            if seed % 4 == 0 { (&rig, "arm.toml", ARM) } else { (&export, "it_ske.json", &*original) };
        fs::write(folder.path().join(name), mutate::text(original.as_bytes(), &mut Rng::new(seed))).unwrap();
        Assets::new(folder.path()).load(name).map(|skeleton| exercise(&skeleton)).map_err(|error| error.to_string())
    });
}
