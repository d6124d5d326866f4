//! Tests over files that are not part of the project. Run them with
//! `cargo test --test shared -- --ignored --nocapture`.

mod maps;
mod samples;
mod sheets;
mod skeletons;
mod sound;
mod text;

use std::path::{Path, PathBuf};

/// The folder that `TRUETICK_SHARED` names, or else `../shared`.
fn shared() -> PathBuf {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.join(std::env::var_os("TRUETICK_SHARED").unwrap_or_else(|| "../shared".into()))
}
