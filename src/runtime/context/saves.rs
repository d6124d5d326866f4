//! What logic can do with saves.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Context;
use crate::assets::from_json;
use crate::error::Error;
use crate::limits;
use crate::replay::StoredSave;
use crate::runtime::checksum::Walk;
use crate::runtime::effects::Effect;
use crate::runtime::saves::{SaveChange, name};

/// Saves. Each is a JSON file, `NAME.json`. A name is a file's name on any system: it has no `/`, for one.
///
/// In a match they read as absent, and none is written.
impl Context {
    /// Saves `value`. [`saved`](Self::saved) gives it at once; the disk follows on another thread, and before the game
    /// exits.
    ///
    /// It fails for a bad name, and for a value that JSON cannot hold, such as a NaN. A write that fails shows later,
    /// in [`save_error`](Self::save_error).
    pub fn save(&self, name: &str, value: &impl Serialize) -> Result<(), Error> {
        name::check(name)?;
        let json = to_json(value).map_err(|cause| Error::invalid(format!("cannot save \"{name}\": {cause}")))?;
        self.change_save(name, Some(json.into()));
        Ok(())
    }

    /// What was last saved under `name`, or `None` if nothing was.
    ///
    /// If the file is damaged, it is the save before that one; with none, or if it is not a `T`, it is an error. Either
    /// way, a later `save` keeps the file under another name. A recording holds each save that was read.
    pub fn saved<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        name::check(name)?;
        // Logic may not know the folder, which differs from machine to machine.
        let file = PathBuf::from(name::file(name));
        let written = self.state.saves.written.borrow().get(name).cloned();
        if let Some(json) = written {
            return json.map(|json| from_json(&file, &json)).transpose();
        }
        match self.save_reader.read(name) {
            StoredSave::Absent => Ok(None),
            StoredSave::Found { json, is_fallback } => {
                self.state.saves.restored.borrow_mut().extend(is_fallback.then(|| name.to_owned()));
                let value = from_json(&file, &json);
                self.save_reader.set_misfit(name, value.is_err());
                value.map(Some)
            }
            StoredSave::Damaged { place, cause } => Err(Error::bad_file(&file, place, cause)),
            StoredSave::Unreadable { cause } => Err(Error::io(&file, io::Error::other(cause))),
        }
    }

    /// Whether this run found that save damaged, so that [`saved`](Self::saved) gave the one before it. Tell the
    /// player.
    pub fn save_was_restored(&self, name: &str) -> bool {
        self.state.saves.restored.borrow().contains(name)
    }

    /// Why the last write of that save failed, from a tick after the call until a write succeeds. The file is as it
    /// was.
    pub fn save_error(&self, name: &str) -> Option<&str> {
        self.state.saves.errors.get(name).map(String::as_str)
    }

    /// The names of all saves, sorted.
    pub fn save_names(&self) -> Result<Vec<String>, Error> {
        let stored =
            self.save_reader.names().map_err(|cause| Error::io(Path::new("the saves"), io::Error::other(cause)));
        let mut names = BTreeSet::from_iter(stored?);
        for (name, json) in self.state.saves.written.borrow().iter() {
            match json {
                Some(_) => names.insert(name.clone()),
                None => names.remove(name),
            };
        }
        Ok(names.into_iter().collect())
    }

    /// Deletes a save, if there is one, and its fallback. It fails only for a bad name.
    pub fn delete_save(&self, name: &str) -> Result<(), Error> {
        name::check(name)?;
        self.change_save(name, None);
        Ok(())
    }

    fn change_save(&self, name: &str, json: Option<Arc<str>>) {
        if self.is_networked() {
            return;
        }
        self.state.saves.written.borrow_mut().insert(name.to_owned(), json.clone());
        let replaces_misfit = self.save_reader.set_misfit(name, false);
        self.post(Effect::Save(SaveChange { name: name.to_owned(), json, replaces_misfit }));
    }
}

/// Refuses what could be written but never read again.
fn to_json(value: &impl Serialize) -> Result<String, String> {
    let walk = Walk::over(value, 0);
    if let Some(number) = walk.non_finite {
        return Err(format!("it holds the number {number}, which JSON cannot"));
    }
    limits::SAVE_NESTING.check(walk.deepest)?;
    let json = serde_json::to_string_pretty(value).map_err(|cause| cause.to_string())? + "\n";
    limits::TEXT_BYTES.check(json.len() as u64)?;
    Ok(json)
}
