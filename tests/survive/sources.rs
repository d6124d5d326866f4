use std::fs;
use std::path::{Path, PathBuf};

/// The folders of the libraries.
pub const CRATES: [&str; 13] = [
    ".",
    "crates/core",
    "crates/collision",
    "crates/explore",
    "crates/light",
    "crates/map",
    "crates/net",
    "crates/particles",
    "crates/physics",
    "crates/script",
    "crates/text",
    "crates/timeline",
    "crates/ui",
];
pub const CORE: &str = CRATES[1];

/// A file of one of a library's modules.
pub struct Source {
    /// From `src`.
    pub path: PathBuf,
    pub module: String,
    pub text: String,
}

pub fn sources(folder: &str) -> Vec<Source> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src");
    let (mut waiting, mut sources) = (vec![src.clone()], Vec::new());
    while let Some(entry) = waiting.pop() {
        let path = entry.strip_prefix(&src).unwrap().to_owned();
        let module = path.with_extension("").iter().next().unwrap_or_default().to_str().unwrap().to_owned();
        if entry.is_dir() {
            waiting.extend(fs::read_dir(entry).unwrap().map(|inner| inner.unwrap().path()));
        } else if module != "lib" {
            sources.push(Source { path, module, text: fs::read_to_string(entry).unwrap() });
        }
    }
    sources
}
