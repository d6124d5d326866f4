//! Writing a file so that a failure leaves the old one whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::error::Error;
use crate::platform::fs::{self, File};
use crate::platform::process_id;

/// A file that is written under a temporary name. Dropped before `commit`, it leaves nothing behind.
pub(crate) struct Draft {
    writer: BufWriter<File>,
    /// `None` once it is renamed, and for a device or a pipe, which a rename would replace.
    temporary: Option<PathBuf>,
    path: PathBuf,
    /// A write has failed, so a part may be missing even if later ones succeed.
    has_gap: bool,
}

impl Draft {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        // Through a link, it is the link's target that gets replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_special = fs::metadata(&path).is_ok_and(|found| !found.is_file());
        let temporary = (!is_special)
            .then(|| path.with_file_name(format!(".{}-{}.tmp", process_id(), DRAFTS.fetch_add(1, Ordering::Relaxed))));
        let writer = BufWriter::new(File::create(temporary.as_ref().unwrap_or(&path))?);
        Ok(Self { writer, temporary, path, has_gap: false })
    }

    /// Gives the file its real name. What is written afterwards is appended to it.
    pub(crate) fn commit(&mut self) -> io::Result<()> {
        if self.has_gap {
            return Err(io::Error::other("an earlier write failed"));
        }
        self.writer.flush()?;
        if let Some(temporary) = &self.temporary {
            self.writer.get_ref().sync_all()?;
            fs::rename(temporary, &self.path)?;
            self.temporary = None;
        }
        Ok(())
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).inspect_err(|error| self.has_gap |= error.kind() != io::ErrorKind::Interrupted)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
}

/// Replaces the file at `path` with `bytes`, or leaves it as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let written = Draft::create(path).and_then(|mut draft| {
        draft.write_all(bytes)?;
        draft.commit()
    });
    written.map_err(|source| Error::io(path, source))
}

/// Makes the renames in `folder` outlast a power cut, on the systems that can.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Removes the drafts that killed processes have left in `folder`. A young one may belong to a process that still runs.
pub(crate) fn remove_abandoned_drafts(folder: &Path) {
    const ABANDONED_AFTER: Duration = Duration::from_secs(600);
    let is_draft = |name: &str| {
        let numbers = name.strip_prefix('.').and_then(|name| name.strip_suffix(".tmp")?.split_once('-'));
        numbers.is_some_and(|(process, count)| process.parse::<u32>().is_ok() && count.parse::<u64>().is_ok())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_draft) && age().is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
