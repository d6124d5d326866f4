//! Where assets are looked for, and the cache of those that were loaded.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::journal::Journal;
use super::timeline::TimelineSettings;
use super::{Decode, Reader};
use crate::error::Error;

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
    cache: Arc<Mutex<Cache>>,
}

type Cache = HashMap<(TypeId, PathBuf), Entry>;

struct Entry {
    asset: Box<dyn Any + Send + Sync>,
    sources: Vec<(PathBuf, u32)>,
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
        Self { roots, timelines: TimelineSettings::default(), journal: None, cache: Arc::default() }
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

    fn with_settings(mut self, change: impl FnOnce(&mut TimelineSettings)) -> Self {
        change(&mut self.timelines);
        Self { cache: Arc::default(), ..self }
    }

    /// The asset at `path`, which is absolute or starts at the asset folder. A file is decoded once.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T, Error> {
        self.load_found(&self.find(path.as_ref())?, &mut Vec::new())
    }

    pub(super) fn find(&self, path: &Path) -> Result<PathBuf, Error> {
        let mut tried: Vec<PathBuf> = self.roots.iter().map(|root| root.join(path)).collect();
        tried.dedup();
        let found = tried.iter().find(|place| place.exists()).cloned();
        found.ok_or_else(|| Error::NotFound { path: path.to_owned(), tried })
    }

    /// Adds the files that the asset is made from to `sources`.
    pub(super) fn load_found<T: Decode>(&self, path: &Path, sources: &mut Vec<(PathBuf, u32)>) -> Result<T, Error> {
        let key = (TypeId::of::<T>(), path.to_owned());
        if let Some(entry) = self.cache().get(&key)
            && let Some(asset) = entry.asset.downcast_ref::<T>()
        {
            sources.extend_from_slice(&entry.sources);
            return Ok(asset.clone());
        }
        // The cache is not locked here: decoding is slow, and may load other assets.
        let mut reader = Reader { assets: self, sources: Vec::new() };
        let asset = T::decode(path, &mut reader)?;
        sources.extend_from_slice(&reader.sources);
        self.cache().insert(key, Entry { asset: Box::new(asset.clone()), sources: reader.sources });
        Ok(asset)
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").field("roots", &self.roots).finish_non_exhaustive()
    }
}
