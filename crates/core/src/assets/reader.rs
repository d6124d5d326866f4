//! A loading asset's way to files.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Load;
use super::loader::{LoadRecord, Loader};
use super::source::Kind;
use crate::error::Error;
use crate::limits::{self, Limit};
use crate::platform::lock;

/// Reads files for an asset that is loading, wherever they lie: on the disk, in the executable or in a page.
///
/// It notes what the asset is made from, for recordings, reloading and the cache. Its paths are whole ones, made from
/// [`AssetFile::path`](super::AssetFile::path) or given by [`find`](Self::find).
pub struct AssetReader {
    pub(super) loader: Arc<Loader>,
    pub(super) record: Mutex<LoadRecord>,
}

impl AssetReader {
    /// The bytes of a file. It fails if the file cannot be read, or is past its limit.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_within(path, &limits::FILE_BYTES)
    }

    /// The bytes of a file that can only be text, whose limit is lower. It fails if the file cannot be read, or is past its
    /// limit.
    pub fn read_text(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_within(path, &limits::TEXT_BYTES)
    }

    /// Another asset that this one is made from, through the cache. When that is saved, this one is reloaded too. It fails
    /// as [`Assets::load`](crate::Assets::load) does.
    pub fn load<T: Load>(&self, path: &Path) -> Result<T, Error> {
        self.loader.load(path, &mut lock(&self.record))
    }

    /// As [`load`](Self::load), for a part that the asset can do without. It fails if the part cannot be loaded, and the
    /// asset may then go on without it. If the part breaks later, the reload fails, since the old version is better than one
    /// with a gap.
    pub fn load_optional<T: Load>(&self, path: &Path) -> Result<T, Error> {
        let part = self.load(path)?;
        let check = |loader: &Arc<Loader>, path: &Path| loader.load::<T>(path, &mut LoadRecord::default()).map(drop);
        lock(&self.record).optional_parts.insert(self.loader.canonical(path), check);
        Ok(part)
    }

    /// As [`load`](Self::load), for an index of many files that this asset only looks something up in. When one of those is
    /// saved, this asset is reloaded only if the index then has another hash. It fails as
    /// [`Assets::load`](crate::Assets::load) does.
    pub fn consult<T: Load + Hash>(&self, path: &Path) -> Result<T, Error> {
        self.loader.consult(path, &mut lock(&self.record))
    }

    /// Whether there is a file at `path`. When one comes or goes, the asset is reloaded.
    pub fn is_file(&self, path: &Path) -> bool {
        self.watch(path, false);
        self.loader.search.source(path).kind(path) == Some(Kind::File)
    }

    /// Whether there is a folder at `path`.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.loader.search.source(path).kind(path) == Some(Kind::Folder)
    }

    /// What a folder holds, in order of name. When that changes, the asset is reloaded. It fails if the folder cannot be
    /// read.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        self.watch(folder, true);
        let mut paths = self.loader.search.source(folder).list(folder).map_err(|source| Error::io(folder, source))?;
        paths.sort();
        Ok(paths)
    }

    /// The whole path of a file or a folder that is given from the asset folder. It fails if there is none.
    pub fn find(&self, path: &Path) -> Result<PathBuf, Error> {
        self.loader.search.find(path)
    }

    /// The places where the asset folder may be, in the order in which they are tried.
    pub fn roots(&self) -> &[PathBuf] {
        self.loader.search.roots()
    }

    /// The one path of a file or folder that may have several: absolute, with no link and no `..`.
    pub fn canonical(&self, path: &Path) -> PathBuf {
        self.loader.canonical(path)
    }

    /// What to add to the message for a missing file, if one differs from it only in case. Otherwise it is empty.
    pub fn hint(&self, missing: &Path) -> String {
        let ask = |found: PathBuf| format!("; did you mean {}? Case matters", found.display());
        self.loader.search.near_miss(missing).map(ask).unwrap_or_default()
    }

    /// What [`Assets::with_settings`](super::Assets::with_settings) has set for this kind of file, if anything.
    pub fn settings<T: 'static>(&self) -> Option<&T> {
        self.loader.settings.get()
    }

    /// Says that the asset keeps none of those that it has loaded, so they add nothing to its weight.
    pub fn forget_weights(&self) {
        lock(&self.record).weights.clear();
    }

    /// Fails unless something is at `path`, which was asked for as `spelling`.
    pub(super) fn require(&self, spelling: &Path, path: &Path) -> Result<(), Error> {
        self.watch(path, false);
        let search = &self.loader.search;
        if search.exists(path) { Ok(()) } else { Err(search.not_found(spelling, vec![path.to_owned()])) }
    }

    fn read_within(&self, path: &Path, limit: &Limit) -> Result<Vec<u8>, Error> {
        self.watch(path, false);
        let bytes = self.loader.search.source(path).read(path, limit)?;
        lock(&self.record).bytes_read += bytes.len() as u64;
        if let Some(log) = &self.loader.read_log {
            log.note(path, &bytes);
        }
        Ok(bytes)
    }

    fn watch(&self, path: &Path, is_listed: bool) {
        self.loader.watch(&mut lock(&self.record), path, is_listed);
    }
}

impl std::fmt::Debug for AssetReader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AssetReader").field("roots", &self.roots()).finish_non_exhaustive()
    }
}
