//! The files of a save. `NAME.json` is only ever replaced by a rename, so it is whole at every moment.
//!
//! `NAME.json.bak` is the save before it. `NAME.json.damaged-1` and so on could not be read, and are never removed.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::name;
use crate::assets::{decode_lines, from_json};
use crate::error::Error;
use crate::file::{self, Draft};
use crate::limits;
use crate::platform::fs;
use crate::replay::StoredSave;

pub(super) struct SaveFiles<'a> {
    folder: &'a Path,
    current: PathBuf,
    fallback: PathBuf,
}

impl<'a> SaveFiles<'a> {
    pub(super) fn new(folder: &'a Path, name: &str) -> Self {
        let current = folder.join(name::file(name));
        Self { folder, fallback: current.with_added_extension("bak"), current }
    }

    pub(super) fn path(&self) -> &Path {
        &self.current
    }

    pub(super) fn read(&self) -> StoredSave {
        let error = match read_json(&self.current) {
            Ok(None) => return StoredSave::Absent,
            Ok(Some(json)) => return StoredSave::Found { json, is_fallback: false },
            Err(error) => error,
        };
        log::warn!("a save cannot be read: {error}");
        match (error, read_json(&self.fallback)) {
            (Error::BadFile { .. }, Ok(Some(json))) => StoredSave::Found { json, is_fallback: true },
            (Error::BadFile { place, cause, .. }, _) => StoredSave::Damaged { place, cause },
            (other, _) => StoredSave::Unreadable { cause: into_io(other).to_string() },
        }
    }

    /// `replaces_misfit` says that the game could not read the present file, though it may be JSON.
    pub(super) fn write(&self, json: &str, replaces_misfit: bool) -> io::Result<()> {
        let old = match read_json(&self.current) {
            Ok(Some(old)) if *old == *json => return Ok(()),
            Ok(Some(old)) if !replaces_misfit => Old::Good(old),
            Ok(Some(_)) | Err(Error::BadFile { .. }) => Old::Damaged,
            Ok(None) => Old::Absent,
            Err(other) => return Err(into_io(other)),
        };
        fs::create_dir_all(self.folder)?;
        // The new one comes first, so that a full disk changes nothing at all.
        let mut draft = Draft::create(&self.current)?;
        draft.write_all(json.as_bytes())?;
        draft.flush()?;
        match old {
            Old::Good(old) => file::write(&self.fallback, old.as_bytes()).map_err(into_io)?,
            Old::Damaged => self.keep_damaged()?,
            Old::Absent => {}
        }
        draft.commit()?;
        file::sync_folder(self.folder);
        Ok(())
    }

    pub(super) fn delete(&self) -> io::Result<()> {
        for path in [&self.fallback, &self.current] {
            fs::remove_file(path).or_else(|error| if is_absent(&error) { Ok(()) } else { Err(error) })?;
        }
        file::sync_folder(self.folder);
        Ok(())
    }

    fn keep_damaged(&self) -> io::Result<()> {
        let mut places = (1..=u32::MAX).map(|number| self.current.with_added_extension(format!("damaged-{number}")));
        let place = places.find(|place| fs::symlink_metadata(place).is_err()).ok_or(ErrorKind::AlreadyExists)?;
        let mut copy = Draft::create(&place)?;
        io::copy(&mut fs::File::open(&self.current)?, &mut copy)?;
        copy.commit()?;
        log::warn!("a save that could not be read is kept as {}", place.display());
        Ok(())
    }
}

/// The file that a write replaces.
enum Old {
    Absent,
    Good(Arc<str>),
    Damaged,
}

/// The names of the saves in `folder`, in any order.
pub(super) fn names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if is_absent(&error) => return Ok(Vec::new()),
        entries => entries?,
    };
    let files = entries.flatten().filter(|entry| fs::metadata(entry.path()).is_ok_and(|found| found.is_file()));
    let names = files.filter_map(|entry| Some(name::of_file(entry.file_name().to_str()?)?.to_owned()));
    let names: Vec<String> = names.take(limits::SAVES.most as usize + 1).collect();
    limits::SAVES.check(names.len() as u64).map_err(io::Error::other)?;
    Ok(names)
}

/// Damage is `Error::BadFile`. A player may have edited the file, so any encoding of a text file will do.
fn read_json(path: &Path) -> Result<Option<Arc<str>>, Error> {
    let failed = |source| Error::io(path, source);
    let found = match fs::metadata(path) {
        Err(error) if is_absent(&error) => return Ok(None),
        found => found.map_err(failed)?,
    };
    // Opening a pipe would wait for a writer.
    if !found.is_file() {
        return Err(failed(io::Error::other("it is not a plain file")));
    }
    limits::TEXT_BYTES.check(found.len()).map_err(|cause| Error::bad_file(path, "the whole file", cause))?;
    let json = decode_lines(path, &fs::read(path).map_err(failed)?)?;
    from_json::<IgnoredAny>(path, &json)?;
    Ok(Some(json.into()))
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// The cause alone, without the folder.
fn into_io(error: Error) -> io::Error {
    if let Error::Io { source, .. } = error { source } else { io::Error::other(error) }
}
