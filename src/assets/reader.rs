//! What a format's decoder is given.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Assets;
use super::embedded::Entry;
use super::trail::Trail;
use crate::error::Error;
use crate::limits;

const NOT_PLAIN: &str = "it is not a plain file";

/// Turns a file into an asset. It cannot be named outside the crate, which seals `Asset`.
pub trait Decode: Clone + Send + Sync + 'static {
    /// `path` has been found already. Every file is read through `reader`.
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error>;

    /// Readies a new asset whose file is watched.
    fn reloadable(self) -> Self {
        self
    }

    /// Links it to the version that replaces it.
    fn hand_over(&self, _new: &Self) {}
}

/// The decoders' only way to the disk and to embedded files. It notes what an asset was made from, for recordings and reloading.
pub struct Reader<'a> {
    pub(super) assets: &'a Assets,
    pub(super) trail: RefCell<Trail>,
}

impl Reader<'_> {
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.assets.note(self.trail.get_mut(), path, false);
        let bytes = match self.assets.embedded(path) {
            None => read_limited(path),
            Some(Entry::File(bytes)) => Ok(bytes.to_vec()),
            Some(Entry::Folder(_)) => Err(io::Error::other(NOT_PLAIN)),
            Some(Entry::Missing) => Err(io::ErrorKind::NotFound.into()),
        };
        let bytes = bytes.map_err(|source| Error::io(path, source))?;
        self.assets.note_read(path, crc32fast::hash(&bytes));
        Ok(bytes)
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.assets.note(&mut self.trail.borrow_mut(), path, false);
        self.assets.embedded(path).map_or_else(|| path.is_file(), |entry| matches!(entry, Entry::File(_)))
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.assets.embedded(path).map_or_else(|| path.is_dir(), |entry| matches!(entry, Entry::Folder(_)))
    }

    /// The one path of a file or folder that may have several: absolute, with no link and no `..`.
    pub(crate) fn canonical(&self, path: &Path) -> PathBuf {
        self.assets.canonical(path)
    }

    /// What a folder holds, in order of name.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        self.assets.note(&mut self.trail.borrow_mut(), folder, true);
        let mut paths: Vec<PathBuf> = match self.assets.embedded(folder) {
            Some(Entry::Folder(entries)) => {
                entries.iter().filter_map(|entry| Some(folder.join(entry.path().file_name()?))).collect()
            }
            Some(_) => return Err(Error::io(folder, io::ErrorKind::NotADirectory.into())),
            None => {
                let entries = std::fs::read_dir(folder).map_err(|source| Error::io(folder, source))?;
                entries.flatten().map(|entry| entry.path()).collect()
            }
        };
        paths.sort();
        Ok(paths)
    }

    /// Another asset that this one is made from, through the cache. `path` is not searched for.
    pub(crate) fn load<T: Decode>(&mut self, path: &Path) -> Result<T, Error> {
        self.assets.load_found(path, self.trail.get_mut())
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    let found = std::fs::metadata(path)?;
    if !found.is_file() {
        return Err(io::Error::other(NOT_PLAIN));
    }
    limits::FILE_BYTES.check(found.len()).map_err(|cause| io::Error::other(format!("it has {cause}")))?;
    let mut bytes = Vec::with_capacity(found.len() as usize);
    File::open(path)?.take(limits::FILE_BYTES.most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
