//! Where bytes come from. Decoders cannot tell one source from another.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::limits;
use crate::platform::fs::{self, File};

pub(super) trait Source {
    /// `None` if nothing is there.
    fn kind(&self, path: &Path) -> Option<Kind>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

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

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for a writer.
        let found = fs::metadata(path)?;
        if !found.is_file() {
            return Err(not_a_file());
        }
        limits::FILE_BYTES.check(found.len()).map_err(|cause| io::Error::other(format!("it has {cause}")))?;
        let mut bytes = Vec::with_capacity(found.len() as usize);
        File::open(path)?.take(limits::FILE_BYTES.most).read_to_end(&mut bytes)?;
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
