//! How much of each save the game has understood, which decides whether the file may be replaced.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::assets::{Assets, Skipped, from_json};
use crate::platform::lock;

/// How many bytes may be parsed to find out whether a type uses some keys. Past that, the file is kept.
const MOST_PROBED: usize = 64 << 20;

#[derive(Clone)]
pub(in crate::game) enum Grasp {
    /// A match was told that there is no such save, whatever the disk holds.
    Hidden,
    /// It is not of the type that the game asked for.
    Nothing,
    Part,
    /// The type may have dropped keys without a word. The function tells whether it accepts a text, with those assets.
    Unsure(fn(&str) -> bool, Assets),
    Whole,
}

impl Grasp {
    /// Of a save that was read as a `T`, or that failed to be.
    pub(in crate::game) fn of<T: DeserializeOwned>(skipped: Option<Skipped>, assets: &Assets) -> Self {
        match skipped {
            None => Self::Nothing,
            Some(Skipped::Something) => Self::Part,
            Some(Skipped::Unknown) => Self::Unsure(|json| from_json::<T>(Path::new(""), json).is_ok(), assets.clone()),
            Some(Skipped::Nothing) => Self::Whole,
        }
    }

    /// Whether all of `old` that `new` lacks was understood, and so was dropped on purpose.
    pub(super) fn covers(&self, old: &str, new: Option<&str>) -> bool {
        match self {
            Self::Hidden | Self::Nothing | Self::Part => false,
            Self::Unsure(accepts, assets) => {
                assets.restoring(|| uses_lost_keys(*accepts, old, new.unwrap_or("null"))).unwrap_or(false)
            }
            Self::Whole => true,
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Hidden => 0,
            Self::Nothing => 1,
            Self::Part => 2,
            Self::Unsure(..) => 3,
            Self::Whole => 4,
        }
    }
}

/// A save as the run found it.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) json: Arc<str>,
    pub(super) grasp: Grasp,
}

/// By name. The reader fills it, and the writer's thread looks into it. Clones share their entries.
#[derive(Clone, Default)]
pub(super) struct Readings(Arc<Mutex<HashMap<String, Reading>>>);

impl Readings {
    /// A game may read one save as several types. The best of them counts.
    pub(super) fn note(&self, name: &str, reading: Reading) {
        let mut readings = lock(&self.0);
        if readings.get(name).is_none_or(|known| known.grasp.rank() < reading.grasp.rank()) {
            readings.insert(name.to_owned(), reading);
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<Reading> {
        lock(&self.0).get(name).cloned()
    }
}

/// A type that uses a key refuses nonsense as its value. One that accepts the nonsense has ignored the key.
fn uses_lost_keys(accepts: fn(&str) -> bool, old_text: &str, new_text: &str) -> serde_json::Result<bool> {
    let old: Value = serde_json::from_str(old_text)?;
    let (mut lost, mut kept) = (BTreeMap::new(), BTreeMap::new());
    gather_keys(&old, "", "", &mut lost);
    gather_keys(&serde_json::from_str(new_text)?, "", "", &mut kept);
    lost.retain(|path, _| !kept.contains_key(path));
    let is_used = |pointer: &String| {
        let mut spoiled = old.clone();
        if let Some(value) = spoiled.pointer_mut(pointer) {
            *value = json!([[[]], {}, "", -0.5]);
        }
        !accepts(&spoiled.to_string())
    };
    Ok(lost.len() <= MOST_PROBED / old_text.len() && lost.values().all(is_used))
}

/// Finds each key under `value`: by its path with no indices in it, the JSON pointer to the first that has that path.
fn gather_keys(value: &Value, path: &str, pointer: &str, keys: &mut BTreeMap<String, String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        gather_keys(item, path, &format!("{pointer}/{index}"), keys);
    }
    for (key, item) in value.as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        let (path, pointer) = (format!("{path}/{key}"), format!("{pointer}/{key}"));
        gather_keys(item, &path, &pointer, keys);
        keys.entry(path).or_insert(pointer);
    }
}
