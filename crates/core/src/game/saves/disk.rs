//! The files of a save. `NAME.json` is only ever replaced by a rename, so it is whole at every moment.
//!
//! `NAME.json.bak` is the save before it. `NAME.json.KIND-1` and so on are copies that had to be kept.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::grasp::{Grasp, Reading};
use super::name;
use crate::assets::{from_json, read_lines};
use crate::error::Error;
use crate::file::{self, Draft};
use crate::limits;
use crate::platform::{self, fs};
use crate::replay::StoredSave;

/// Why a copy is kept. It is a part of the copy's name.
pub(super) type Kind = &'static str;
const DAMAGED: Kind = "damaged";
const PARTLY_READ: Kind = "partly-read";
const UNREAD: Kind = "unread";
const OF_MATCH: Kind = "match";
pub(super) const BEFORE_FAILURE: Kind = "before-failure";
pub(super) const REWOUND: Kind = "rewound";
pub(super) const AT_START: Kind = "at-start";

/// One change of a save's files.
pub(super) struct Job {
    /// `None` deletes the save.
    pub(super) json: Option<Arc<str>>,
    /// Values to keep first, whether or not they ever reached the disk.
    pub(super) copies: Vec<(Kind, Arc<str>)>,
    pub(super) apply: Apply,
}

/// `SaveFiles::change`.
pub(super) type Apply = fn(&SaveFiles<'_>, &Job, &Known) -> io::Result<bool>;

/// What this run knows of a save's files.
pub(super) struct Known {
    pub(super) reading: Option<Reading>,
    /// What it has last written.
    pub(super) written: Option<Arc<str>>,
}

/// A file that is about to be replaced.
enum Old {
    Absent,
    Damaged,
    Json(Arc<str>),
}

impl Known {
    /// Why the file must be kept before it gives way to `new`, if it must.
    fn reason_to_keep(&self, old: &Old, new: Option<&str>) -> Option<Kind> {
        let json = match old {
            Old::Absent => return None,
            Old::Damaged => return Some(DAMAGED),
            Old::Json(json) if self.written.as_ref() == Some(json) => return None,
            Old::Json(json) => json,
        };
        match self.reading.as_ref().filter(|reading| reading.json == *json).map(|reading| &reading.grasp) {
            None => Some(UNREAD),
            Some(Grasp::Nothing) => Some(DAMAGED),
            Some(grasp) => (!grasp.covers(json, new)).then_some(PARTLY_READ),
        }
    }

    fn is_hidden(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| matches!(reading.grasp, Grasp::Hidden))
    }
}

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

    /// Does `job`, and tells whether the save's own file was changed. After a failure that file is as it was.
    pub(super) fn change(&self, job: &Job, known: &Known) -> io::Result<bool> {
        if job.json.is_some() || !job.copies.is_empty() {
            fs::create_dir_all(self.folder)?;
        }
        let _lock = platform::lock_saves(self.folder);
        for (kind, json) in &job.copies {
            file::keep(&self.current, kind, json.as_bytes())?;
        }
        let (old, new) = (read_old(&self.current)?, job.json.as_deref());
        if matches!(&old, Old::Json(old) if Some(&**old) == new) {
            return Ok(false);
        }
        let reason = known.reason_to_keep(&old, new);
        if reason.is_some() && known.is_hidden() {
            return new.map_or(Ok(()), |json| self.set_aside(json)).map(|()| false);
        }
        // The new one comes first, so that a full disk changes nothing at all.
        let draft = new.map(|json| self.draft(json)).transpose()?;
        // A fallback is superseded by the save after it, unless that is gone or was not understood.
        let is_superseded = reason.is_none() && matches!(old, Old::Json(_));
        if !is_superseded {
            self.keep_fallback(known)?;
        }
        if let Some(kind) = reason {
            self.keep(&self.current, kind)?;
        }
        match draft {
            Some(mut draft) => {
                self.renew_fallback(old, reason);
                draft.commit()?;
            }
            None => self.remove()?,
        }
        file::sync_folder(self.folder);
        Ok(true)
    }

    fn draft(&self, json: &str) -> io::Result<Draft> {
        let mut draft = Draft::create(&self.current)?;
        draft.write_all(json.as_bytes())?;
        draft.flush()?;
        Ok(draft)
    }

    /// A fallback that cannot be written does not stop the save.
    fn renew_fallback(&self, old: Old, reason: Option<Kind>) {
        if let Old::Json(old) = old
            && reason != Some(DAMAGED)
            && let Err(cause) = file::replace(&self.fallback, old.as_bytes())
        {
            log::warn!("cannot write {}: {cause}", self.fallback.display());
        }
    }

    fn keep_fallback(&self, known: &Known) -> io::Result<()> {
        if !fs::metadata(&self.fallback).is_ok_and(|found| found.is_file()) {
            return Ok(());
        }
        let reason = known.reason_to_keep(&read_old(&self.fallback)?, None);
        reason.map_or(Ok(()), |kind| self.keep(&self.fallback, kind))
    }

    fn keep(&self, file: &Path, kind: Kind) -> io::Result<()> {
        limits::room(fs::metadata(file)?.len()).map_err(io::Error::other)?;
        let place = file::keep(&self.current, kind, &fs::read(file)?)?;
        let level = if kind == UNREAD { log::Level::Info } else { log::Level::Warn };
        log::log!(level, "a save that was not read in full is kept as {}", place.display());
        Ok(())
    }

    /// A match has made `json` as if there were no save, so it must not take the place of the player's.
    fn set_aside(&self, json: &str) -> io::Result<()> {
        let place = file::keep(&self.current, OF_MATCH, json.as_bytes())?;
        log::warn!("a match cannot read a save, so its own is {}; read and save it in `cleanup`", place.display());
        Ok(())
    }

    fn remove(&self) -> io::Result<()> {
        let remove = |path| fs::remove_file(path).or_else(|error| if is_absent(&error) { Ok(()) } else { Err(error) });
        remove(&self.fallback).and_then(|()| remove(&self.current))
    }
}

fn read_old(path: &Path) -> io::Result<Old> {
    match read_json(path) {
        Ok(json) => Ok(json.map_or(Old::Absent, Old::Json)),
        Err(Error::BadFile { .. }) => Ok(Old::Damaged),
        Err(other) => Err(into_io(other)),
    }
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

/// Damage is `Error::BadFile`. A player may have edited the file, so it is read as any text file is.
fn read_json(path: &Path) -> Result<Option<Arc<str>>, Error> {
    let json = match read_lines(path) {
        Err(Error::Io { source, .. }) if is_absent(&source) => return Ok(None),
        json => json?,
    };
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
