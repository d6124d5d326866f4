//! The one way in which a file becomes an asset.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Asset, AssetReader, Embedded, Handle, WeakAsset};
use crate::error::{AppResult, Error};
use crate::formats::text;
use crate::saved::{AssetPath, ELSEWHERE};

/// A kind of file that can be loaded. The built-in kinds implement it, and so can a game's own: it is then found, cached,
/// embedded, reloaded and checked in replays as they are. For JSON, TOML or RON, [`Data`](crate::Data) needs no code.
///
/// ```
/// # use truetick_core as truetick;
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
    /// Set it to read the file through [`AssetFile::reader`]: to own its bytes, or since it is a folder.
    /// [`AssetFile::bytes`] is then empty.
    const READS_ITSELF: bool = false;

    /// It may run on another thread, and again after the cache has let go of the result, so it must depend on nothing
    /// but `file`. Each `Context::load` clones the result: keep large parts in an `Arc`.
    fn load(file: &AssetFile) -> AppResult<Self>;

    /// About how many bytes it keeps alive, for the cache's budget. `sources` is the size of the files that it read, and
    /// the weight of the assets that it loaded.
    fn weight(&self, sources: u64) -> u64 {
        sources
    }

    /// With one, the cache finds the asset for as long as the game holds it, however heavy it is. [`Handle`](crate::Handle)
    /// has one.
    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        None
    }
}

/// The file that a [`Load`] reads.
///
/// [`Load`] has an example.
pub struct AssetFile {
    path: PathBuf,
    bytes: Vec<u8>,
    text: OnceLock<String>,
    pub(super) reader: AssetReader,
    /// A file that it asked for by a relative path has failed.
    has_failed_part: AtomicBool,
}

impl AssetFile {
    pub(super) fn new(path: &Path, reader: AssetReader) -> Self {
        let (bytes, text, has_failed_part) = Default::default();
        Self { path: path.to_owned(), bytes, text, reader, has_failed_part }
    }

    /// Makes a `T` of it, or an error that names a file.
    pub(super) fn decode<T: Load>(&mut self) -> Result<T, Error> {
        if !T::READS_ITSELF {
            self.bytes = self.reader.read(&self.path)?;
        }
        T::load(self).map_err(|cause| match Error::from_app(cause) {
            error if matches!(&error, Error::BadFile { path, .. } if *path == self.path) => error,
            error @ (Error::BadFile { .. } | Error::NotFound { .. } | Error::Io { .. }) => {
                let is_of_part = self.has_failed_part.load(Ordering::Relaxed);
                if is_of_part { Error::bad_file(&self.path, "a file that it uses", error) } else { error }
            }
            error => Error::bad_file(&self.path, "its content", error),
        })
    }

    /// Where it was found. That differs from machine to machine, so logic should use no more than its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path from the asset folder, which is the same on every machine.
    pub fn asset_path(&self) -> AssetPath {
        let loader = &self.reader.loader;
        let real = loader.search.portable_name(&loader.canonical(&self.path));
        // A link in the asset folder may lead out of it.
        let is_outside = real.starts_with("../") || real.starts_with(ELSEWHERE);
        AssetPath::new(&if is_outside { loader.search.portable_name(&self.path) } else { real })
    }

    /// All of it, as it is stored.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its text, with `\n` for every line ending. It fails unless the file is UTF-8 or has a byte-order mark.
    pub fn text(&self) -> Result<&str, Error> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let text = text::decode_lines(&self.path, &self.bytes)?;
        Ok(self.text.get_or_init(|| text))
    }

    /// Another asset, by its path from this file's folder. When that one is saved, this one is reloaded too. It fails as
    /// [`Assets::load`](crate::Assets::load) does.
    pub fn load<T: Asset>(&self, relative: impl AsRef<Path>) -> Result<T, Error> {
        let relative = relative.as_ref();
        let path = beside(&self.path, relative);
        self.reader.require(relative, &path).and_then(|()| self.reader.load(&path)).inspect_err(|_| self.fail_part())
    }

    /// Whether there is a file at that path from this file's folder. When one comes or goes, this one is reloaded.
    pub fn has_file(&self, relative: impl AsRef<Path>) -> bool {
        self.reader.is_file(&beside(&self.path, relative.as_ref()))
    }

    /// The names of all that a folder holds, in order. The path starts at this file's folder. When the folder changes, this
    /// file is reloaded. It fails if the folder cannot be read.
    pub fn list(&self, relative: impl AsRef<Path>) -> Result<Vec<String>, Error> {
        let paths = self.reader.list(&beside(&self.path, relative.as_ref())).inspect_err(|_| self.fail_part())?;
        let names = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        // The list must be the same whether or not the folder is embedded.
        Ok(names.filter(|name| !Embedded::leaves_out(name)).collect())
    }

    /// The way to files by their whole paths, for a format that has rules of its own about where those lie.
    pub fn reader(&self) -> &AssetReader {
        &self.reader
    }

    fn fail_part(&self) {
        self.has_failed_part.store(true, Ordering::Relaxed);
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

impl<T: Load> Load for Handle<T> {
    const READS_ITSELF: bool = T::READS_ITSELF;

    fn load(file: &AssetFile) -> AppResult<Self> {
        T::load(file).map(|value| Self::loaded(value, file.asset_path()))
    }

    fn weight(&self, sources: u64) -> u64 {
        T::weight(self, sources)
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |handle| handle, |handle| handle))
    }
}
