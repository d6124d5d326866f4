//! The command's calls on skeletons.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;
use crate::timelines::call;

/// A square of 10 that goes 20 to the right in a second, at two frames a second.
fn slider() -> Folder {
    let folder = Folder::new();
    test_support::solid(10, 10, [255; 4]).save(folder.path("it_tex.png")).unwrap();
    folder.write("it_tex.json", json!({"SubTexture": [{"name": "bones", "x": 0, "y": 0, "width": 10, "height": 10}]}));
    let slide = json!([{"name": "root", "translateFrame": [{"duration": 2, "tweenEasing": 0}, {"x": 20}]}]);
    let armature = json!({
        "name": "square", "frameRate": 2, "bone": [{"name": "root"}], "slot": [{"name": "face", "parent": "root"}],
        "skin": [{"slot": [{"name": "face", "display": [{"name": "bones"}]}]}], "animation": [{"name": "slide", "duration": 2, "bone": slide}],
    });
    folder.write("it_ske.json", json!({"armature": [armature]}));
    folder
}

#[test]
fn sample_prints_one_moment_or_each_frame() {
    let (status, out, _) = call(&slider(), "sample it_ske.json --armature square --clip slide --time 0.25 --json");
    let slot = json!({"name": "face", "attachment": "bones", "color": [1.0, 1.0, 1.0, 1.0], "vertices": [0.0, -5.0, 10.0, -5.0, 10.0, 5.0, 0.0, 5.0]});
    let pose = json!({"armature": "square", "clip": "slide", "time": 0.25, "bones": {"root": [1.0, 0.0, 0.0, 1.0, 5.0, 0.0]}, "slots": [slot]});
    assert_eq!((status, out.parse::<Json>().unwrap()), (0, pose));
    assert_eq!(call(&slider(), "sample it_ske.json --clip slide").1.lines().count(), 2);
}

#[test]
fn inspect_lists_a_skeleton_and_takes_its_atlas_for_a_sheet() {
    let folder = slider();
    assert_says(
        &call(&folder, "inspect it_ske.json").1,
        &["armature square, at 2 fps", "face: bones", "slide: 1.00 s, once"],
    );
    for (file, kind) in [("it_ske.json", "skeleton"), ("it_tex.json", "sheet")] {
        assert_eq!(call(&folder, &format!("inspect {file} --json")).1.parse::<Json>().unwrap()["kind"], kind);
    }
}

#[test]
fn a_wrong_name_is_a_wrong_call_and_spines_file_a_wrong_file() {
    let folder = slider();
    folder.write("spine.json", json!({"skeleton": {}, "bones": []}));
    for (line, status, words) in [
        ("sample it_ske.json --clip slid", 2, "slide"),
        ("sample it_ske.json --armature round", 2, "square"),
        ("inspect spine.json", 1, "it is a Spine skeleton"),
    ] {
        let (found, _, error) = call(&folder, line);
        assert!(found == status && error.contains(words), "{line}: {error}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn render_shows_a_frame_within_the_box_of_its_whole_clip() {
    let folder = slider();
    assert_eq!(call(&folder, "render it_ske.json --clip slide --frame 1 --out frame.png").0, 0);
    let picture: Image = folder.assets().load("frame.png").unwrap();
    assert_eq!(
        (picture.size(), picture.pixel(7, 7), picture.pixel(17, 7)),
        (vec2(24.0, 14.0), [0, 0, 0, 255], [255; 4])
    );
}
