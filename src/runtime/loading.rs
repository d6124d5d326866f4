//! Loading in the background. When a load finishes is input, so logic learns of it only from the state.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::Context;
use crate::assets::{Asset, Assets};
use crate::error::Error;
use crate::platform::Workers;

/// Each decodes one file at a time, with that file's memory.
const THREADS: usize = 3;

/// An asset that [`Context::load_later`] is loading. Clones stand for the same load.
pub struct Loading<T> {
    id: u64,
    result: Arc<OnceLock<Result<T, Error>>>,
}

impl<T: Asset> Loading<T> {
    /// `None` until the tick in which the load finishes, and from then on always the same result.
    pub fn get(&self, ctx: &Context) -> Option<Result<T, Error>> {
        if ctx.state.loads.borrow().pending.contains(&self.id) {
            return None;
        }
        self.result.get().map(|result| result.as_ref().cloned().map_err(Error::duplicate))
    }
}

impl<T> Clone for Loading<T> {
    fn clone(&self) -> Self {
        Self { id: self.id, result: Arc::clone(&self.result) }
    }
}

/// It does not show whether the thread is done, which logic may not know.
impl<T> fmt::Debug for Loading<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Loading({})", self.id)
    }
}

impl Context {
    /// Starts to load the asset at `path` on another thread. It finishes in a later tick, never in this one.
    ///
    /// In a window that is whenever the file is ready, and a replay repeats it. With no window it is the next tick.
    pub fn load_later<T: Asset>(&self, path: impl AsRef<Path>) -> Loading<T> {
        let id = self.state.loads.borrow_mut().start();
        self.load_jobs.borrow_mut().start(id, &self.assets, path.as_ref())
    }

    /// For a loading bar: the share of the loads that have finished, of those that were started since there was last
    /// none under way. It is 1 exactly when none is.
    pub fn load_progress(&self) -> f32 {
        let loads = self.state.loads.borrow();
        if loads.pending.is_empty() { 1.0 } else { 1.0 - loads.pending.len() as f32 / loads.batch as f32 }
    }
}

/// The loads as logic sees them. A load's id is the number of those that were started before it.
#[derive(Clone, Default)]
pub(super) struct Loads {
    started: u64,
    pending: BTreeSet<u64>,
    /// How many were started since none was pending.
    batch: u64,
}

impl Loads {
    fn start(&mut self) -> u64 {
        let id = self.started;
        self.started += 1;
        self.batch = if self.pending.is_empty() { 1 } else { self.batch + 1 };
        self.pending.insert(id);
        id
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
pub(super) struct LoadJobs {
    workers: Workers,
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
        Self { workers: Workers::new("loader", THREADS), jobs: HashMap::new() }
    }

    fn start<T: Asset>(&mut self, id: u64, assets: &Assets, path: &Path) -> Loading<T> {
        let loading = Loading { id, result: Arc::default() };
        let (result, assets, path) = (Arc::clone(&loading.result), assets.clone(), path.to_owned());
        self.jobs.entry(id).or_default().push(result.clone());
        self.workers.run(move || {
            let loaded = catch_unwind(AssertUnwindSafe(|| assets.load(&path)));
            let panicked = |_| Err(Error::bad_file(&path, "its content", "the code that loads it panicked"));
            result.get_or_init(|| loaded.unwrap_or_else(panicked));
        });
        loading
    }

    pub(super) fn is_done(&self, id: u64) -> bool {
        self.jobs.get(&id).into_iter().flatten().all(|job| job.is_done())
    }

    /// Waits for it, if it must.
    pub(super) fn finish(&mut self, id: u64) {
        self.jobs.remove(&id).into_iter().flatten().for_each(|job| job.wait_until_done());
    }
}
