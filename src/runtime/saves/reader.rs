//! The saves as they were when the run began. Each is read once, and that goes into the recording.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::SaveChange;
use super::disk::{self, SaveFiles};
use crate::replay::{RecordedSaves, Recorder, SaveNames, StoredSave};

pub(in crate::runtime) enum Origin {
    Folder(PathBuf),
    /// It is empty for a run that has no folder.
    Recording(Arc<RecordedSaves>),
}

pub(in crate::runtime) struct SaveReader {
    origin: Origin,
    /// It is told at once, since what was read may be what makes this tick panic.
    recorder: Option<Arc<Recorder>>,
    originals: RefCell<HashMap<String, StoredSave>>,
    original_names: OnceCell<SaveNames>,
    /// Those that logic has asked for, and the recorder was told of.
    read: RefCell<HashSet<String>>,
    has_listed: Cell<bool>,
    /// Those that are JSON, but not of the type that the game last asked for.
    misfits: RefCell<HashSet<String>>,
}

impl SaveReader {
    pub(in crate::runtime) fn new(origin: Origin, recorder: Option<Arc<Recorder>>) -> Self {
        let (originals, original_names, read, has_listed, misfits) = Default::default();
        Self { origin, recorder, originals, original_names, read, has_listed, misfits }
    }

    pub(in crate::runtime) fn read(&self, name: &str) -> StoredSave {
        let save = self.original(name);
        if self.read.borrow_mut().insert(name.to_owned()) {
            self.recorder.iter().for_each(|recorder| recorder.note_save(name, &save));
        }
        save
    }

    pub(in crate::runtime) fn names(&self) -> SaveNames {
        let names = self.original_names();
        if !self.has_listed.replace(true) {
            self.recorder.iter().for_each(|recorder| recorder.note_save_names(names));
        }
        names.clone()
    }

    /// Reads what `change` is about to replace, for a run that may go back to before it.
    pub(in crate::runtime) fn keep_original(&self, change: &SaveChange) {
        self.original(&change.name);
        self.original_names();
    }

    /// `change` is not made after all.
    pub(in crate::runtime) fn take_back(&self, change: &SaveChange) {
        if change.replaces_misfit {
            self.set_misfit(&change.name, true);
        }
    }

    pub(super) fn original(&self, name: &str) -> StoredSave {
        let read = || match &self.origin {
            Origin::Folder(folder) => SaveFiles::new(folder, name).read(),
            Origin::Recording(saves) => saves.read.get(name).cloned().unwrap_or(StoredSave::Absent),
        };
        self.originals.borrow_mut().entry(name.to_owned()).or_insert_with(read).clone()
    }

    fn original_names(&self) -> &SaveNames {
        self.original_names.get_or_init(|| match &self.origin {
            Origin::Folder(folder) => disk::names(folder).map_err(|cause| cause.to_string()),
            Origin::Recording(saves) => saves.names.clone().unwrap_or(Ok(Vec::new())),
        })
    }

    /// Returns whether it was one.
    pub(in crate::runtime) fn set_misfit(&self, name: &str, is_misfit: bool) -> bool {
        let mut misfits = self.misfits.borrow_mut();
        if is_misfit { !misfits.insert(name.to_owned()) } else { misfits.remove(name) }
    }
}
