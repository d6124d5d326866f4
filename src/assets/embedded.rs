//! An asset folder that is a part of the executable.
//!
//! It stands at a path that no disk has, so the decoders treat it as they do any folder.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, DirEntry};

const MOUNT: &str = "/<embedded>";

/// Puts an asset folder into the executable, for [`Config::embed`](crate::Config::embed).
///
/// With no argument it is `assets`, beside the game's `Cargo.toml`. Write another as
/// `embed_assets!("$CARGO_MANIFEST_DIR/art")`.
///
/// ```
/// use truetick::prelude::*;
///
/// let config = Config::new("Runner").embed(embed_assets!());
/// ```
#[macro_export]
macro_rules! embed_assets {
    () => {
        $crate::embed_assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        use $crate::__include_dir as include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::Embedded::__new($folder, &FOLDER)
    }};
}

/// An asset folder inside the executable. [`embed_assets!`](crate::embed_assets) makes one.
#[derive(Clone, Copy)]
pub struct Embedded {
    source: &'static str,
    folder: &'static Dir<'static>,
}

pub(super) enum Entry {
    File(&'static [u8]),
    Folder(&'static [DirEntry<'static>]),
    Missing,
}

impl Embedded {
    #[doc(hidden)]
    pub const fn __new(source: &'static str, folder: &'static Dir<'static>) -> Self {
        Self { source, folder }
    }

    /// It keeps its name, so that a path can leave it by `..` and come back.
    pub(super) fn root(&self) -> PathBuf {
        Path::new(MOUNT).join(Path::new(self.source).file_name().unwrap_or("assets".as_ref()))
    }

    /// `None` for a path on the disk.
    pub(super) fn entry(&self, path: &Path) -> Option<Entry> {
        let path = plain(path)?;
        let Ok(inner) = path.strip_prefix(self.root()) else { return Some(Entry::Missing) };
        Some(inner.iter().fold(Entry::Folder(self.folder.entries()), |entry, name| {
            let Entry::Folder(entries) = entry else { return Entry::Missing };
            match entries.iter().find(|entry| entry.path().file_name() == Some(name)) {
                Some(DirEntry::File(file)) => Entry::File(file.contents()),
                Some(DirEntry::Dir(folder)) => Entry::Folder(folder.entries()),
                None => Entry::Missing,
            }
        }))
    }
}

/// An embedded path without its `..`s, which lead no higher than the mount. `None` for a path on the disk.
pub(super) fn plain(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::from(MOUNT);
    for part in path.strip_prefix(MOUNT).ok()?.components() {
        if part == Component::ParentDir && plain != Path::new(MOUNT) && !plain.ends_with("..") {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Some(plain)
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Embedded({})", self.source)
    }
}
