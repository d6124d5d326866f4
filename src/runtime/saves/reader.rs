//! The saves as they were when the run began. Each is read once, and that goes into the recording.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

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
    known: RefCell<HashMap<String, StoredSave>>,
    names: OnceCell<SaveNames>,
    /// Those that are JSON, but not of the type that the game last asked for.
    misfits: RefCell<HashSet<String>>,
}

impl SaveReader {
    pub(in crate::runtime) fn new(origin: Origin, recorder: Option<Arc<Recorder>>) -> Self {
        Self { origin, recorder, known: RefCell::default(), names: OnceCell::new(), misfits: RefCell::default() }
    }

    pub(super) fn read(&self, name: &str) -> StoredSave {
        if let Some(save) = self.known.borrow().get(name) {
            return save.clone();
        }
        let save = match &self.origin {
            Origin::Folder(folder) => SaveFiles::new(folder, name).read(),
            Origin::Recording(saves) => saves.read.get(name).cloned().unwrap_or(StoredSave::Absent),
        };
        self.recorder.iter().for_each(|recorder| recorder.note_save(name, &save));
        self.known.borrow_mut().insert(name.to_owned(), save.clone());
        save
    }

    pub(super) fn names(&self) -> SaveNames {
        let list = || {
            let names = match &self.origin {
                Origin::Folder(folder) => disk::names(folder).map_err(|cause| cause.to_string()),
                Origin::Recording(saves) => saves.names.clone().unwrap_or(Ok(Vec::new())),
            };
            self.recorder.iter().for_each(|recorder| recorder.note_save_names(&names));
            names
        };
        self.names.get_or_init(list).clone()
    }

    pub(super) fn was_restored(&self, name: &str) -> bool {
        matches!(self.known.borrow().get(name), Some(StoredSave::Found { is_fallback: true, .. }))
    }

    /// Returns whether it was one.
    pub(super) fn set_misfit(&self, name: &str, is_misfit: bool) -> bool {
        let mut misfits = self.misfits.borrow_mut();
        if is_misfit { !misfits.insert(name.to_owned()) } else { misfits.remove(name) }
    }
}
