//! Loading, reloading and sampling timelines.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Once;

use serde_json::json;
use truetick::prelude::*;

use crate::files::save_and_reload;
use crate::{Case, Setup, Work, constant, linear};

const FRAMES: usize = 8;

pub const CASES: &[Case] = &[
    linear("loading a timeline, by insertions", 100, |setup| {
        write(&setup, 0);
        Box::new(move || drop(load(&setup.folder)))
    }),
    linear("a sample, by insertions at once", 100, |setup| sampling(setup, 0)),
    constant("a sample, by insertions in a row", 1000, |setup| sampling(setup, FRAMES)),
    linear("Pose::vec2 for each target", 1000, reading),
    linear("truetick sample, by insertions in a row", 1000, command),
    linear("loading a watched library, by files", 200, |setup| {
        write_library(&setup);
        Box::new(move || drop(load_library(&setup)))
    }),
    linear("saving one file of a library", 200, |setup| {
        let text = write_library(&setup);
        let kept = load_library(&setup);
        Box::new(move || assert_eq!(save_and_reload(&kept.0, &setup.folder.join("0.keys"), text.as_bytes()), 1))
    }),
];

fn write_part(folder: &Path) {
    let key = |frame| json!({"time": frame, "value": {"Translate": [frame, 0], "Rotate": frame % 7, "Alpha": 0.5}});
    let layer = json!({"type": "Sprite", "keyframes": (0..FRAMES).map(key).collect::<Json>()});
    std::fs::write(folder.join("part.keys"), json!({"duration": FRAMES, "layers": [layer]}).to_string()).unwrap();
}

fn inserting(frames: impl Iterator<Item = usize>) -> String {
    let insert =
        |frame| json!({"type": "Reference", "keyframes": [{"time": frame, "value": {"KeysFileReference": "part"}}]});
    json!({"layers": frames.map(insert).collect::<Json>()}).to_string()
}

/// Each insertion starts `apart` frames after the one before.
fn write(setup: &Setup, apart: usize) {
    write_part(&setup.folder);
    std::fs::write(setup.folder.join("top.keys"), inserting((0..setup.size).map(|index| index * apart))).unwrap();
}

fn load(folder: &Path) -> Timeline {
    Assets::new(folder).load("top.keys").unwrap()
}

fn sampling(mut setup: Setup, apart: usize) -> Work {
    write(&setup, apart);
    let timeline = load(&setup.folder);
    Box::new(move || drop(black_box(timeline.sample(timeline.length().scaled(setup.rng.range(0.0..1.0))))))
}

fn reading(setup: Setup) -> Work {
    write(&setup, 0);
    let timeline = load(&setup.folder);
    Box::new(move || {
        let pose = timeline.sample(Time::ZERO);
        assert!(pose.targets().all(|target| pose.vec2(target, "Translate").is_some()));
    })
}

fn command(setup: Setup) -> Work {
    static BUILD: Once = Once::new();
    BUILD.call_once(|| {
        assert!(
            Command::new(env!("CARGO"))
                .args(["build", "--quiet", "--release", "--bin=truetick"])
                .status()
                .unwrap()
                .success()
        )
    });
    write(&setup, FRAMES);
    let mut command = Command::new(test_support::command());
    command.args(["sample", "top.keys"]).current_dir(setup.folder).stdout(Stdio::null());
    Box::new(move || assert!(command.status().unwrap().success()))
}

/// Returns the text that each file has.
fn write_library(setup: &Setup) -> String {
    write_part(&setup.folder);
    let text = inserting(0..1);
    (0..setup.size).for_each(|index| std::fs::write(setup.folder.join(format!("{index}.keys")), &text).unwrap());
    text
}

fn load_library(setup: &Setup) -> (Assets, Vec<Timeline>) {
    let assets = Assets::new(&setup.folder).with_hot_reload();
    let all = (0..setup.size).map(|index| assets.load(format!("{index}.keys")).unwrap()).collect();
    (assets, all)
}
