//! `truetick inspect` on a recording.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::game::*;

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
