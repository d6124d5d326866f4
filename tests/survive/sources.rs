use std::fs;
use std::path::{Path, PathBuf};

/// A file of one of the library's modules.
pub struct Source {
    /// From `src`.
    pub path: PathBuf,
    pub module: String,
    pub text: String,
}

pub fn sources() -> Vec<Source> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut waiting, mut sources) = (vec![src.clone()], Vec::new());
    while let Some(entry) = waiting.pop() {
        let path = entry.strip_prefix(&src).unwrap().to_owned();
        let module = path.with_extension("").iter().next().unwrap_or_default().to_str().unwrap().to_owned();
        if entry.is_dir() {
            waiting.extend(fs::read_dir(entry).unwrap().map(|inner| inner.unwrap().path()));
        } else if module != "bin" && module != "lib" {
            sources.push(Source { path, module, text: fs::read_to_string(entry).unwrap() });
        }
    }
    sources
}
