//! The sources, against the table in docs/architecture.md.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::sources::{CORE, CRATES, Source, sources};

/// From top to bottom.
fn table() -> Vec<&'static str> {
    let page = include_str!("../../docs/architecture.md");
    let rows = page.lines().skip_while(|line| !line.starts_with("| module")).take_while(|line| line.starts_with('|'));
    rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect()
}

/// A line of the library that is not a comment.
struct Line {
    /// From `src`, without `.rs`.
    file: PathBuf,
    module: String,
    code: String,
}

fn lines(folder: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for Source { path, module, text } in sources(folder) {
        let file = path.with_extension("");
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.extend(code.map(|code| Line { file: file.clone(), module: module.clone(), code: code.into() }));
    }
    lines
}

#[test]
fn the_table_lists_every_module_of_the_core() {
    let lines = lines(CORE);
    assert_eq!(BTreeSet::from_iter(lines.iter().map(|line| &*line.module)), BTreeSet::from_iter(table()));
}

#[test]
fn a_module_uses_only_those_above_it() {
    let table = table();
    for Line { file, module, code } in lines(CORE) {
        let allowed = &table[..=table.iter().position(|name| *name == module).unwrap()];
        // `$crate` is a game's way in, and `super` from the top of a module would be a way round.
        for rest in code.replace("$crate", "").split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
            assert!(allowed.contains(&used), "{}: {code}", file.display());
        }
        assert!(!code.starts_with(&format!("use {}", "super::".repeat(file.iter().count()))), "{}", file.display());
    }
}

#[test]
fn only_gpu_names_wgpu_and_only_the_window_names_winit() {
    let lines = lines(".");
    for (name, home) in [("wgpu::", "gpu"), ("winit::", "window")] {
        let (inside, outside): (Vec<_>, Vec<_>) =
            lines.iter().filter(|line| line.code.contains(name)).partition(|line| line.file.starts_with(home));
        assert!(!inside.is_empty());
        assert_eq!(outside.first().map(|line| &line.file), None, "{name}");
    }
}

#[test]
fn only_the_platform_and_the_process_start_threads_and_handle_signals() {
    let names = ["thread::spawn", "thread::Builder", "thread::{Builder", "thread::sleep", "signal_hook"];
    for line in CRATES.into_iter().flat_map(lines).filter(|line| !["platform", "process"].contains(&&*line.module)) {
        assert!(!names.iter().any(|name| line.code.contains(name)), "{}: {}", line.file.display(), line.code);
    }
}

#[test]
fn the_pure_modules_have_no_files_clock_threads_or_global_state() {
    for line in lines(CORE).iter().filter(|line| ["time", "anim", "input"].contains(&&*line.module)) {
        let impure = ["std::fs", "crate::file", "crate::platform", "Instant", "SystemTime", "std::thread", "std::env"];
        // These two read the count of reloads, which the whole process shares.
        let global = ["reload_count()", ".newest()"];
        assert!(
            !impure.iter().chain(&global).any(|name| line.code.contains(name)),
            "{}: {}",
            line.file.display(),
            line.code
        );
    }
}

#[test]
fn no_crate_has_a_hidden_item() {
    for folder in CRATES {
        let root = std::fs::read_to_string(format!("{}/{folder}/src/lib.rs", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut texts = sources(folder).into_iter().map(|source| source.text).chain([root]);
        assert!(texts.all(|text| !text.contains("doc(hidden)")), "{folder}");
    }
}
