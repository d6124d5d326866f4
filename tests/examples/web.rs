//! `truetick web` on a machine that lacks its tools. `tests/browser` has what it builds.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// What it says where each of `tools` is a script that runs the given line, and there is no other program.
fn refusal(tools: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, line) in tools {
        let path = folder.path().join(name);
        // Written by another process: a file that this one had open for writing could be busy when it is run.
        let write = format!("printf '#!/bin/sh\\n%s\\n' \"$0\" >{}", path.display());
        assert!(Command::new("sh").args(["-c", &write, line]).status().unwrap().success());
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_truetick")).arg("web").env("PATH", folder.path()).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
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
