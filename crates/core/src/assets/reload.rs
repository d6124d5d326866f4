//! Hot reload: loads again what the game has asked for, when anything that it was made from has changed.

use std::any::TypeId;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::Load;
use super::dependencies::{Dependencies, Survey};
use super::key::Key;
use super::loader::{LoadRecord, Loader};
use super::watch::Watcher;
use crate::error::Error;
use crate::platform::lock;

/// Shared by a loader and those with other settings that were made from it.
pub(super) struct Reloader {
    pub(super) watcher: Arc<Watcher>,
    requests: Mutex<HashMap<RequestId, Request>>,
    errors: Mutex<Vec<String>>,
    /// Only `new` names it, so a game that makes no `Reloader` does not link it.
    reload_changed: fn(&Self) -> usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct RequestId {
    loader_address: usize,
    kind: TypeId,
    spelling: PathBuf,
}

/// A call to `load` that succeeded.
#[derive(Clone)]
struct Request {
    loader: Arc<Loader>,
    /// Where the file was found.
    path: PathBuf,
    /// Where that led for the last good version.
    key: Key,
    /// Of the last attempt.
    dependencies: Arc<Dependencies>,
    error: Option<String>,
    load_again: fn(&mut Request) -> Result<(), Error>,
}

impl Reloader {
    pub(super) fn new(watcher: Watcher) -> Self {
        let (requests, errors) = Default::default();
        Self { watcher: Arc::new(watcher), requests, errors, reload_changed: Self::reload_changed }
    }

    /// From now on it reloads what `loader` found at `path` for `spelling`.
    pub(super) fn follow<T: Load>(&self, loader: &Arc<Loader>, spelling: &Path, path: PathBuf, record: LoadRecord) {
        let loader_address = Arc::as_ptr(loader).addr();
        let id = RequestId { loader_address, kind: TypeId::of::<T>(), spelling: spelling.to_owned() };
        let request = Request {
            loader: Arc::clone(loader),
            key: loader.key::<T>(&path),
            path,
            dependencies: record.dependencies,
            error: None,
            load_again: load_again::<T>,
        };
        let mut requests = lock(&self.requests);
        // If it was freed and is loaded again, what was seen before still tells of a change in between.
        let key = request.key.clone();
        requests.entry(id).or_insert(request).key = key;
    }

    /// Returns how many assets it replaced.
    pub(super) fn reload(&self) -> usize {
        (self.reload_changed)(self)
    }

    fn reload_changed(&self) -> usize {
        let Some(changed) = self.watcher.settled_changes() else { return 0 };
        let mut replaced = HashSet::new();
        for (id, mut request) in self.outdated_requests(changed) {
            request.error = (request.load_again)(&mut request).err().map(|error| error.to_string());
            if request.error.is_none() {
                lock(&request.loader.cache).add_spelling(&id.spelling, request.key.clone());
                request.loader.note_reloaded(&request.key);
                if replaced.insert((id.loader_address, request.key.clone())) {
                    log::info!("reloaded {}", request.path.display());
                }
            }
            lock(&self.requests).insert(id, request);
        }
        self.gather_errors();
        replaced.len()
    }

    pub(super) fn errors(&self) -> Vec<String> {
        lock(&self.errors).clone()
    }

    /// Also marks what is outdated in the caches.
    fn outdated_requests(&self, changed: HashSet<PathBuf>) -> HashMap<RequestId, Request> {
        let mut survey = Survey::new(&self.watcher, changed);
        let mut loaders = FxHashMap::default();
        for (id, request) in lock(&self.requests).iter() {
            loaders.entry(id.loader_address).or_insert_with(|| Arc::clone(&request.loader));
        }
        // What was consulted is loaded again first, to tell whether those who consulted it need to be.
        for loader in loaders.values().filter(|loader| !lock(&loader.consulted).is_empty()) {
            lock(&loader.cache).mark_outdated(|record| survey.outdates(&record.dependencies));
            let consulted = lock(&loader.consulted).clone();
            for (key, hash_again) in consulted {
                let hash = hash_again(loader, key.path());
                survey.note_hash(key, hash);
            }
        }
        let all = lock(&self.requests);
        let outdated = all.iter().filter(|(_, request)| survey.outdates(&request.dependencies));
        let requests: HashMap<_, _> = outdated.map(|(id, request)| (id.clone(), request.clone())).collect();
        drop(all);
        for loader in loaders.values() {
            let mut cache = lock(&loader.cache);
            cache.mark_outdated(|record| survey.outdates(&record.dependencies));
            requests.values().for_each(|request| cache.mark_one_outdated(&request.key));
        }
        requests
    }

    fn gather_errors(&self) {
        let mut errors: Vec<_> = lock(&self.requests).values().filter_map(|request| request.error.clone()).collect();
        errors.sort();
        errors.dedup();
        let mut known = lock(&self.errors);
        errors.iter().filter(|error| !known.contains(error)).for_each(|error| log::error!("cannot reload: {error}"));
        *known = errors;
    }
}

fn load_again<T: Load>(request: &mut Request) -> Result<(), Error> {
    let mut record = LoadRecord::default();
    let loaded = request.loader.load::<T>(&request.path, &mut record);
    request.dependencies = record.dependencies;
    let new = loaded?;
    let old_key = std::mem::replace(&mut request.key, request.loader.key::<T>(&request.path));
    // A link now leads to another file.
    if old_key != request.key {
        lock(&request.loader.cache).supersede(&old_key, &new);
    }
    Ok(())
}
