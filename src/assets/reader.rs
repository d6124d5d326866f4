//! What a format's decoder is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Assets;
use crate::error::Error;

/// The largest file that is read: 1 GiB.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Turns a file into an asset. It cannot be named outside the crate, which seals `Asset`.
pub trait Decode: Clone + Send + Sync + 'static {
    /// `path` has been found already. Every file is read through `reader`.
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error>;
}

/// The decoders' only way to the disk. It notes what an asset was made from, for recordings and reloading.
pub struct Reader<'a> {
    pub(super) assets: &'a Assets,
    /// Each file that was read, with the CRC-32 of its bytes.
    pub(super) sources: Vec<(PathBuf, u32)>,
}

impl Reader<'_> {
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = read_limited(path).map_err(|source| Error::io(path, source))?;
        let crc = crc32fast::hash(&bytes);
        self.assets.note_read(path, crc);
        self.sources.push((path.to_owned(), crc));
        Ok(bytes)
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    /// The one path of a file or folder that may have several: absolute, with no link and no `..`.
    pub(crate) fn canonical(&self, path: &Path) -> PathBuf {
        std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    /// What a folder holds, in order of name.
    pub(crate) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let entries = std::fs::read_dir(folder).map_err(|source| Error::io(folder, source))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        Ok(paths)
    }

    /// Another asset that this one is made from, through the cache. `path` is not searched for.
    pub(crate) fn load<T: Decode>(&mut self, path: &Path) -> Result<T, Error> {
        self.assets.load_found(path, &mut self.sources)
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for a writer.
    let found = std::fs::metadata(path)?;
    if !found.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if found.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it has {} bytes; the limit is {MAX_FILE_BYTES}", found.len())));
    }
    let mut bytes = Vec::with_capacity(found.len() as usize);
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
