//! The files that a loader has read, for a recording.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::Assets;

/// Each file and the CRC-32 of its bytes, since the last look.
pub(super) type Journal = Arc<Mutex<Vec<(PathBuf, u32)>>>;

impl Assets {
    /// From now on, this loader and those made from it note each file that they read.
    pub(crate) fn with_journal(mut self) -> Self {
        self.journal = Some(Journal::default());
        self
    }

    pub(super) fn note_read(&self, path: &Path, crc: u32) {
        if let Some(journal) = &self.journal {
            journal.lock().unwrap_or_else(PoisonError::into_inner).push((path.to_owned(), crc));
        }
    }

    /// The files that were read since the last call, by names that are the same in any checkout and on any system.
    pub(crate) fn take_journal(&self) -> Vec<(String, u32)> {
        let Some(journal) = &self.journal else { return Vec::new() };
        let reads = std::mem::take(&mut *journal.lock().unwrap_or_else(PoisonError::into_inner));
        reads.into_iter().map(|(path, crc)| (self.portable_name(&path), crc)).collect()
    }

    fn portable_name(&self, path: &Path) -> String {
        let roots = self.roots.iter().cloned().chain(self.roots.iter().filter_map(|root| root.canonicalize().ok()));
        let within = roots.filter_map(|root| path.strip_prefix(root).ok()).min_by_key(|rest| rest.iter().count());
        within.unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
