//! `Assets`: a game's handle on a loader.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::loader::{LoadRecord, Loader};
use super::read_log::{Crcs, ReadLog};
use super::reload::Reloader;
use super::watch::Watcher;
use super::{Embedded, Load, Settings};
use crate::error::Error;
use crate::platform::lock;

/// A kind of file that can be loaded, such as an [`Image`](crate::Image) or a [`Sheet`](crate::Sheet). Every [`Load`] is one.
///
/// [`Assets`] has an example.
pub trait Asset: Load {}

impl<T: Load> Asset for T {}

/// Finds, reads and caches files. `Context::load` uses one; make your own to load in a tool.
///
/// Clones share their cache. It has all that the game holds, and up to 64 MiB of what was used last.
///
/// ```no_run
/// # use truetick_core::*;
/// let assets = Assets::new("assets");
/// let hero: Sheet = assets.load("hero.aseprite")?;
/// println!("It has {} frames.", hero.frames().len());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Assets {
    loader: Arc<Loader>,
    reloader: Option<Arc<Reloader>>,
}

impl Assets {
    /// Loads from the folder `dir`.
    ///
    /// A relative `dir` is looked for beside the executable, in the package that `cargo` is running, in the package
    /// whose `target` folder holds the executable, and in the working folder, in that order.
    pub fn new(dir: impl AsRef<Path>) -> Self {
        Self { loader: Arc::new(Loader::new(dir.as_ref())), reloader: None }
    }

    /// Looks in `embedded` before the disk; with hot reload, after it.
    #[must_use]
    pub fn with_embedded(self, embedded: Embedded) -> Self {
        self.with_loader(|loader| {
            loader.search.embed(embedded);
            if loader.watcher.is_some() {
                loader.search.prefer_disk();
            }
        })
    }

    /// Changes the settings of a kind of file, which its [`Load`] gets from [`AssetReader::settings`](super::AssetReader::settings). They are known by
    /// their type, and start as its default. Like the other `with_` methods, this starts a cache of its own.
    #[must_use]
    pub fn with_settings<T: Clone + Default + Send + Sync + 'static>(self, change: impl FnOnce(&mut T)) -> Self {
        self.with_loader(|loader| loader.settings.change(change))
    }

    pub(crate) fn with_all_settings(self, settings: Settings) -> Self {
        self.with_loader(|loader| loader.settings = settings)
    }

    /// Watches the files that are loaded from now on, for [`reload`](Self::reload), and prefers the disk to embedded
    /// files. A game needs neither call: see [`Config::hot_reload`](crate::Config::hot_reload).
    #[must_use]
    pub fn with_hot_reload(mut self) -> Self {
        let reloader =
            self.reloader.get_or_insert_with(|| Arc::new(Reloader::new(Watcher::new(self.loader.search.roots()))));
        let watcher = Arc::clone(&reloader.watcher);
        self.with_loader(|loader| {
            loader.watcher = Some(watcher);
            loader.reloaded.get_or_insert_default();
            loader.search.prefer_disk();
        })
    }

    /// From now on, this loader and those made from it note each file that they read.
    pub(crate) fn with_read_log(self) -> Self {
        self.with_loader(|loader| loader.read_log = Some(ReadLog::default()))
    }

    fn with_loader(self, change: impl FnOnce(&mut Loader)) -> Self {
        let mut loader = self.loader.fork();
        change(&mut loader);
        Self { loader: Arc::new(loader), ..self }
    }

    /// The asset at `path`, which is absolute or starts at the asset folder. While it is cached, it is not decoded again
    /// however its path is spelled, and asking again by the same path makes no system call. It fails if the file is
    /// missing, damaged or past a limit, and names the place.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T, Error> {
        let spelling = path.as_ref();
        let cached = lock(&self.loader.cache).get_by_spelling(spelling);
        cached.map_or_else(|| self.find_and_load(spelling), Ok)
    }

    fn find_and_load<T: Load>(&self, spelling: &Path) -> Result<T, Error> {
        let (path, mut record) = (self.loader.search.find(spelling)?, LoadRecord::default());
        let asset = self.loader.load(&path, &mut record)?;
        let key = self.loader.key::<T>(&path);
        lock(&self.loader.cache).add_spelling(spelling, key);
        if let Some(reloader) = &self.reloader {
            reloader.follow::<T>(&self.loader, spelling, path, record);
        }
        Ok(asset)
    }

    /// Reloads the assets whose files have been saved, and tells how many it replaced. It never waits for a save, and
    /// is cheap enough for every frame. Without [`with_hot_reload`](Self::with_hot_reload) it does nothing.
    ///
    /// Drawing and playbacks follow by themselves, and `load` gives the new version. If a file is broken or gone, the
    /// old version stays and the error is logged.
    pub fn reload(&self) -> usize {
        self.reloader.as_ref().map_or(0, |reloader| reloader.reload())
    }

    /// Why the assets that could not be reloaded are still as they were. An error goes when its file is mended.
    pub fn reload_errors(&self) -> Vec<String> {
        self.reloader.as_ref().map_or_else(Vec::new, |reloader| reloader.errors())
    }

    #[inline]
    pub(crate) fn is_watched(&self) -> bool {
        self.reloader.is_some()
    }

    /// The canonical paths of the assets that were replaced since the last call.
    pub(crate) fn take_reloaded(&self) -> Vec<PathBuf> {
        self.loader.reloaded.as_ref().map_or_else(Vec::new, |paths| lock(paths).drain().collect())
    }

    /// The canonical path of the file that `load` would find.
    pub(crate) fn resolve(&self, path: &Path) -> Option<PathBuf> {
        self.loader.search.first_place(path).map(|found| self.loader.canonical(&found))
    }

    /// The files that were read since the last call, by portable names, each with its CRC-32.
    pub(crate) fn take_reads(&self) -> Vec<(String, Crcs)> {
        let reads = self.loader.read_log.iter().flat_map(ReadLog::take);
        reads.map(|(path, crc)| (self.loader.search.portable_name(&path), crc)).collect()
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").field("roots", &self.loader.search.roots()).finish_non_exhaustive()
    }
}
