//! What a format's decoder is given.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Decode;
use super::loader::{Loader, Notes};
use super::source::Kind;
use crate::error::Error;
use crate::limits::{self, Limit};

/// A decoder's only way to files. It notes what an asset is made from, for recordings, reloading and the cache.
pub struct Reader<'a> {
    pub(super) loader: &'a Arc<Loader>,
    pub(super) notes: RefCell<Notes>,
}

impl Reader<'_> {
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_within(path, &limits::FILE_BYTES)
    }

    /// The bytes of a file that can only be text, whose limit is lower.
    pub(crate) fn read_text(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_within(path, &limits::TEXT_BYTES)
    }

    fn read_within(&mut self, path: &Path, limit: &Limit) -> Result<Vec<u8>, Error> {
        self.loader.watch(self.notes.get_mut(), path, false);
        let bytes = self.loader.search.source(path).read(path, limit)?;
        self.notes.get_mut().bytes_read += bytes.len() as u64;
        self.loader.read_log.iter().for_each(|log| log.note(path, &bytes));
        Ok(bytes)
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.loader.watch(&mut self.notes.borrow_mut(), path, false);
        self.loader.search.source(path).kind(path) == Some(Kind::File)
    }

    /// What to add to the message for a missing file, if one differs from it only in case. Otherwise it is empty.
    pub(crate) fn hint(&self, missing: &Path) -> String {
        let ask = |found: PathBuf| format!("; did you mean {}? Case matters", found.display());
        self.loader.search.near_miss(missing).map(ask).unwrap_or_default()
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.loader.search.source(path).kind(path) == Some(Kind::Folder)
    }

    /// The one path of a file or folder that may have several: absolute, with no link and no `..`.
    pub(crate) fn canonical(&self, path: &Path) -> PathBuf {
        self.loader.canonical(path)
    }

    /// What a folder holds, in order of name.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        self.loader.watch(&mut self.notes.borrow_mut(), folder, true);
        let mut paths = self.loader.search.source(folder).list(folder).map_err(|source| Error::io(folder, source))?;
        paths.sort();
        Ok(paths)
    }

    /// Another asset that this one is made from, through the cache. `path` is not searched for.
    pub(crate) fn load<T: Decode>(&mut self, path: &Path) -> Result<T, Error> {
        self.loader.load(path, self.notes.get_mut())
    }

    /// Says that the asset keeps none of those that it has loaded, so they add nothing to its weight.
    pub(crate) fn forget_weights(&mut self) {
        self.notes.get_mut().weights.clear();
    }

    /// As `load`, for a part that the decoder can do without. If the part breaks later, the reload fails, since the
    /// old version is better than one with a gap.
    pub(crate) fn load_optional<T: Decode>(&mut self, path: &Path) -> Result<T, Error> {
        let part = self.load(path)?;
        let check = |loader: &Arc<Loader>, path: &Path| loader.load::<T>(path, &mut Notes::default()).map(drop);
        self.notes.get_mut().optional_parts.insert(self.loader.canonical(path), check);
        Ok(part)
    }
}
