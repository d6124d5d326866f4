//! Saves, as logic sees them: what it has written in this run, laid over what was there at the start.
//!
//! One rule holds below: the only copy of anything that this run did not read and understand in full is never destroyed.

mod disk;
pub(super) mod folder;
mod grasp;
pub(super) mod name;
mod reader;
mod writer;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use self::grasp::Grasp;
use self::grasp::Readings;
pub(super) use self::reader::SaveReader;
pub(super) use self::writer::{Occasion, SaveChange, SaveWriter};
use super::Config;
use super::setup::RunSetup;
use crate::replay::{RecordedSaves, Recorder, StoredSave};

/// The part of the state that is about saves.
#[derive(Clone, Default)]
pub(super) struct Saves {
    /// The newest change of each save that this run has written or deleted.
    pub(super) written: RefCell<BTreeMap<String, SaveChange>>,
    /// Those that logic has been given the fallback of.
    pub(super) restored: RefCell<BTreeSet<String>>,
    /// Why each save's last write failed, if it did.
    pub(super) errors: BTreeMap<String, String>,
}

impl Saves {
    /// The changes that take the disk from what `self` has written to what `other` has.
    pub(super) fn changes_to(&self, other: &Self, reader: &SaveReader) -> Vec<SaveChange> {
        let (from, to) = (self.written.borrow(), other.written.borrow());
        let undo = |undone: &SaveChange| {
            let json = match reader.original(&undone.name)? {
                StoredSave::Found { json, .. } => Some(json),
                // The first write has kept a damaged file under another name.
                StoredSave::Absent | StoredSave::Damaged { .. } => None,
                StoredSave::Unreadable { .. } => return None,
            };
            Some(SaveChange { json, ..undone.clone() })
        };
        let undone = from.values().filter(|change| !to.contains_key(&change.name)).filter_map(undo);
        let differing = to.values().filter(|change| from.get(&change.name).is_none_or(|now| now.json != change.json));
        undone.chain(differing.cloned()).collect()
    }
}

/// The two ends of a run's saves. There is no writer where they stay in memory.
///
/// `recorded` are those of the replay, if it is one.
pub(super) fn open(
    config: &Config,
    setup: &RunSetup,
    folder: Option<PathBuf>,
    recorded: Option<Arc<RecordedSaves>>,
    recorder: Option<Arc<Recorder>>,
) -> (SaveReader, Option<SaveWriter>) {
    let readings = Readings::default();
    let has_writer = folder.is_some() || recorded.is_some();
    let mut reader =
        SaveReader::new(folder.clone(), setup.greetings.is_some() && recorded.is_none(), readings.clone(), recorder);
    reader.recorded = recorded.unwrap_or_default();
    reader.keeps_originals = setup.can_go_back(config) || setup.checks_determinism || config.launch.headless;
    (reader, has_writer.then(|| SaveWriter::new(folder, readings)))
}
