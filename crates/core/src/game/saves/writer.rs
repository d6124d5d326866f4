//! Writes saves on another thread. Of several changes to one save that wait together, only the last is written.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::disk::{AT_START, Apply, BEFORE_FAILURE, Job, Kind, Known, REWOUND, SaveFiles};
use super::grasp::{Grasp, Readings};
use crate::error::Error;
use crate::file;
use crate::platform::{self, Workers, lock};

/// The waits between the first tries of a write. A virus scanner holds a new file for about this long.
const QUICK_RETRIES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(50)];
const NOT_KEPT: &str = "nothing is kept after a replay";

#[derive(Clone)]
pub(in crate::game) struct SaveChange {
    pub(super) name: String,
    /// `None` deletes it.
    pub(in crate::game) json: Option<Arc<str>>,
    /// A function, so that a game which never saves links none of the code that reads and writes the files.
    pub(super) apply: Apply,
}

impl SaveChange {
    pub(in crate::game) fn new(name: &str, json: Option<Arc<str>>) -> Self {
        Self { name: name.to_owned(), json, apply: |files, job, known| files.change(job, known) }
    }
}

/// What has led to a change.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::game) enum Occasion {
    Play,
    /// The game has failed or panicked, so its state may be broken.
    Failure,
    Rewind,
}

/// By name, why each save's newest write failed, if it did.
pub(in crate::game) type Outcomes = BTreeMap<String, Option<String>>;

pub(in crate::game) struct SaveWriter {
    /// `None` after a replay, where every write fails.
    folder: Option<PathBuf>,
    shared: Arc<Shared>,
    worker: Workers,
    /// The newest change of each save, and what led to it.
    latest: HashMap<String, (Option<Arc<str>>, Occasion)>,
    /// By name, as far as their outcomes have been taken.
    failures: BTreeMap<String, String>,
    /// Some change has an outcome that has not been taken, or waits to be tried again.
    is_expecting: bool,
}

struct Shared {
    readings: Readings,
    queue: Mutex<Queue>,
    became_idle: Condvar,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(String, Job)>,
    is_busy: bool,
    outcomes: Outcomes,
    failed: BTreeMap<String, Job>,
    /// What this run has last put into each save's file.
    written: HashMap<String, Option<Arc<str>>>,
}

impl SaveWriter {
    pub(super) fn new(folder: Option<PathBuf>, readings: Readings) -> Self {
        let shared = Arc::new(Shared { readings, queue: Mutex::default(), became_idle: Condvar::new() });
        let (latest, failures) = Default::default();
        Self { folder, shared, worker: Workers::new("saves", 1), latest, failures, is_expecting: false }
    }

    pub(in crate::game) fn submit(&mut self, SaveChange { name, json, apply }: SaveChange, occasion: Occasion) {
        self.is_expecting = true;
        let Some(folder) = self.folder.clone() else {
            lock(&self.shared.queue).outcomes.insert(name, Some(NOT_KEPT.into()));
            return;
        };
        if self.latest.is_empty() {
            self.worker.run(move || file::remove_abandoned_drafts(&folder));
        }
        let mut job = Job { copies: self.copies_before(&name, occasion), json: json.clone(), apply };
        job.copies.retain(|(_, copy)| Some(copy) != json.as_ref());
        self.latest.insert(name.clone(), (json, occasion));

        let mut queue = lock(&self.shared.queue);
        let earlier = queue.waiting.iter().position(|(other, _)| *other == name);
        if let Some((_, earlier)) = earlier.and_then(|index| queue.waiting.remove(index)) {
            job.copies.splice(..0, earlier.copies);
        }
        queue.waiting.push_back((name, job));
        drop(queue);
        self.wake();
    }

    /// An earlier process has made that change for this run.
    pub(in crate::game) fn assume_written(&mut self, change: SaveChange) {
        lock(&self.shared.queue).written.insert(change.name, change.json);
    }

    /// What must stay recoverable when that save changes on that `occasion`.
    fn copies_before(&self, name: &str, occasion: Occasion) -> Vec<(Kind, Arc<str>)> {
        let at_start = || {
            let reading = self.shared.readings.get(name).filter(|reading| !matches!(reading.grasp, Grasp::Hidden));
            reading.map(|reading| reading.json)
        };
        let copies = match (occasion, self.latest.get(name).cloned()) {
            (Occasion::Failure, Some((latest, _))) => vec![(BEFORE_FAILURE, latest)],
            (Occasion::Failure, None) => vec![(BEFORE_FAILURE, at_start())],
            // One rewind takes many steps, and only the first leaves the furthest point.
            (Occasion::Rewind, Some((latest, Occasion::Play | Occasion::Failure))) => {
                vec![(AT_START, at_start()), (REWOUND, latest)]
            }
            (Occasion::Play | Occasion::Rewind, _) => Vec::new(),
        };
        copies.into_iter().filter_map(|(kind, json)| Some((kind, json?))).collect()
    }

