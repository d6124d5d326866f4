//! What logic can do with saves.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Context;
use crate::assets::{from_json, read_json, with_value_path};
use crate::audio::SoundId;
use crate::error::Error;
use crate::game::checksum::check_json;
use crate::game::effects::Effect;
use crate::game::saves::{Grasp, SaveChange, name};
use crate::game::tree;
use crate::limits;
use crate::replay::StoredSave;

/// Saves. Each is a JSON file, `NAME.json`. A name is a file's name on any system: it has no `/`, for one.
///
/// The machines of a match must all read the same, so its `init` and `update` find only what it has saved itself. Its
/// `cleanup` reads and writes this machine's own: see [`local_player`](Self::local_player).
impl Context {
    /// Saves `value`. [`saved`](Self::saved) gives it at once; the disk follows on another thread, and before the game
    /// exits.
    ///
    /// It fails for a bad name, and for a value that JSON cannot hold, such as a NaN or a picture that was made
    /// in code. A write that fails is tried
    /// again, and the window tells the player, unless the game asks [`save_error`](Self::save_error).
    pub fn save(&self, name: &str, value: &impl Serialize) -> Result<(), Error> {
        name::check(name)?;
        let json = to_json(value).map_err(|cause| Error::invalid(format!("cannot save \"{name}\": {cause}")))?;
        self.change_save(name, Some(json.into()));
        Ok(())
    }

    /// What was last saved under `name`, or `None` if nothing was. The assets in it are loaded again.
    ///
    /// If the file is damaged, it is the save before that one; with none, or if it is not a `T`, it fails. Either way, a
    /// later `save` keeps the file under another name. A recording holds each save that was read.
    pub fn saved<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        name::check(name)?;
        self.assets.restoring(|| self.read_save(name))
    }

    fn read_save<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        // Logic may not know the folder, which differs from machine to machine.
        let file = PathBuf::from(name::file(name));
        let written = self.state.saves.written.borrow().get(name).cloned();
        if let Some(SaveChange { json, .. }) = written {
            let read = |json: Arc<str>| from_json(&file, &json).map_err(|error| with_value_path::<T>(error, &json));
            return json.map(read).transpose();
        }
        match self.save_reader.read(name) {
            StoredSave::Absent => Ok(None),
            StoredSave::Found { json, is_fallback } => {
                self.state.saves.restored.borrow_mut().extend(is_fallback.then(|| name.to_owned()));
                let read = SoundId::of_earlier_run(|| read_json(&file, &json));
                let read = read.map_err(|error| with_value_path::<T>(error, &json));
                let skipped = read.as_ref().ok().map(|(_, skipped)| *skipped);
                self.save_reader.note_grasp(name, json, Grasp::of::<T>(skipped, &self.assets));
                read.map(|(value, _)| Some(value))
            }
            StoredSave::Damaged { place, cause } => Err(Error::bad_file(&file, place, cause)),
            StoredSave::Unreadable { cause } => Err(Error::io(&file, io::Error::other(cause))),
        }
    }

    /// What was last saved under `name`, or else the default. It fails only for a bad name.
    ///
    /// If the save cannot be read, the window tells the player, and the file is kept before a `save` replaces it.
    pub fn saved_or_default<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, Error> {
        name::check(name)?;
        let saved = self.saved(name).inspect_err(|error| {
            self.messages.tell(format!("A save cannot be read, so the game goes on without it. It is kept. {error}"));
        });
        Ok(saved.ok().flatten().unwrap_or_default())
    }

    /// Whether this run found that save damaged, so that [`saved`](Self::saved) gave the one before it. Tell the
    /// player.
    pub fn save_was_restored(&self, name: &str) -> bool {
        self.state.saves.restored.borrow().contains(name)
    }

    /// Why the last write of that save failed, from a tick after the call until a write succeeds. The file is as it
    /// was. A game that asks this must tell the player itself. In a match it is always `None`.
    pub fn save_error(&self, name: &str) -> Option<&str> {
        let cause = self.state.saves.errors.get(name)?;
        self.messages.leave_to_game(name);
        Some(cause)
    }

    /// The names of all saves, sorted. It fails if their folder cannot be read.
    pub fn save_names(&self) -> Result<Vec<String>, Error> {
        let stored =
            self.save_reader.names().map_err(|cause| Error::io(Path::new("the saves"), io::Error::other(cause)));
        let mut names = BTreeSet::from_iter(stored?);
        for (name, change) in self.state.saves.written.borrow().iter() {
            match change.json {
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
        self.save_reader.keep_original(name);
        let change = SaveChange::new(name, json);
        self.state.saves.written.borrow_mut().insert(name.to_owned(), change.clone());
        self.post(Effect::Save(change));
    }
}

/// A save of up to this many bytes is indented, for people to read. A grid would grow to several times its size.
const MOST_INDENTED: usize = 16 << 10;

fn to_json(value: &impl Serialize) -> Result<String, String> {
    let written = check_json(value).and_then(|()| serde_json::to_string(value).map_err(|cause| cause.to_string()));
    let mut json = written.map_err(|cause| tree::with_path(value, cause))?;
    if json.len() <= MOST_INDENTED {
        json = serde_json::to_string_pretty(value).map_err(|cause| cause.to_string())?;
    }
    json.push('\n');
    limits::TEXT_BYTES.check(json.len() as u64)?;
    Ok(json)
}
