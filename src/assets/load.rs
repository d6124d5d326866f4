//! A game's own kinds of file.

use std::cell::RefCell;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::decode::Follower;
use super::loader::{Loader, Notes};
use super::{Asset, Decode, Embedded, Reader, text};
use crate::error::{AppResult, Error};
use crate::platform::lock;

/// A kind of file of the game's own. It is found, cached, embedded, reloaded and checked in replays as the built-in
/// kinds are. For JSON, TOML or RON, [`Data`](crate::Data) needs no code.
///
/// ```
/// use std::sync::Arc;
/// use truetick::prelude::*;
///
/// /// A picture's name, and then rows of tiles.
/// #[derive(Clone)]
/// struct Level {
///     backdrop: Image,
///     rows: Arc<[String]>,
/// }
///
/// impl Load for Level {
///     fn load(file: &AssetFile) -> AppResult<Self> {
///         let mut lines = file.text()?.lines();
///         let backdrop = lines.next().ok_or_else(|| file.error_at_line(1, "it names no backdrop"))?;
///         Ok(Self { backdrop: file.load(backdrop)?, rows: lines.map(String::from).collect() })
///     }
/// }
/// ```
pub trait Load: Clone + Send + Sync + 'static {
    /// It may run on another thread, and again after the cache has let go of the result, so it must depend on nothing
    /// but `file`. Each `Context::load` clones the result: keep large parts in an `Arc`.
    fn load(file: &AssetFile) -> AppResult<Self>;
}

/// The file that a [`Load`] reads.
pub struct AssetFile {
    path: PathBuf,
    bytes: Vec<u8>,
    text: OnceLock<String>,
    loader: Arc<Loader>,
    notes: Mutex<Notes>,
}

impl AssetFile {
    /// Where it was found. That differs from machine to machine, so logic should use no more than its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All of it, as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its text, with `\n` for every line ending. The file must be UTF-8, or have a byte-order mark.
    pub fn text(&self) -> Result<&str, Error> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let text = text::decode_lines(&self.path, &self.bytes)?;
        Ok(self.text.get_or_init(|| text))
    }

    /// Another asset, by its path from this file's folder. When that one is saved, this one is reloaded too.
    pub fn load<T: Asset>(&self, relative: impl AsRef<Path>) -> Result<T, Error> {
        let relative = relative.as_ref();
        let (path, notes) = (beside(&self.path, relative), &mut *lock(&self.notes));
        self.loader.watch(notes, &path, false);
        if !self.loader.search.exists(&path) {
            return Err(self.loader.search.not_found(relative, vec![path]));
        }
        self.loader.load(&path, notes)
    }

    /// Whether there is a file at that path from this file's folder. When one comes or goes, this one is reloaded.
    pub fn has_file(&self, relative: impl AsRef<Path>) -> bool {
        self.with_reader(|reader| reader.is_file(&beside(&self.path, relative.as_ref())))
    }

    /// The names of all that a folder holds, in order. The path starts at this file's folder. When the folder changes,
    /// this file is reloaded.
    pub fn list(&self, relative: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let paths = self.with_reader(|reader| reader.list(&beside(&self.path, relative.as_ref())))?;
        let names = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        // The list must be the same whether or not the folder is embedded.
        Ok(names.filter(|name| !Embedded::leaves_out(name)).collect())
    }

    fn with_reader<T>(&self, read: impl FnOnce(&Reader<'_>) -> T) -> T {
        let notes = &mut *lock(&self.notes);
        let reader = Reader { loader: &self.loader, notes: std::mem::take(notes).into() };
        let found = read(&reader);
        *notes = reader.notes.into_inner();
        found
    }

    /// An error that names this file, a line and a column of it (both from 1) and the cause.
    pub fn error_at(&self, line: usize, column: usize, cause: impl fmt::Display) -> Error {
        text::error_at(&self.path, line, column, cause)
    }

    /// An error that names this file, a line of it (from 1) and the cause.
    pub fn error_at_line(&self, line: usize, cause: impl fmt::Display) -> Error {
        Error::bad_file(&self.path, format_args!("line {line}"), cause)
    }
}

impl fmt::Debug for AssetFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AssetFile({}, {} bytes)", self.path.display(), self.bytes.len())
    }
}

impl<T: Load> Decode for T {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let bytes = reader.read(path)?;
        let (loader, notes) = (Arc::clone(reader.loader), Mutex::new(reader.notes.take()));
        let file = AssetFile { path: path.to_owned(), bytes, text: OnceLock::new(), loader, notes };
        let loaded = T::load(&file);
        reader.notes = RefCell::new(std::mem::take(&mut lock(&file.notes)));
        loaded.map_err(|cause| blame(path, Error::from_app(cause)))
    }

    /// Nothing follows a reload by itself: the game asks `Context::reloaded`, or holds a `Handle`.
    fn reload_follower(&self) -> Option<Box<dyn Follower<Self>>> {
        None
    }
}

/// `error`, so that it names the file at `path`.
fn blame(path: &Path, error: Error) -> Error {
    match &error {
        Error::BadFile { path: named, .. } if named == path => error,
        Error::BadFile { .. } | Error::NotFound { .. } | Error::Io { .. } => {
            Error::bad_file(path, "a file that it uses", error)
        }
        _ => Error::bad_file(path, "its content", error),
    }
}

/// What the file at `path` means by `relative`. It may have been written on Windows, and a `..` in it means the same
/// whether or not the files are embedded.
fn beside(path: &Path, relative: &Path) -> PathBuf {
    let relative = relative.to_str().map_or_else(|| relative.to_owned(), |text| text.replace('\\', "/").into());
    let mut found = path.with_file_name("");
    for part in relative.components() {
        match (part, found.components().next_back()) {
            (Component::ParentDir, Some(Component::Normal(_))) => _ = found.pop(),
            (Component::CurDir, _) => {}
            _ => found.push(part),
        }
    }
    found
}
