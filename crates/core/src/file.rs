//! Writing a file so that a failure leaves the old one whole, and so that nothing of value is replaced.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::error::Error;
use crate::platform::fs::{self, File};
use crate::platform::{self, process_id};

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
        Self::open(path, |path| File::create(path))
    }

    /// One that only the player's own account can read.
    pub(crate) fn create_private(path: &Path) -> io::Result<Self> {
        Self::open(path, platform::create_private)
    }

    fn open(path: &Path, create: fn(&Path) -> io::Result<File>) -> io::Result<Self> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        // Through a link, it is the link's target that gets replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let is_special = fs::metadata(&path).is_ok_and(|found| !found.is_file());
        let temporary = (!is_special)
            .then(|| path.with_file_name(format!(".{}-{}.tmp", process_id(), DRAFTS.fetch_add(1, Ordering::Relaxed))));
        let writer = BufWriter::new(create(temporary.as_ref().unwrap_or(&path))?);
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

    /// Cuts the file to that `length`, and writes on from there.
    pub(crate) fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.writer.seek(SeekFrom::Start(length))?;
        self.writer.get_ref().set_len(length)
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

/// Replaces the file at `path` with what `fill` writes. If anything fails, an older file there stays whole.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let written = Draft::create(path).and_then(|mut draft| {
        fill(&mut draft)?;
        draft.commit()
    });
    written.map_err(|source| Error::io(path, source))
}

/// Replaces the file at `path` with `bytes`, or leaves it as it was. The error does not name the file.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(bytes)?;
    draft.commit()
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

/// Keeps `content` beside the file at `path`, as `NAME.KIND-1`, `NAME.KIND-2` and so on, and returns that place.
///
/// Of each kind, the oldest and the newest few stay.
pub(crate) fn keep(path: &Path, kind: &str, content: &[u8]) -> io::Result<PathBuf> {
    const KEPT_AT_EACH_END: usize = 8;
    let place = |number: u64| path.with_added_extension(format!("{kind}-{number}"));
    let start = format!("{}.{kind}-", path.file_name().unwrap_or_default().display());
    let names = fs::read_dir(path.with_file_name("."))?.flatten().map(|entry| entry.file_name());
    let mut numbers: Vec<u64> = names.filter_map(|name| name.to_str()?.strip_prefix(&start)?.parse().ok()).collect();
    numbers.sort_unstable();
    let newest = numbers.last().copied().unwrap_or(0);
    if holds(&place(newest), content) {
        return Ok(place(newest));
    }
    let number = newest.checked_add(1).ok_or(io::ErrorKind::AlreadyExists)?;
    replace(&place(number), content)?;
    numbers.push(number);
    let middle = numbers.get(KEPT_AT_EACH_END..numbers.len().saturating_sub(KEPT_AT_EACH_END)).unwrap_or_default();
    for &number in middle {
        let _ = fs::remove_file(place(number));
    }
    Ok(place(number))
}

fn holds(path: &Path, content: &[u8]) -> bool {
    let has_length = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == content.len() as u64);
    has_length && fs::read(path).is_ok_and(|found| found == content)
}

/// Fails if there is a file at `path` that does not start with `signature`, since it is not of the `kind` that is to
/// replace it.
pub(crate) fn check_replaceable(path: &Path, signature: &[u8], kind: &str) -> Result<(), Error> {
    if !fs::metadata(path).is_ok_and(|found| found.is_file()) {
        return Ok(());
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start));
    read.map_err(|source| Error::io(path, source))?;
    if signature.starts_with(&start) {
        return Ok(());
    }
    Err(Error::invalid(format!("{}: it is not {kind}, so it is not replaced; give another name", path.display())))
}
