//! The saves as they were when the run began. Each is read once, and that goes into the recording.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::disk::{self, SaveFiles};
use super::grasp::{Grasp, Reading, Readings};
use crate::platform::lock;
use crate::replay::{RecordedSaves, Recorder, SaveNames, StoredSave};

#[derive(Default)]
pub(in crate::game) struct SaveReader {
    folder: Option<PathBuf>,
    /// The machines of a match must all read the same, so they read nothing from their folders.
    is_in_match: bool,
    /// The run may go back to before a change, or have a fork from before it, so it must know what that replaces.
    pub(super) keeps_originals: bool,
    /// What a replay has read. It comes before the folder.
    pub(super) recorded: Arc<RecordedSaves>,
    /// It is told at once, since what was read may be what makes this tick panic.
    recorder: Option<Arc<Recorder>>,
    readings: Readings,
    /// Forks share these two, so that none finds what another run has written since.
    originals: Arc<Mutex<HashMap<String, StoredSave>>>,
    original_names: Arc<OnceLock<SaveNames>>,
    /// Those that logic has asked for, and the recorder was told of.
    read: RefCell<HashSet<String>>,
    has_listed: Cell<bool>,
}

impl SaveReader {
    pub(super) fn new(
        folder: Option<PathBuf>,
        is_in_match: bool,
        readings: Readings,
        recorder: Option<Arc<Recorder>>,
    ) -> Self {
        Self { folder, is_in_match, readings, recorder, ..Self::default() }
    }

    pub(in crate::game) fn fork(&self) -> Self {
        Self {
            folder: self.folder.clone(),
            is_in_match: self.is_in_match,
            keeps_originals: self.keeps_originals,
            recorded: Arc::clone(&self.recorded),
            originals: Arc::clone(&self.originals),
            original_names: Arc::clone(&self.original_names),
            ..Self::default()
        }
    }

    /// The match is over, so this machine's own saves can be read. Its recording gets none of them.
    pub(in crate::game) fn leave_match(&mut self) {
        *self = Self::new(self.folder.take(), false, self.readings.clone(), None);
    }

    pub(in crate::game) fn read(&self, name: &str) -> StoredSave {
        let save = self.read_once(name);
        if self.read.borrow_mut().insert(name.to_owned())
            && let Some(recorder) = &self.recorder
        {
            recorder.note_save(name, &save);
        }
        if self.is_in_match {
            self.note_grasp(name, "".into(), Grasp::Hidden);
        }
        save
    }

    pub(in crate::game) fn has_read_any(&self) -> bool {
        !self.read.borrow().is_empty()
    }

    pub(in crate::game) fn note_grasp(&self, name: &str, json: Arc<str>, grasp: Grasp) {
        self.readings.note(name, Reading { json, grasp });
    }

    pub(in crate::game) fn names(&self) -> SaveNames {
        let names = self.original_names();
        if !self.has_listed.replace(true)
            && let Some(recorder) = &self.recorder
        {
            recorder.note_save_names(names);
        }
        names.clone()
    }

    /// Reads what a change of that save is about to replace, if the run may go back to before it.
    pub(in crate::game) fn keep_original(&self, name: &str) {
        if self.keeps_originals {
            self.read_once(name);
            self.original_names();
        }
    }

    /// `None` if it has been neither read nor kept.
    pub(super) fn original(&self, name: &str) -> Option<StoredSave> {
        lock(&self.originals).get(name).cloned()
    }

    fn read_once(&self, name: &str) -> StoredSave {
        let read = || match (self.recorded.read.get(name), self.visible_folder()) {
            (Some(recorded), _) => recorded.clone(),
            (None, Some(folder)) => SaveFiles::new(folder, name).read(),
            (None, None) => StoredSave::Absent,
        };
        lock(&self.originals).entry(name.to_owned()).or_insert_with(read).clone()
    }

    fn original_names(&self) -> &SaveNames {
        self.original_names.get_or_init(|| match (&self.recorded.names, self.visible_folder()) {
            (Some(recorded), _) => recorded.clone(),
            (None, Some(folder)) => disk::names(folder).map_err(|cause| cause.to_string()),
            (None, None) => Ok(Vec::new()),
        })
    }

    fn visible_folder(&self) -> Option<&PathBuf> {
        self.folder.as_ref().filter(|_| !self.is_in_match)
    }
}
