//! From a path to an asset: out of the cache, or from its source through its decoder.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::cache::{Cache, Cached};
use super::dependencies::Dependencies;
use super::key::Key;
use super::read_log::ReadLog;
use super::search::SearchPath;
use super::watch::Watcher;
use super::{AssetFile, AssetReader, Load, Settings};
use crate::error::Error;
use crate::limits;
use crate::platform::lock;

pub(super) struct Loader {
    pub(super) search: SearchPath,
    pub(super) settings: Settings,
    pub(super) read_log: Option<ReadLog>,
    pub(super) watcher: Option<Arc<Watcher>>,
    /// The canonical paths of the assets that have been replaced, while files are watched.
    pub(super) reloaded: Option<Arc<Mutex<HashSet<PathBuf>>>>,
    pub(super) cache: Mutex<Cache<Arc<LoadRecord>>>,
    /// The assets that others have consulted, while files are watched.
    pub(super) consulted: Mutex<HashMap<Key, HashAgain>>,
}

/// What one asset is made from.
#[derive(Default)]
pub(super) struct LoadRecord {
    pub(super) dependencies: Arc<Dependencies>,
    /// By canonical path, each with a function that loads it again.
    pub(super) optional_parts: HashMap<PathBuf, CheckPart>,
    /// The size of the files that it read.
    pub(super) bytes_read: u64,
    /// What each asset in it weighs by itself, at any depth, so that one that several parts share counts once.
    pub(super) weights: HashMap<Key, u64>,
    /// The assets that are being decoded, from the outermost down to this one.
    chain: Vec<Key>,
}

/// Loads an asset and hashes it.
type HashAgain = fn(&Arc<Loader>, &Path) -> Option<u64>;
type CheckPart = fn(&Arc<Loader>, &Path) -> Result<(), Error>;

impl LoadRecord {
    /// The chain of a part of this asset. Files that load each other would otherwise never end.
    fn chain_to(&self, part: &Key) -> Result<Vec<Key>, Error> {
        let refuse = |cause: &str| Error::bad_file(part.path(), "the files that it uses", cause);
        if self.chain.contains(part) {
            return Err(refuse("they lead back to it"));
        }
        limits::NESTING.check(self.chain.len() as u64 + 1).map_err(|cause| refuse(&cause))?;
        Ok(self.chain.iter().chain([part]).cloned().collect())
    }
}

impl Loader {
    pub(super) fn new(dir: &Path) -> Self {
        let (search, settings) = (SearchPath::new(dir), Settings::default());
        Self {
            search,
            settings,
            read_log: None,
            watcher: None,
            reloaded: None,
            cache: Mutex::default(),
            consulted: Mutex::default(),
        }
    }

    /// The same settings, with an empty cache.
    pub(super) fn fork(&self) -> Self {
        Self {
            search: self.search.clone(),
            settings: self.settings.clone(),
            read_log: self.read_log.clone(),
            watcher: self.watcher.clone(),
            reloaded: self.reloaded.clone(),
            cache: Mutex::default(),
            consulted: Mutex::default(),
        }
    }

    pub(super) fn canonical(&self, path: &Path) -> PathBuf {
        self.search.source(path).canonical(path)
    }

    pub(super) fn key<T: Load>(&self, path: &Path) -> Key {
        Key::of::<T>(self.canonical(path))
    }

    /// Watches `path`, which is about to be looked at.
    pub(super) fn watch(&self, record: &mut LoadRecord, path: &Path, is_listed: bool) {
        if let Some(watcher) = self.watcher.as_ref().filter(|_| self.search.source(path).can_change()) {
            Arc::make_mut(&mut record.dependencies).add(watcher, path, is_listed);
        }
    }

    /// `path` has been found already. All that the asset is made from is added to `outer`, also if it fails.
    pub(super) fn load<T: Load>(self: &Arc<Self>, path: &Path, outer: &mut LoadRecord) -> Result<T, Error> {
        self.watch(outer, path, false);
        let key = self.key::<T>(path);
        let cached = lock(&self.cache).get::<T>(&key);
        if let Some(Cached { asset, record, .. }) = cached {
            Arc::make_mut(&mut outer.dependencies).add_part(&record.dependencies);
            outer.weights.extend(record.weights.clone());
            return Ok(asset);
        }

        // The cache is not locked meanwhile: decoding is slow, and may load other assets.
        let begun = LoadRecord { chain: outer.chain_to(&key)?, ..LoadRecord::default() }.into();
        let mut file = AssetFile::new(path, AssetReader { loader: Arc::clone(self), record: begun });
        let decoded = file.decode::<T>();
        let mut record = std::mem::take(&mut *lock(&file.reader.record));
        Arc::make_mut(&mut outer.dependencies).add_part(&record.dependencies);
        let asset = decoded?;
        let outdated = lock(&self.cache).outdated_record(&key);
        if let Some(old) = outdated {
            self.check_lost_parts(&old, &record)?;
            self.note_reloaded(&key);
        }
        record.chain = Vec::new();
        let parts: u64 = record.weights.values().sum();
        let weight = asset.weight(record.bytes_read + parts);
        record.weights.insert(key.clone(), weight.saturating_sub(parts));
        outer.weights.extend(record.weights.clone());
        let new = Cached { asset, weight, record: Arc::new(record) };
        Ok(lock(&self.cache).insert(key, new, self.watcher.is_some()))
    }

    /// As `load`, but `outer` depends only on the asset's hash.
    pub(super) fn consult<T: Load + Hash>(self: &Arc<Self>, path: &Path, outer: &mut LoadRecord) -> Result<T, Error> {
        let mut own = LoadRecord { chain: outer.chain.clone(), ..LoadRecord::default() };
        let loaded = self.load::<T>(path, &mut own);
        let dependencies = Arc::make_mut(&mut outer.dependencies);
        match &loaded {
            Ok(asset) if self.watcher.is_some() => {
                let again: HashAgain =
                    |loader, path| Some(hash(&loader.load::<T>(path, &mut LoadRecord::default()).ok()?));
                let key = self.key::<T>(path);
                lock(&self.consulted).insert(key.clone(), again);
                dependencies.add_consulted(key, hash(asset));
            }
            _ => dependencies.add_part(&own.dependencies),
        }
        loaded
    }

    pub(super) fn note_reloaded(&self, key: &Key) {
        if let Some(paths) = &self.reloaded {
            lock(paths).insert(key.path().to_owned());
        }
    }

    /// Fails if the version before had an optional part that the new one looked for and did not get.
    fn check_lost_parts(self: &Arc<Self>, old: &LoadRecord, new: &LoadRecord) -> Result<(), Error> {
        let is_lost = |path: &Path| !new.optional_parts.contains_key(path) && new.dependencies.leads_to(path);
        old.optional_parts.iter().filter(|(path, _)| is_lost(path)).try_for_each(|(path, check)| check(self, path))
    }
}

fn hash(asset: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(asset)
}
