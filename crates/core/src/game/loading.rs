//! Loading in the background. When a load finishes is input, so logic learns of it only from the state.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::assets::{Asset, Assets};
use crate::error::Error;
use crate::platform::Workers;

/// Each decodes one file at a time, with that file's memory.
const THREADS: usize = 3;

/// Empty until its thread is done.
pub(super) type Outcome<T> = Arc<OnceLock<Result<T, Error>>>;

/// The loads as logic sees them. A load's id is the number of those that were started before it.
#[derive(Clone, Default)]
pub(super) struct Loads {
    started: u64,
    pending: BTreeSet<u64>,
    /// How many were started since none was pending.
    batch: u64,
}

impl Loads {
    pub(super) fn start(&mut self) -> u64 {
        let id = self.started;
        self.started += 1;
        self.batch = if self.pending.is_empty() { 1 } else { self.batch + 1 };
        self.pending.insert(id);
        id
    }

    pub(super) fn progress(&self) -> f32 {
        if self.pending.is_empty() { 1.0 } else { 1.0 - self.pending.len() as f32 / self.batch as f32 }
    }

    #[inline]
    pub(super) fn pending(&self) -> &BTreeSet<u64> {
        &self.pending
    }

    pub(super) fn finish(&mut self, id: u64) {
        self.pending.remove(&id);
    }
}

/// The loads as they really go.
#[derive(Clone)]
pub(super) struct LoadJobs {
    /// A fork shares them, since it may wait for a job that has not begun.
    workers: Arc<Workers>,
    /// By id, until logic is told of them. A tick that runs again starts its load again, and a snapshot may hold either.
    jobs: HashMap<u64, Vec<Arc<dyn Job>>>,
}

/// The result of a load of any kind.
trait Job: Send + Sync {
    fn is_done(&self) -> bool;
    fn wait_until_done(&self);
}

impl<T: Send + Sync> Job for OnceLock<T> {
    fn is_done(&self) -> bool {
        self.get().is_some()
    }

    fn wait_until_done(&self) {
        self.wait();
    }
}

impl LoadJobs {
    pub(super) fn new() -> Self {
        Self { workers: Arc::new(Workers::new("loader", THREADS)), jobs: HashMap::new() }
    }

    pub(super) fn start<T: Asset>(&mut self, id: u64, assets: &Assets, path: &Path) -> Outcome<T> {
        let outcome = Outcome::default();
        let (result, assets, path) = (Arc::clone(&outcome), assets.clone(), path.to_owned());
        self.jobs.entry(id).or_default().push(result.clone());
        self.workers.run(move || {
            let loaded = catch_unwind(AssertUnwindSafe(|| assets.load(&path)));
            let panicked = |_| Err(Error::bad_file(&path, "its content", "the code that loads it panicked"));
            result.get_or_init(|| loaded.unwrap_or_else(panicked));
        });
        outcome
    }

    pub(super) fn is_done(&self, id: u64) -> bool {
        self.jobs.get(&id).into_iter().flatten().all(|job| job.is_done())
    }

    /// Waits for it, if it must.
    pub(super) fn finish(&mut self, id: u64) {
        self.jobs.remove(&id).into_iter().flatten().for_each(|job| job.wait_until_done());
    }
}
