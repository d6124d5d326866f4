//! An asset folder that is a part of the executable.
//!
//! It stands at a path that no disk has, so the decoders treat it as they do any folder.

use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

use include_dir::{Dir, DirEntry};

use super::source::{self, Kind, Source};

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

enum Entry {
    File(&'static [u8]),
    Folder(&'static [DirEntry<'static>]),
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

    fn entry(&self, path: &Path) -> Option<Entry> {
        let path = self.canonical(path);
        let mut names = path.strip_prefix(self.root()).ok()?.iter();
        names.try_fold(Entry::Folder(self.folder.entries()), |entry, name| {
            let Entry::Folder(entries) = entry else { return None };
            Some(match entries.iter().find(|entry| entry.path().file_name() == Some(name))? {
                DirEntry::File(file) => Entry::File(file.contents()),
                DirEntry::Dir(folder) => Entry::Folder(folder.entries()),
            })
        })
    }
}

/// Whether `path` lies in the executable.
pub(super) fn holds(path: &Path) -> bool {
    path.starts_with(MOUNT)
}

impl Source for Embedded {
    fn kind(&self, path: &Path) -> Option<Kind> {
        self.entry(path).map(|entry| if matches!(entry, Entry::File(_)) { Kind::File } else { Kind::Folder })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.entry(path) {
            Some(Entry::File(bytes)) => Ok(bytes.to_vec()),
            Some(Entry::Folder(_)) => Err(source::not_a_file()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let Some(Entry::Folder(entries)) = self.entry(folder) else { return Err(io::ErrorKind::NotADirectory.into()) };
        Ok(entries.iter().filter_map(|entry| Some(folder.join(entry.path().file_name()?))).collect())
    }

    /// A `..` leads no higher than the mount.
    fn canonical(&self, path: &Path) -> PathBuf {
        let mut canonical = PathBuf::from(MOUNT);
        for part in path.strip_prefix(MOUNT).unwrap_or(path).components() {
            if part == Component::ParentDir && canonical != Path::new(MOUNT) && !canonical.ends_with("..") {
                canonical.pop();
            } else {
                canonical.push(part);
            }
        }
        canonical
    }

    fn can_change(&self) -> bool {
        false
    }
}

impl fmt::Debug for Embedded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Embedded({})", self.source)
    }
}
