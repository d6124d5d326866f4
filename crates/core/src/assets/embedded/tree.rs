//! What the macro `include_dir!` expands to, in place of its own crate's types. These drop the files that are not to be
//! shipped while the compiler evaluates them, so that neither their names nor their bytes reach the executable.

use std::ffi::OsStr;
use std::path::Path;

pub use include_dir_macros::include_dir;

const LEFT_OUT_STARTS: [&str; 2] = [".", "~$"];
const LEFT_OUT_ENDINGS: [&str; 10] =
    ["~", ".bak", ".orig", ".swp", ".tmp", ".autosave", "-autosave.kra", ".blend1", "thumbs.db", "desktop.ini"];

/// A folder. One that is left out has no path.
pub struct Dir<'a> {
    path: &'a str,
    pub(super) entries: &'a [DirEntry<'a>],
}

/// A file. One that is left out has no path.
pub struct File<'a> {
    path: &'a str,
    pub(super) contents: &'a [u8],
}

/// What a folder holds.
pub enum DirEntry<'a> {
    /// A folder.
    Dir(Dir<'a>),
    /// A file.
    File(File<'a>),
}

/// The macro adds it if another crate of the build has turned that on.
pub struct Metadata;

impl<'a> Dir<'a> {
    /// `path` starts at the embedded folder.
    pub const fn new(path: &'a str, entries: &'a [DirEntry<'a>]) -> Self {
        if is_left_out(path) { Self { path: "", entries: &[] } } else { Self { path, entries } }
    }
}

impl<'a> File<'a> {
    /// `path` starts at the embedded folder.
    pub const fn new(path: &'a str, contents: &'a [u8]) -> Self {
        if is_left_out(path) { Self { path: "", contents: &[] } } else { Self { path, contents } }
    }

    /// It is not kept.
    pub const fn with_metadata(self, _: Metadata) -> Self {
        self
    }
}

impl Metadata {
    /// When a file was read, made and changed.
    pub const fn new(_: std::time::Duration, _: std::time::Duration, _: std::time::Duration) -> Self {
        Self
    }
}

impl DirEntry<'_> {
    pub(super) fn name(&self) -> Option<&OsStr> {
        let (Self::Dir(Dir { path, .. }) | Self::File(File { path, .. })) = self;
        Path::new(path).file_name()
    }
}

/// It goes by the last name in `path`.
pub(super) const fn is_left_out(path: &str) -> bool {
    let mut start = path.len();
    while start > 0 && path.as_bytes()[start - 1] != b'/' {
        start -= 1;
    }
    let name = path.as_bytes().split_at(start).1;
    matches!(name, [b'#', .., b'#']) || has_any(name, &LEFT_OUT_STARTS, false) || has_any(name, &LEFT_OUT_ENDINGS, true)
}

/// Whether `name` starts with one of `parts`, or has one `at_end`, in any case.
const fn has_any(name: &[u8], mut parts: &[&str], at_end: bool) -> bool {
    while let [part, others @ ..] = parts {
        if let Some(rest) = name.len().checked_sub(part.len()) {
            let found = if at_end { name.split_at(rest).1 } else { name.split_at(part.len()).0 };
            if found.eq_ignore_ascii_case(part.as_bytes()) {
                return true;
            }
        }
        parts = others;
    }
    false
}
