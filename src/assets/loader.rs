//! Where assets are looked for, and the cache of those that were loaded.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::embedded::{self, Embedded, Entry};
use super::journal::Journal;
use super::reload::Reloader;
use super::timeline::TimelineSettings;
use super::trail::Trail;
use super::{Decode, Reader};
use crate::error::Error;
use crate::picture::Sheet;
use crate::platform::lock;

/// A kind of file that can be loaded, such as an [`Image`](crate::Image) or a [`Sheet`](crate::Sheet). Sealed.
pub trait Asset: Decode {}

impl<T: Decode> Asset for T {}

/// Finds, reads and caches files. `Context::load` uses one; make your own to load on another thread or in a tool.
///
/// Clones share their cache.
#[derive(Clone)]
pub struct Assets {
    pub(super) roots: Vec<PathBuf>,
    pub(super) timelines: TimelineSettings,
    pub(super) journal: Option<Journal>,
    pub(super) reloader: Option<Arc<Reloader>>,
    embedded: Option<Embedded>,
    cache: Arc<Mutex<HashMap<Key, Cached>>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key(TypeId, PathBuf);

impl Key {
    pub(super) fn of<T: Decode>(path: PathBuf) -> Self {
        Self(TypeId::of::<T>(), path)
    }
}

struct Cached {
    asset: Box<dyn Any + Send + Sync>,
    trail: Trail,
}

impl Assets {
    /// Loads from the folder `dir`.
    ///
    /// A relative `dir` is looked for beside the executable, in the package that `cargo` is running, in the package
    /// whose `target` folder holds the executable, and in the working folder, in that order.
    pub fn new(dir: impl AsRef<Path>) -> Self {
        let exe = std::env::current_exe().ok();
        let beside = exe.as_deref().and_then(Path::parent);
        let package = beside.and_then(|dir| dir.ancestors().find(|dir| dir.join("Cargo.toml").is_file()));
        let running = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let working = std::env::current_dir().unwrap_or_default();
        let mut roots = Vec::new();
        for base in [beside, running.as_deref(), package, Some(&working)].into_iter().flatten() {
            let root = base.join(&dir);
            if !roots.contains(&root) {
                roots.push(root);
            }
        }
        Self {
            roots,
            timelines: TimelineSettings::default(),
            journal: None,
            reloader: None,
            embedded: None,
            cache: Arc::default(),
        }
    }

    /// Looks in `embedded` before the disk; with hot reload, after it.
    #[must_use]
    pub fn with_embedded(mut self, embedded: Embedded) -> Self {
        self.roots.retain(|root| embedded::plain(root).is_none());
        self.roots.insert(if self.reloader.is_some() { self.roots.len() } else { 0 }, embedded.root());
        self.embedded = Some(embedded);
        self.with_settings(|_| {})
    }

    /// Registers `dir` as the root of the pack `name`. The texture and audio paths of the timelines under it start
    /// there, and `name://path` leads there from any timeline. The asset folder is the pack `project`.
    ///
    /// A relative `dir` starts at the asset folder. Like the other settings, this starts a cache of its own.
    #[must_use]
    pub fn with_pack(self, name: impl Into<String>, dir: impl AsRef<Path>) -> Self {
        let name = name.into();
        self.with_settings(|settings| {
            settings.packs.retain(|(known, _)| *known != name);
            settings.packs.push((name, dir.as_ref().to_owned()));
        })
    }

    /// Adds a folder that is searched, to any depth, when a timeline refers to another by name. With none, the top
    /// file's folder is searched. A relative `dir` starts at the asset folder.
    #[must_use]
    pub fn with_library(self, dir: impl AsRef<Path>) -> Self {
        self.with_settings(|settings| settings.libraries.push(dir.as_ref().to_owned()))
    }

    /// Loads timelines without their textures, for a tool or a server that samples them and never draws.
    #[must_use]
    pub fn without_timeline_textures(self) -> Self {
        self.with_settings(|settings| settings.skips_textures = true)
    }

    pub(super) fn with_settings(mut self, change: impl FnOnce(&mut TimelineSettings)) -> Self {
        change(&mut self.timelines);
        Self { cache: Arc::default(), ..self }
    }

    /// The asset at `path`, which is absolute or starts at the asset folder. A file is decoded once, however its path
    /// is spelled.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T, Error> {
        match &self.reloader {
            Some(reloader) => reloader.load(self, path.as_ref()),
            None => self.load_found(&self.find(path.as_ref())?, &mut Trail::default()),
        }
    }

    pub(super) fn find(&self, path: &Path) -> Result<PathBuf, Error> {
        let place = |root: &PathBuf| embedded::plain(path).unwrap_or_else(|| root.join(path));
        let mut tried: Vec<PathBuf> = self.roots.iter().map(place).collect();
        tried.dedup();
        let exists =
            |place: &&PathBuf| self.embedded(place).map_or_else(|| place.exists(), |it| !matches!(it, Entry::Missing));
        let found = tried.iter().find(exists).cloned();
        found.ok_or_else(|| Error::NotFound { path: path.to_owned(), tried })
    }

    /// Adds all that the asset is made from to `trail`, also if it fails.
    pub(super) fn load_found<T: Decode>(&self, path: &Path, trail: &mut Trail) -> Result<T, Error> {
        self.note(trail, path, false);
        let key = Key::of::<T>(self.canonical(path));
        let cached = lock(&self.cache).get(&key).and_then(|cached| {
            trail.join(&cached.trail);
            cached.asset.downcast_ref::<T>().cloned()
        });
        let asset = cached.map_or_else(|| self.decode(path, key.clone(), trail), Ok)?;
        if self.reloader.is_some() && key.0 == TypeId::of::<Sheet>() {
            trail.sheets.insert(key.1);
        }
        Ok(asset)
    }

    /// The cache is not locked meanwhile: decoding is slow, and may load other assets.
    fn decode<T: Decode>(&self, path: &Path, key: Key, outer: &mut Trail) -> Result<T, Error> {
        let mut reader = Reader { assets: self, trail: Default::default() };
        let decoded = T::decode(path, &mut reader);
        let trail = reader.trail.into_inner();
        outer.join(&trail);
        let asset = if self.reloader.is_some() { decoded?.reloadable() } else { decoded? };
        // Another thread may have been quicker.
        let mut cache = lock(&self.cache);
        let cached = cache.entry(key).or_insert_with(|| Cached { asset: Box::new(asset.clone()), trail });
        Ok(cached.asset.downcast_ref().cloned().unwrap_or(asset))
    }

    /// `None` for a path on the disk.
    pub(super) fn embedded(&self, path: &Path) -> Option<Entry> {
        self.embedded?.entry(path)
    }

    pub(super) fn canonical(&self, path: &Path) -> PathBuf {
        embedded::plain(path).or_else(|| std::fs::canonicalize(path).ok()).unwrap_or_else(|| path.to_owned())
    }

    /// Watches `path`, which is about to be looked at.
    pub(super) fn note(&self, trail: &mut Trail, path: &Path, is_listed: bool) {
        if let Some(reloader) = self.reloader.as_ref().filter(|_| embedded::plain(path).is_none()) {
            trail.note(&reloader.watcher, path, is_listed);
        }
    }

    pub(super) fn forget(&self, mut is_outdated: impl FnMut(&Trail) -> bool) {
        lock(&self.cache).retain(|_, cached| !is_outdated(&cached.trail));
    }

    /// The same for loaders that share their cache.
    pub(super) fn cache_address(&self) -> usize {
        Arc::as_ptr(&self.cache).addr()
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").field("roots", &self.roots).finish_non_exhaustive()
    }
}
