//! Sounds, music and their ids in a save. What is playing is not saved.

use std::cell::Cell;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Music, Sound, SoundId};
use crate::error::Error;
use crate::saved::{AssetPath, SavedAsset, is_default, serde_as_saved};
use crate::time::Time;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Changes {
    /// It is left out if it is the file's.
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    #[serde(rename = "loop", skip_serializing_if = "is_default")]
    looped: Option<Range<Time>>,
}

fn saved(file: &AssetPath, name: &str, looped: Option<Range<Time>>) -> SavedAsset<Changes> {
    let file_name = file.as_str().and_then(|path| path.rsplit('/').next());
    let name = (file_name != Some(name)).then(|| name.to_owned());
    SavedAsset { file: file.clone(), changes: Changes { name, looped } }
}

impl Sound {
    fn to_saved(&self) -> SavedAsset<Changes> {
        saved(&self.path, self.name(), None)
    }

    fn from_saved(SavedAsset { file, changes }: SavedAsset<Changes>) -> Result<Self, Error> {
        Ok(changes.name.into_iter().fold(file.load()?, Self::with_name))
    }
}

impl Music {
    fn to_saved(&self) -> SavedAsset<Changes> {
        saved(&self.path, self.name(), self.has_own_loop.then(|| self.loop_range()))
    }

    fn from_saved(SavedAsset { file, changes }: SavedAsset<Changes>) -> Result<Self, Error> {
        let music = changes.name.into_iter().fold(file.load()?, Self::with_name);
        changes.looped.into_iter().try_fold(music, Self::with_loop)
    }
}

/// Each run counts its sounds from 1. With this bit, an id of an earlier run names none of this one's.
const EARLIER: u64 = 1 << 63;

thread_local! {
    static IS_READING_EARLIER_RUN: Cell<bool> = const { Cell::new(false) };
}

impl SoundId {
    /// Runs `read`, whose ids were saved by an earlier run.
    pub(crate) fn of_earlier_run<R>(read: impl FnOnce() -> R) -> R {
        IS_READING_EARLIER_RUN.set(true);
        let result = read();
        IS_READING_EARLIER_RUN.set(false);
        result
    }

    fn to_saved(self) -> u64 {
        self.0 & !EARLIER
    }

    fn from_saved(number: u64) -> Result<Self, Error> {
        Ok(Self(if number != 0 && IS_READING_EARLIER_RUN.get() { number | EARLIER } else { number }))
    }
}

serde_as_saved!(Sound);
serde_as_saved!(Music);
serde_as_saved!(SoundId);
