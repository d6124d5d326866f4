use std::process::{Command, Stdio};

use serde_json::{Value, json};
use test_support::sheets::Ase;
use truetick::prelude::*;

use crate::sheets_common::*;

fn hero() -> Folder {
    let folder = Folder::new();
    let file = Ase::new(1, 1, 32, 1).plain_layer().tag("run", [0, 2, 3, 0]).tag("hit", [1, 2, 0, 1]).dot(0, RED);
    folder.write("hero.ase", file.frame(20).dot(0, GREEN).frame(30).dot(0, [0, 0, 255, 200]).bytes());
    folder
}

fn command(folder: &Folder, call: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truetick"));
    command.current_dir(folder.path("")).args(call.split_whitespace());
    command
}

fn run(folder: &Folder, call: &str) -> String {
    let output = command(folder, call).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn inspect_lists_frames_and_clips() {
    let found: Value = serde_json::from_str(&run(&hero(), "inspect hero.ase --json")).unwrap();
    let pivot = json!({"x": 0.5, "y": 0.5});
    assert_eq!(found["frames"][1], json!({"name": "1", "width": 1, "height": 1, "duration_ms": 20, "pivot": pivot}));
    let clip = json!({"name": "hit", "frames": [1, 2], "direction": "forward", "repeat": 1, "duration_ms": 50});
    assert_eq!(found["clips"][1], clip);
    assert!(run(&hero(), "inspect hero.ase").contains("run: frames 0-2; 150 ms, pingpong_reverse, looping"));
}

#[test]
fn render_saves_a_frame_with_straight_alpha() {
    let folder = hero();
    for call in ["render hero.ase --frame 2 --out out.png", "render hero.ase --clip hit --frame 1 --out out.png"] {
        assert_eq!(run(&folder, call), "");
        assert_eq!(folder.load::<Image>("out.png").unwrap(), image(1, &[[0, 0, 255, 200]]));
    }
}

#[test]
fn render_saves_one_lap_of_a_clip_as_it_plays() {
    let folder = hero();
    run(&folder, "render hero.ase --clip run --out out.gif");
    let gif = folder.load("out.gif").unwrap();
    assert_eq!(all_pixels(&gif), [[BLUE], [GREEN], [RED], [GREEN]]);
    assert_eq!(millis(&gif), [30.0, 20.0, 100.0, 20.0]);
}

#[test]
fn frames_of_different_sizes_line_up_by_their_pivots_in_a_gif() {
    let folder = Folder::new();
    let frame = |width| format!(r#"<SubTexture x="0" y="0" width="{width}" height="1"/>"#);
    folder.write("sheet.xml", format!("<TextureAtlas>{}{}</TextureAtlas>", frame(3), frame(1)));
    run(&folder, "render sheet.xml --out out.gif");
    assert_eq!(all_pixels(&folder.load("out.gif").unwrap()), [[RED, GREEN, BLUE], [CLEAR, RED, CLEAR]]);
}

#[test]
fn a_bad_file_exits_with_1_and_a_bad_call_with_2() {
    let folder = hero();
    folder.write("empty.ase", "");
    for (call, status, words) in [
        ("inspect empty.ase", 1, "empty.ase: byte 0: the file is empty"),
        ("inspect gone.ase", 1, "gone.ase"),
        ("render hero.ase --out no/folder.gif", 1, "folder.gif"),
        ("", 2, "Usage"),
        ("render hero.ase --frame 3 --out out.png", 2, "the frames are 0 to 2"),
        ("render hero.ase --out out.png", 2, "add --frame"),
        ("render hero.ase --clip rnu --out out.gif", 2, "there are: run, hit"),
        ("render hero.ase --out out.jpg", 2, ".png or .gif"),
        ("render sheet.png --out ./sheet.png", 2, "would replace"),
    ] {
        let output = command(&folder, call).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{call}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (folder, (reader, writer)) = (hero(), std::io::pipe().unwrap());
    drop(reader);
    let output = command(&folder, "inspect hero.ase").stdout(Stdio::from(writer)).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn it_gives_its_version_and_help() {
    assert_eq!(run(&hero(), "--version").trim(), concat!("truetick ", env!("CARGO_PKG_VERSION")));
    assert!(run(&hero(), "render --help").contains("--clip <NAME>"));
}
