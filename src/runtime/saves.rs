//! Saves, as logic sees them: what it has written in this run, laid over what was there at the start.

mod disk;
pub(super) mod name;
mod reader;
mod writer;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use self::reader::{Origin, SaveReader};
pub(super) use self::writer::{SaveChange, SaveWriter};
use super::Config;
use crate::platform::{data_folder, own_data_folder};
use crate::replay::StoredSave;

/// The part of the state that is about saves.
#[derive(Clone, Default)]
pub(super) struct Saves {
    /// The JSON of each save that this run has written, and `None` for one that it has deleted.
    pub(super) written: RefCell<BTreeMap<String, Option<Arc<str>>>>,
    /// Those that logic has been given the fallback of.
    pub(super) restored: RefCell<BTreeSet<String>>,
    /// Why each save's last write failed, if it did.
    pub(super) errors: BTreeMap<String, String>,
}

impl Saves {
    /// The changes that take the disk from what `self` has written to what `other` has.
    pub(super) fn changes_to(&self, other: &Self, reader: &SaveReader) -> Vec<SaveChange> {
        let (from, to) = (self.written.borrow(), other.written.borrow());
        let names: BTreeSet<&String> = from.keys().chain(to.keys()).collect();
        let change = |name: &String| {
            let json = match to.get(name) {
                Some(json) => json.clone(),
                None => match reader.original(name) {
                    StoredSave::Found { json, .. } => Some(json),
                    // The first write has kept a damaged file under another name.
                    StoredSave::Absent | StoredSave::Damaged { .. } => None,
                    StoredSave::Unreadable { .. } => return None,
                },
            };
            Some(SaveChange { name: name.clone(), json, replaces_misfit: false })
        };
        names.into_iter().filter(|&name| from.get(name) != to.get(name)).filter_map(change).collect()
    }
}

/// The folder that a run reads and writes. A replay or a match has none, and neither has a headless run unless it was given one.
pub(super) fn folder(config: &Config) -> Option<PathBuf> {
    match &config.save_dir {
        _ if config.replay.is_some() || config.greetings.is_some() => None,
        Some(folder) => Some(own_data_folder(folder)),
        None if config.headless => None,
        None => Some(data_folder().join(name::from_title(&config.title))),
    }
}
