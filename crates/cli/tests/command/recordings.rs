//! `truetick inspect` on a recording.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use test_support::{canvas, scene_on};
use truetick::prelude::*;

use crate::files_common;
use crate::replay_game::*;

fn inspect(path: &Path, flags: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_truetick")).arg("inspect").arg(path).args(flags).output().unwrap()
}

#[test]
fn inspect_tells_what_a_recording_holds_whatever_its_name() {
    let (folder, _) = scratch();
    let path = folder.path().join("bug.bin");
    record_rover(&path, 120);
    let expected = json!({
        "kind": "recording", "title": "Rover", "seed": u64::MAX - 7, "width": 320, "height": 200, "tick_rate": 50,
        "ticks": 120, "checked_ticks": 120, "complete": true, "options": { "speed": "75.5" }, "assets": [],
    });
    let found: Value = serde_json::from_slice(&inspect(&path, &["--json"]).stdout).unwrap();
    assert!(expected.as_object().unwrap().iter().all(|(key, value)| found[key] == *value), "{found}");
    let text = String::from_utf8(inspect(&path, &[]).stdout).unwrap();
    assert!(["recording of: Rover", "ticks: 120", "speed = 75.5"].iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn inspect_exits_with_1_on_a_damaged_recording() {
    let (_folder, path) = scratch();
    record_rover(&path, 120);
    let mut bytes = fs::read(&path).unwrap();
    bytes[20] ^= 1;
    fs::write(&path, bytes).unwrap();
    let output = inspect(&path, &[]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("run.replay: byte 12: the recording is damaged"));
}

#[test]
fn inspect_lists_all_that_is_personal_and_no_path_of_the_machine_is_stored() {
    let (folder, path) = scratch();
    let home = folder.path().join("home-of-alice");
    fs::create_dir(&home).unwrap();
    fs::write(home.join("avatar.bin"), "x").unwrap();
    fs::write(home.join("diary.json"), "\"dear diary\"").unwrap();
    let ask = |avatar: &mut std::path::PathBuf, ctx: &mut Context| {
        _ = (ctx.input().text(), ctx.input().pressed(Key::H), ctx.saved::<String>("diary"), ctx.load::<Bytes>(&avatar));
    };
    type_password(&mut scene_on(
        canvas(8, 8).save_dir(&home).record(&path),
        home.join("avatar.bin"),
        ask,
        |_, _, _| {},
    ));

    assert!(!String::from_utf8_lossy(&fs::read(&path).unwrap()).contains("alice"));
    let output = Command::new(env!("CARGO_BIN_EXE_truetick")).arg("inspect").arg(&path).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    for words in ["typed text: hunt", "pressed keys: H", "dear diary", ".../avatar.bin"] {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn inspect_shows_the_saves_that_a_recording_holds() {
    let folder = files_common::Folder::new();
    folder.write("saves/read.json", "1").write("saves/unread.json", "2");
    let file = folder.path("run.replay");
    let mut game = files_common::start(folder.config().record(&file));
    files_common::tick(&mut game, |ctx| ctx.saved::<u32>("read").unwrap());
    game.finish().unwrap();
    let said = Command::new(env!("CARGO_BIN_EXE_truetick")).arg("inspect").arg(&file).arg("--json").output().unwrap();
    assert_eq!(serde_json::from_slice::<Json>(&said.stdout).unwrap()["saves"], serde_json::json!({"read": 1}));
}

#[test]
fn inspect_tells_of_a_crash_and_of_mail() {
    let (folder, mailbox) = (files_common::Folder::new(), Mailbox::new());
    let mut game = start(script().save_dir(folder.path("saves")).mailbox(&mailbox), |_| Err("no\u{1b}[2J".into()));
    mailbox.send("a", &1).unwrap();
    game.step(1).unwrap_err();
    let text = String::from_utf8(inspect(&folder.path("saves/crash-1.replay"), &[]).stdout).unwrap();
    assert!(
        text.contains("end: a crash at tick 0: no") && text.contains("mail: 8 bytes") && !text.contains('\u{1b}'),
        "{text}"
    );
}
