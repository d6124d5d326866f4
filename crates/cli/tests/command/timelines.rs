//! The command's calls on timelines.

use std::process::Command;

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

/// The exit status, standard output and standard error.
pub fn call(folder: &Folder, line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truetick"));
    let output = command.current_dir(folder.path("")).args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn sample_prints_a_line_for_each_frame() {
    let (status, out, _) = call(&Folder::greeting(true), "sample top.keys");
    let lines: Vec<Json> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, lines.len()), (0, 20));
    let sixth = json!({"frame": 6, "targets": {"Body": {"Head": 28.0}}, "events": [{"name": "REFERENCED_HOLD_SAFE"}]});
    assert_eq!((&lines[6], &lines[7]["events"]), (&sixth, &json!([])));
}

#[test]
fn a_flattened_file_samples_alike_with_no_library_pack_or_texture() {
    let folder = Folder::new();
    folder.write("woods/keys/owl.keys", file(2, [still("Sprite", json!({"Texture": "missing.png"}))]));
    folder.write("game/top.keys", file(3, [references(&[(1, "Owl", true)])]));
    let source = "game/top.keys --library woods/keys --pack woods=woods";
    let sampled = call(&folder, &format!("sample {source}"));
    assert_eq!((sampled.0, &*sampled.2), (0, ""));
    assert_says(&sampled.1, &["woods://missing.png"]);
    assert_eq!(call(&folder, &format!("flatten {source} --out flat.keys")), (0, String::new(), String::new()));
    assert_eq!(call(&folder, "sample flat.keys"), sampled);
    assert_eq!(
        call(&folder, &format!("flatten {source}")).1,
        std::fs::read_to_string(folder.path("flat.keys")).unwrap()
    );
}

#[test]
fn inspect_shows_the_tree_of_references() {
    let folder = Folder::greeting(true);
    folder.write("scene.keys", file(50, [references(&[(10, "Greeting", false)])]));
    let tree =
        "references: 2\n  top.keys: from frame 10 up to 30\n    blink.keys: from frame 14 up to 20, then holds\n";
    assert_says(&call(&folder, "inspect scene.keys").1, &["scene: 50 frames at 30 fps", tree, "layers: 3"]);
    let json: Json = serde_json::from_str(&call(&folder, "inspect scene.keys --json").1).unwrap();
    assert_eq!((&json["references"][1]["depth"], &json["layers"][1]["validHoldAfter"]), (&json!(1), &json!(19)));
    assert_eq!(json["events"], json!([{"name": "REFERENCED_HOLD_SAFE", "frame": 16}]));
}

#[test]
fn a_bad_file_exits_with_1_and_a_bad_call_with_2() {
    let folder = Folder::greeting(true);
    folder.write_bytes("cut.keys", "{");
    let calls = [
        ("sample cut.keys", 1),
        ("inspect gone.keys", 1),
        ("sample top.keys --library gone", 2),
        ("sample top.keys --pack woods", 2),
        ("render top.keys --frame 1 --out a.mp4", 2),
        ("render top.keys --frame 20 --out a.png", 2),
        ("render top.keys --clip run --out a.gif", 2),
        ("flatten top.keys --out top.keys", 2),
        ("flatten top.keys --out blink.keys", 2),
    ];
    for (line, expected) in calls {
        let (status, out, message) = call(&folder, line);
        assert_eq!((status, &*out, message.starts_with("error: ")), (expected, "", true), "{line}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_missing_texture_gives_one_warning_and_a_placeholder() {
    let folder = Folder::new();
    folder.write("part.keys", file(2, [still("Sprite", json!({"Texture": "gone.png", "Color": "#000000"}))]));
    folder.write("top.keys", file(4, [references(&[(0, "part", true), (2, "part", true)])]));
    let (status, _, warnings) = call(&folder, "render top.keys --out all.gif --width 320");
    assert_eq!((status, warnings.matches("placeholder").count()), (0, 1), "{warnings}");
    assert_says(&warnings, &["gone.png", "part.keys"]);
    assert_eq!(folder.assets().load::<Sheet>("all.gif").unwrap().frames()[0].size(), vec2(320.0, 180.0));
    call(&folder, "render top.keys --frame 3 --out one.png");
    assert_eq!(folder.assets().load::<Image>("one.png").unwrap().pixel(648, 368), [255, 0, 255, 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn the_cutscene_has_all_its_textures_and_clips() {
    let scene = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/cutscene");
    let folder = Folder::new();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_truetick"));
    let line = "render fallen_star.keys --width 32 --out";
    let output = command.current_dir(scene).args(line.split(' ')).arg(folder.path("scene.gif")).output().unwrap();
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !warnings.contains("placeholder"), "{warnings}");
}
