//! The programs that a build needs, and how to get one that is missing.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::failure::Failure;

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn need_target(triple: &str) -> Result<(), Failure> {
    let folder = output(Command::new("rustc").args(["--print", "target-libdir", "--target", triple]))?;
    if Path::new(folder.trim()).is_dir() {
        return Ok(());
    }
    Err(Failure::File(format!("Rust's library for {triple} is missing. Install it:\n    rustup target add {triple}")))
}

/// The triple of this machine.
pub fn host() -> Result<String, Failure> {
    Ok(output(Command::new("rustc").args(["--print", "host-tuple"]))?.trim().to_owned())
}

/// The command must be of the very `version` that the game has locked.
pub fn need_bindgen(version: &str) -> Result<(), Failure> {
    let found = output(Command::new("wasm-bindgen").arg("--version")).ok();
    let problem = match found.as_deref().and_then(|line| line.split_whitespace().nth(1)) {
        Some(found) if found == version => return Ok(()),
        Some(found) => format!("wasm-bindgen is {found}, and the game needs {version}"),
        None => "wasm-bindgen is missing".into(),
    };
    Err(Failure::File(format!("{problem}. Install it:\n    cargo install wasm-bindgen-cli --version {version}")))
}

/// What `command` prints. Its errors go to the terminal.
pub fn output(command: &mut Command) -> Result<String, Failure> {
    let program = command.get_program().display().to_string();
    match command.stderr(Stdio::inherit()).output() {
        Ok(done) if done.status.success() => Ok(String::from_utf8_lossy(&done.stdout).into_owned()),
        Ok(_) => Err(Failure::File(format!("{program} has failed"))),
        Err(cause) => Err(Failure::File(format!("cannot run {program}: {cause}"))),
    }
}
