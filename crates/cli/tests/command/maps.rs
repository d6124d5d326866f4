use std::process::{Command, Output};

use serde_json::json;
use truetick::prelude::*;

use crate::maps_common::*;

fn truetick(folder: &Folder, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_truetick")).args(line.split(' ')).current_dir(folder.path("")).output().unwrap()
}

fn with_project() -> Folder {
    let folder = Folder::new();
    folder.write("world.json", ldtk_project().to_string());
    folder
}

#[test]
fn inspect_lists_levels_layers_and_objects() {
    let folder = with_project();
    let found: Json = serde_json::from_slice(&truetick(&folder, "inspect world.json --json").stdout).unwrap();
    let door = &found["levels"][0]["objects"][0];
    let facts = json!([found["kind"], found["levels"][1]["name"], door["class"], door["name"]]);
    assert_eq!(facts, json!(["map", "Two", "Door", "front"]));
    let text = String::from_utf8(truetick(&folder, "inspect world.json").stdout).unwrap();
    assert!(text.contains("level One: orthogonal, 2×2 cells") && text.contains("1 × value 2 (ice)"), "{text}");
}

#[test]
fn a_wrong_call_exits_with_2_and_says_why() {
    let folder = with_project();
    let calls = [
        ("render world.json --level Three --out a.png", "there are: One, Two"),
        ("render world.json --area=0,0,0,1 --out a.png", "X,Y,W,H"),
        ("render world.json --area=0,0,16385,1 --out a.png", "more than 16384"),
        ("render world.json --out a.gif", "saved as a PNG"),
        ("render tiles.png --area=0,0,1,1 --out a.png", "--area is for a map"),
    ];
    for (line, words) in calls {
        let output = truetick(&folder, line);
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
    }
}

#[test]
#[ignore = "needs a GPU"]
fn render_saves_the_area_that_is_asked_for_on_a_clear_ground() {
    let folder = Folder::new();
    folder.write("level.tmx", tmx("backgroundcolor='#ffffff'", &csv_layer("parallaxx='0'", "1,2,3,4")));
    assert!(truetick(&folder, "render level.tmx --area -1,3,7,1 --out a.png").status.success());
    let picture: Image = Assets::new("").load(folder.path("a.png")).unwrap();
    assert_eq!(picture.rgba(), [[0; 4], RED, RED, RED, RED, GREEN, GREEN].as_flattened());
}