    /// Takes the outcomes after that many `ticks`. Once in each second of game time, it first tries the failed writes again.
    pub(in crate::game) fn follow_up(&mut self, ticks: u64, rate: u32, waits: bool) -> Outcomes {
        if ticks.is_multiple_of(rate.into()) {
            self.retry();
        }
        self.take_outcomes(waits)
    }

    fn retry(&mut self) {
        let mut queue = lock(&self.shared.queue);
        if queue.is_busy || queue.failed.is_empty() {
            return;
        }
        // `write_all` takes the copies from the one that failed.
        let again =
            |(name, job): (&String, &Job)| (name.clone(), Job { json: job.json.clone(), copies: Vec::new(), ..*job });
        queue.waiting = queue.failed.iter().map(again).collect();
        drop(queue);
        self.wake();
    }

    fn wake(&self) {
        let Some(folder) = self.folder.clone() else { return };
        if !std::mem::replace(&mut lock(&self.shared.queue).is_busy, true) {
            let shared = Arc::clone(&self.shared);
            self.worker.run(move || shared.write_all(&folder));
        }
    }

    #[inline]
    pub(in crate::game) fn is_expecting(&self) -> bool {
        self.is_expecting
    }

    /// Those since the last call. If `waits`, every change so far has one.
    pub(in crate::game) fn take_outcomes(&mut self, waits: bool) -> Outcomes {
        let mut queue = if waits { self.shared.wait_until_idle() } else { lock(&self.shared.queue) };
        self.is_expecting = queue.is_busy || !queue.failed.is_empty();
        for (name, outcome) in &queue.outcomes {
            match outcome {
                Some(cause) => self.failures.insert(name.clone(), cause.clone()),
                None => self.failures.remove(name),
            };
        }
        std::mem::take(&mut queue.outcomes)
    }

    /// Drops the outcomes so far, since they are those of a replay's own ticks.
    pub(in crate::game) fn forget_outcomes(&mut self) {
        self.take_outcomes(false);
        self.failures.clear();
    }

    /// The saves whose last write has failed, each with the cause.
    pub(in crate::game) fn failures(&self) -> &BTreeMap<String, String> {
        &self.failures
    }

    /// Waits for the disk. It fails for a write that has failed for good, unless the game `has_heard` of that.
    pub(in crate::game) fn finish(&mut self, has_heard: impl Fn(&str) -> bool) -> Result<(), Error> {
        self.take_outcomes(true);
        self.retry();
        self.take_outcomes(true);
        lock(&self.shared.queue).failed.clear();
        let unheard = std::mem::take(&mut self.failures).into_iter().find(|(name, _)| !has_heard(name));
        let Some((folder, (name, cause))) = self.folder.as_ref().zip(unheard) else { return Ok(()) };
        Err(Error::io(SaveFiles::new(folder, &name).path(), io::Error::other(cause)))
    }
}

impl Drop for SaveWriter {
    fn drop(&mut self) {
        // A failure has been logged.
        let _ = self.finish(|_| true);
    }
}

impl Shared {
    fn wait_until_idle(&self) -> MutexGuard<'_, Queue> {
        self.became_idle.wait_while(lock(&self.queue), |queue| queue.is_busy).unwrap_or_else(PoisonError::into_inner)
    }

    fn write_all(&self, folder: &Path) {
        let mut queue = lock(&self.queue);
        while let Some((name, mut job)) = queue.waiting.pop_front() {
            let failed = queue.failed.remove(&name);
            let has_failed_before = failed.is_some();
            job.copies.splice(..0, failed.into_iter().flat_map(|failed| failed.copies));
            let known =
                Known { reading: self.readings.get(&name), written: queue.written.get(&name).cloned().flatten() };
            drop(queue);
            let files = SaveFiles::new(folder, &name);
            let outcome =
                if has_failed_before { (job.apply)(&files, &job, &known) } else { insist(&files, &job, &known) };
            queue = lock(&self.queue);
            match outcome {
                Ok(true) => _ = queue.written.insert(name.clone(), job.json),
                Ok(false) => {}
                Err(_) => _ = queue.failed.insert(name.clone(), job),
            }
            queue.outcomes.insert(name, outcome.err().map(|cause| cause.to_string()));
        }
        queue.is_busy = false;
        self.became_idle.notify_all();
    }
}

fn insist(files: &SaveFiles<'_>, job: &Job, known: &Known) -> io::Result<bool> {
    for wait in QUICK_RETRIES {
        match (job.apply)(files, job, known) {
            Ok(has_changed) => return Ok(has_changed),
            Err(_) => platform::sleep(wait),
        }
    }
    (job.apply)(files, job, known).inspect_err(|cause| log::error!("cannot change {}: {cause}", files.path().display()))
}
