//! `truetick new`. Its game is built here as the example `new-game`, and on its own by `scripts/check-release`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn new(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_truetick")).arg("new").args(args).current_dir(folder).output().unwrap()
}

fn manifest(game: &Path) -> Value {
    toml::from_str(&fs::read_to_string(game.join("Cargo.toml")).unwrap()).unwrap()
}

#[test]
fn it_makes_a_short_game_that_runs_on_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    assert!(new(folder.path(), &["games/star-catcher"]).status.success());
    let game = folder.path().join("games/star-catcher");
    let read = |name: &str| fs::read_to_string(game.join(name)).unwrap();
    let (manifest, checkout) =
        (manifest(&game), Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap());
    assert_eq!(manifest["package"]["name"], "star-catcher");
    assert_eq!(manifest["package"]["metadata"]["truetick"]["title"], "Star Catcher");
    assert_eq!(manifest["dependencies"]["truetick"]["path"], checkout.to_str().unwrap());
    assert!(read("src/main.rs").contains(r#".id("star-catcher")"#));
    assert_eq!(read("clippy.toml"), fs::read_to_string(checkout.join("examples/clippy.toml")).unwrap());
    let lines: usize =
        ["main", "scene", "tests"].map(|name| read(&format!("src/{name}.rs")).lines().count()).iter().sum();
    assert!(lines < 200, "{lines} lines");

    let mut play = Command::new(Path::new(env!("CARGO_BIN_EXE_truetick")).with_file_name("examples/new-game"));
    let played = play.args(["--headless", "--check", "--ticks", "100"]).current_dir(&game).output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
}

#[test]
fn an_address_stays_text_and_an_empty_folder_will_do() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("fox");
    fs::create_dir(&game).unwrap();
    let address = "https://example.org/a\"'\\\n[b]";
    assert!(new(&game, &[".", "--git", address]).status.success());
    let manifest = manifest(&game);
    assert_eq!(
        (&manifest["package"]["name"], &manifest["dependencies"]["truetick"]["git"]),
        (&"fox".into(), &address.into())
    );
}

#[test]
fn what_it_refuses_has_a_reason_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("full")).unwrap();
    fs::write(folder.path().join("full/.notes"), "mine").unwrap();
    for (args, reason) in [
        (&["full"][..], "not an empty folder"),
        (&["full/.notes"], "not an empty folder"),
        (&["my game"], "invalid character"),
        (&["2fox"], "digit"),
        (&["fn"], "keyword"),
        (&["build"], "build"),
        (&["truetick"], "depends on"),
        (&["fox", "--path", "full"], "no Cargo.toml of the package truetick"),
    ] {
        let refusal = new(folder.path(), args);
        let words = String::from_utf8_lossy(&refusal.stderr);
        assert!(refusal.status.code() == Some(2) && words.contains(reason), "{args:?}: {words}");
    }
    assert_eq!([folder.path(), &folder.path().join("full")].map(|place| place.read_dir().unwrap().count()), [1, 1]);
}
