//! An asset folder that is a part of the executable.
//!
//! It stands at a path that no disk has, so the decoders treat it as they do any folder.

pub(crate) mod tree;

use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

use self::tree::{Dir, DirEntry};
use super::source::{self, Disk, Kind, Source};
use crate::error::Error;
use crate::limits::Limit;

const MOUNT: &str = "/<embedded>";

/// Puts an asset folder into the executable, for [`Config::embed`](crate::Config::embed).
///
/// With no argument it is `assets`, beside the game's `Cargo.toml`. Write another as
/// `embed_assets!("$CARGO_MANIFEST_DIR/art")`. Hidden files and editors' backups are [left out](Embedded::leaves_out).
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// # macro_rules! embed_assets { () => { truetick::embed_assets!("$CARGO_MANIFEST_DIR/shaders") } }
/// let config = Config::new("Runner").embed(embed_assets!());
/// ```
#[macro_export]
macro_rules! embed_assets {
    () => {
        $crate::embed_assets!("$CARGO_MANIFEST_DIR/assets")
    };
    ($folder:tt) => {{
        use $crate::host::embedding as include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::Embedded::from_tree($folder, option_env!("CARGO_MANIFEST_DIR"), &FOLDER)
    }};
}

/// An asset folder inside the executable. [`embed_assets!`](crate::embed_assets) makes one.
///
/// ```
/// # use truetick_core::*;
/// fn config(files: Embedded) -> Config {
///     // A game gives `embed_assets!()` as `files`.
///     Config::new("Fox").embed(files)
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Embedded {
    source: &'static str,
    /// The package's folder, on the machine that built it.
    package: Option<&'static str>,
    folder: &'static Dir<'static>,
}

enum Entry {
    File(&'static [u8]),
    Folder(&'static [DirEntry<'static>]),
}

impl Embedded {
    /// What [`embed_assets!`](crate::embed_assets) calls: `folder` is the tree that it has made of the path `source`, in
    /// the crate at `package`.
    pub const fn from_tree(source: &'static str, package: Option<&'static str>, folder: &'static Dir<'static>) -> Self {
        Self { source, package, folder }
    }

    /// Whether a file or a folder of that name is not shipped: one that is hidden, such as `.env` or `.git`, or that an
    /// editor or a file manager has left, such as `hero.png~`, `#notes#`, `map.tmx.bak` or `Thumbs.db`.
    pub const fn leaves_out(name: &str) -> bool {
        tree::is_left_out(name)
    }

    /// Fails on the developer's machine if a file has been added since the build, which cargo does not notice.
    pub(crate) fn check_is_current(&self) -> Result<(), Error> {
        let source = self.source.replace("$CARGO_MANIFEST_DIR", self.package.unwrap_or("."));
        let source = Some(Path::new(&source)).filter(|source| source.is_absolute());
        let Some(added) = source.and_then(|source| self.first_added(source, &self.root())) else { return Ok(()) };
        Err(Error::invalid(format!(
            "{} is not embedded, since it is newer than the build, and players would lack it; \
             save the source file that has `embed_assets!`, and build again",
            added.display()
        )))
    }

    /// A file under `folder` on the disk that is not under `place` here.
    fn first_added(&self, folder: &Path, place: &Path) -> Option<PathBuf> {
        Disk.list(folder).ok()?.into_iter().find_map(|path| {
            let name = path.file_name().filter(|name| !Self::leaves_out(&name.to_string_lossy()))?;
            let place = place.join(&*name.to_string_lossy());
            match Disk.kind(&path)? {
                Kind::Folder => self.first_added(&path, &place),
                Kind::File => self.entry(&place).is_none().then_some(path),
                Kind::Other => None,
            }
        })
    }

    /// It keeps its name, so that a path can leave it by `..` and come back.
    pub(super) fn root(&self) -> PathBuf {
        Path::new(MOUNT).join(Path::new(self.source).file_name().unwrap_or("assets".as_ref()))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let path = self.canonical(path);
        let mut names = path.strip_prefix(self.root()).ok()?.iter();
        names.try_fold(Entry::Folder(self.folder.entries), |entry, name| {
            let Entry::Folder(entries) = entry else { return None };
            Some(match entries.iter().find(|entry| entry.name() == Some(name))? {
                DirEntry::File(file) => Entry::File(file.contents),
                DirEntry::Dir(folder) => Entry::Folder(folder.entries),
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

    fn read(&self, path: &Path, limit: &Limit) -> Result<Vec<u8>, Error> {
        let bytes = match self.entry(path) {
            Some(Entry::File(bytes)) => bytes,
            Some(Entry::Folder(_)) => return Err(Error::io(path, source::not_a_file())),
            None => return Err(Error::io(path, io::ErrorKind::NotFound.into())),
        };
        limit.check(bytes.len() as u64).map_err(|cause| Error::bad_file(path, "the whole file", cause))?;
        Ok(bytes.to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let Some(Entry::Folder(entries)) = self.entry(folder) else { return Err(io::ErrorKind::NotADirectory.into()) };
        Ok(entries.iter().filter_map(|entry| Some(folder.join(entry.name()?))).collect())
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
