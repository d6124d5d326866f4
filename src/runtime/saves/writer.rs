//! Writes saves on another thread. Of several changes to one save that wait together, only the last is written.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::disk::SaveFiles;
use crate::error::Error;
use crate::file;
use crate::platform::{Workers, lock};

pub(in crate::runtime) struct SaveChange {
    pub(in crate::runtime) name: String,
    /// `None` deletes it.
    pub(in crate::runtime) json: Option<Arc<str>>,
    /// The game could not read the file that this replaces.
    pub(in crate::runtime) replaces_misfit: bool,
}

/// By name, how each save's newest write went.
pub(in crate::runtime) type Outcomes = BTreeMap<String, io::Result<()>>;

pub(in crate::runtime) struct SaveWriter {
    shared: Arc<Shared>,
    worker: Workers,
    /// Some change has an outcome that has not been taken.
    is_expecting: bool,
    has_tidied: bool,
}

struct Shared {
    folder: PathBuf,
    queue: Mutex<Queue>,
    became_idle: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: Vec<SaveChange>,
    is_busy: bool,
    outcomes: Outcomes,
    /// They are tried once more when the game ends.
    failed: BTreeMap<String, SaveChange>,
}

impl SaveWriter {
    pub(in crate::runtime) fn new(folder: PathBuf) -> Self {
        let shared = Arc::new(Shared { folder, queue: Mutex::default(), became_idle: Condvar::new() });
        Self { shared, worker: Workers::new("saves", 1), is_expecting: false, has_tidied: false }
    }

    pub(in crate::runtime) fn submit(&mut self, mut change: SaveChange) {
        self.is_expecting = true;
        if !std::mem::replace(&mut self.has_tidied, true) {
            let folder = self.shared.folder.clone();
            self.worker.run(move || file::remove_abandoned_drafts(&folder));
        }
        let mut queue = lock(&self.shared.queue);
        if let Some(index) = queue.waiting.iter().position(|earlier| earlier.name == change.name) {
            change.replaces_misfit |= queue.waiting.remove(index).replaces_misfit;
        }
        queue.waiting.push(change);
        let was_busy = std::mem::replace(&mut queue.is_busy, true);
        drop(queue);
        if !was_busy {
            let shared = Arc::clone(&self.shared);
            self.worker.run(move || shared.write_all());
        }
    }

    #[inline]
    pub(in crate::runtime) fn is_expecting(&self) -> bool {
        self.is_expecting
    }

    /// Those since the last call. If `waits`, every change so far has one.
    pub(in crate::runtime) fn take_outcomes(&mut self, waits: bool) -> Outcomes {
        let mut queue = if waits { self.shared.wait_until_idle() } else { lock(&self.shared.queue) };
        self.is_expecting = queue.is_busy;
        std::mem::take(&mut queue.outcomes)
    }

    /// Waits for the disk. It fails for a write whose failure logic had no tick left to hear of.
    pub(in crate::runtime) fn finish(&mut self) -> Result<(), Error> {
        let unheard = self.take_outcomes(true);
        let failed = std::mem::take(&mut lock(&self.shared.queue).failed);
        let mut outcome = Ok(());
        for (name, change) in failed {
            if let Err(source) = change.apply(&self.shared.folder)
                && unheard.contains_key(&name)
            {
                outcome = Err(Error::io(SaveFiles::new(&self.shared.folder, &name).path(), source));
            }
        }
        outcome
    }
}

impl Drop for SaveWriter {
    fn drop(&mut self) {
        // A failure has been logged.
        let _ = self.finish();
    }
}

impl Shared {
    fn wait_until_idle(&self) -> MutexGuard<'_, Queue> {
        self.became_idle.wait_while(lock(&self.queue), |queue| queue.is_busy).unwrap_or_else(PoisonError::into_inner)
    }

    fn write_all(&self) {
        let mut queue = lock(&self.queue);
        while !queue.waiting.is_empty() {
            let mut change = queue.waiting.remove(0);
            change.replaces_misfit |= queue.failed.remove(&change.name).is_some_and(|failed| failed.replaces_misfit);
            drop(queue);
            let outcome = change.apply(&self.folder);
            queue = lock(&self.queue);
            let (name, has_failed) = (change.name.clone(), outcome.is_err());
            if has_failed {
                queue.failed.insert(name.clone(), change);
            }
            queue.outcomes.insert(name, outcome);
        }
        queue.is_busy = false;
        self.became_idle.notify_all();
    }
}

impl SaveChange {
    fn apply(&self, folder: &Path) -> io::Result<()> {
        let files = SaveFiles::new(folder, &self.name);
        let outcome = match &self.json {
            Some(json) => files.write(json, self.replaces_misfit),
            None => files.delete(),
        };
        outcome.inspect_err(|cause| log::error!("cannot change the save {}: {cause}", files.path().display()))
    }
}
