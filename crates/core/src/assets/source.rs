//! Where bytes come from. Decoders cannot tell one source from another.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::formats::text;
use crate::limits::{self, Limit};
use crate::platform::fs::{self, File};

pub(super) trait Source {
    /// `None` if nothing is there.
    fn kind(&self, path: &Path) -> Option<Kind>;

    /// A file of more bytes than `limit` is refused before it is read.
    fn read(&self, path: &Path, limit: &Limit) -> Result<Vec<u8>, Error>;

    /// What a folder holds, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The one path of a file or folder that may have several: absolute, with no link and no `..`.
    fn canonical(&self, path: &Path) -> PathBuf;

    /// Whether its files are worth watching.
    fn can_change(&self) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

pub(super) fn not_a_file() -> io::Error {
    io::Error::other("it is not a plain file")
}

pub(super) struct Disk;

impl Source for Disk {
    fn kind(&self, path: &Path) -> Option<Kind> {
        Some(match fs::metadata(path).ok()? {
            found if found.is_file() => Kind::File,
            found if found.is_dir() => Kind::Folder,
            _ => Kind::Other,
        })
    }

    fn read(&self, path: &Path, limit: &Limit) -> Result<Vec<u8>, Error> {
        let failed = |source| Error::io(path, source);
        // Opening a pipe would wait for a writer.
        let found = fs::metadata(path).map_err(failed)?;
        if !found.is_file() {
            return Err(failed(not_a_file()));
        }
        let too_large = |cause| Error::bad_file(path, "the whole file", cause);
        [&limits::FILE_BYTES, limit].iter().try_for_each(|limit| limit.check(found.len())).map_err(too_large)?;
        limits::room(found.len()).map_err(too_large)?;
        let mut bytes = Vec::with_capacity(found.len() as usize);
        File::open(path).and_then(|file| file.take(limit.most).read_to_end(&mut bytes)).map_err(failed)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    fn can_change(&self) -> bool {
        true
    }
}

/// The text of a file on the disk, as `text::decode_lines` gives it.
pub(crate) fn read_lines(path: &Path) -> Result<String, Error> {
    text::decode_lines(path, &Disk.read(path, &limits::TEXT_BYTES)?)
}
