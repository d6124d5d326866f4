//! The files that a loader has read, for a recording.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::platform::lock;

/// Clones share their entries.
#[derive(Clone, Default)]
pub(super) struct ReadLog(Arc<Mutex<Vec<(PathBuf, u32)>>>);

impl ReadLog {
    pub(super) fn note(&self, path: &Path, bytes: &[u8]) {
        let crc = crc32fast::hash(bytes);
        lock(&self.0).push((path.to_owned(), crc));
    }

    /// Each file and the CRC-32 of its bytes, since the last call.
    pub(super) fn take(&self) -> Vec<(PathBuf, u32)> {
        std::mem::take(&mut *lock(&self.0))
    }
}
