//! `truetick web` on a machine that lacks its tools. `tests/browser` has what it builds.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

/// What it says where each of `tools` is a script that runs the given line, and there is no other program.
fn refusal(tools: &[(&str, &str)]) -> String {
    let output = web(tools, Path::new("/"), &[]);
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn web(tools: &[(&str, &str)], package: &Path, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, line) in tools {
        let path = folder.path().join(name);
        // Written by another process: a file that this one had open for writing could be busy when it is run.
        let write = format!("printf '#!/bin/sh\\n%s\\n' \"$0\" >{}", path.display());
        assert!(Command::new("sh").args(["-c", &write, line]).status().unwrap().success());
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_truetick"));
    command.arg("web").args(flags).current_dir(package).env("PATH", folder.path()).output().unwrap()
}

const HAS_TARGET: (&str, &str) = ("rustc", "echo /");
const CARGO: (&str, &str) = (
    "cargo",
    r#"[ $1 = metadata ] || { echo /game/Cargo.toml; exit; }
    echo '{"target_directory": "/game/target", "workspace_root": "/game", "packages": [
        {"name": "game", "version": "1", "manifest_path": "/game/Cargo.toml", "targets": [{"name": "game", "kind": ["bin"]}]},
        {"name": "wasm-bindgen", "version": "0.2.99", "manifest_path": "/other/Cargo.toml", "targets": []}]}'"#,
);

#[test]
fn a_missing_tool_is_named_with_the_command_that_installs_it() {
    assert!(refusal(&[("rustc", "echo /no/such/folder")]).contains("rustup target add wasm32-unknown-unknown"));

    let install = "cargo install wasm-bindgen-cli --version 0.2.99";
    let missing = refusal(&[HAS_TARGET, CARGO]);
    assert!(missing.contains("wasm-bindgen is missing") && missing.contains(install), "{missing}");
    let outdated = refusal(&[HAS_TARGET, CARGO, ("wasm-bindgen", "echo wasm-bindgen 0.2.98")]);
    assert!(outdated.contains("is 0.2.98, and the game needs 0.2.99") && outdated.contains(install), "{outdated}");
}

#[test]
fn a_site_escapes_its_name_ships_no_backups_and_replaces_nothing_of_anothers() {
    let package = tempfile::tempdir().unwrap();
    let root = package.path();
    fs::create_dir(root.join("assets")).unwrap();
    for name in ["assets/hero.png", "assets/.env", "assets/hero.png~", "assets/#notes#", "k.zip"] {
        fs::write(root.join(name), name).unwrap();
    }
    let cargo = CARGO.1.replace("/game", &root.display().to_string());
    let cargo = format!(r#"[ $1 != build ] || {{ echo '{{"executable": "game.wasm"}}'; exit; }}; {cargo}"#);
    let bindgen = "echo wasm-bindgen 0.2.99; /bin/mkdir -p game.bound";
    let tools = [HAS_TARGET, ("cargo", &cargo), ("wasm-bindgen", bindgen)];
    let build = |out| String::from_utf8(web(&tools, root, &["--bin", "<b>&", "--out", out]).stderr).unwrap();

    assert!(build("k").contains("k.zip was not made by this command"));
    assert!(build("other/../assets/site").contains("lies among the assets"));
    assert_eq!([build("site"), build("site/")], ["", ""]);
    let read = |name| fs::read_to_string(root.join(name)).unwrap();
    assert_eq!([read("k.zip"), read("site/assets.bin")], ["k.zip", "assets/hero.png"]);
    assert!(read("site/index.html").contains("&#60;b&#62;&#38;") && !read("site/index.html").contains("<b>&"));
}
