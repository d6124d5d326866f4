//! The paths that artists' tools write into their files.

use std::path::{Component, Path, PathBuf};

/// The file that `path` means by `name`, with `.` and `..` worked out. An absolute name is from another machine, so
/// only its last part counts.
pub fn beside(path: &Path, name: &str) -> PathBuf {
    let name = name.trim().replace('\\', "/");
    let is_absolute = name.starts_with('/') || name.contains(':');
    let name = if is_absolute { last_part(&name) } else { &name };
    let mut found = PathBuf::new();
    for part in path.with_file_name(name).components() {
        match (part, found.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => _ = found.pop(),
            _ => found.push(part),
        }
    }
    found
}

pub(crate) fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\', ':']).next().unwrap_or(name)
}
