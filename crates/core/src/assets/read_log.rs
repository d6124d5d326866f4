//! The files that a loader has read, for a recording.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::platform::lock;

/// Clones share their entries.
#[derive(Clone, Default)]
pub(super) struct ReadLog(Arc<Mutex<Vec<(PathBuf, Crcs)>>>);

/// The CRC-32s of a file.
#[derive(Clone, Copy)]
pub(crate) struct Crcs {
    /// Of text with `\n` for each `\r\n`, since a checkout on Windows has the one for the other.
    pub(crate) portable: u32,
    /// Of its bytes as they are, as some recordings have it.
    pub(crate) exact: u32,
}

impl ReadLog {
    pub(super) fn note(&self, path: &Path, bytes: &[u8]) {
        let exact = crc32fast::hash(bytes);
        let text = str::from_utf8(bytes).ok().filter(|text| text.contains("\r\n"));
        let portable = text.map_or(exact, |text| crc32fast::hash(text.replace("\r\n", "\n").as_bytes()));
        lock(&self.0).push((path.to_owned(), Crcs { portable, exact }));
    }

    /// Those since the last call.
    pub(super) fn take(&self) -> Vec<(PathBuf, Crcs)> {
        std::mem::take(&mut *lock(&self.0))
    }
}
