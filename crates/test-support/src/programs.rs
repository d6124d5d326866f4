//! The programs that `cargo test` builds beside the tests, unless it is told to run one test binary only.

use std::env;
use std::path::PathBuf;

/// An example's executable.
pub fn example(name: &str) -> PathBuf {
    built(&format!("examples/{name}"))
}

/// The `truetick` command.
pub fn command() -> PathBuf {
    built("truetick")
}

fn built(name: &str) -> PathBuf {
    let tests = env::current_exe().unwrap();
    let path = tests.ancestors().nth(2).unwrap().join(name).with_extension(env::consts::EXE_EXTENSION);
    assert!(path.is_file(), "run `cargo build --bins --examples` first: {} is missing", path.display());
    path
}
