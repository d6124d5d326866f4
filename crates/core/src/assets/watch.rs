//! Hears from the system when files change. It watches folders, because an editor saves by renaming a new file over
//! the old one.

#[cfg(feature = "hot-reload")]
mod system;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::platform::{Instant, lock};

/// A save is taken to be over after this much silence.
const QUIET: Duration = Duration::from_millis(50);
/// A file that is written without pause holds the others up no longer than this.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Watcher {
    /// The folders above those that hold the asset folder. They are busy, and are not watched for moves.
    far_folders: HashSet<PathBuf>,
    /// The system's thread locks `pending`, so it must not be held while calling the system.
    system: Mutex<System>,
    pending: Arc<Mutex<PendingChanges>>,
    /// Only `new` names it, so a game that makes no `Watcher` links no system's.
    start: fn(Hear) -> Result<Box<dyn SystemWatcher>, String>,
}

type Hear = Box<dyn Fn(Change) + Send>;

trait SystemWatcher: Send {
    fn watch(&mut self, folder: &Path) -> Result<(), String>;
    fn unwatch(&mut self, folder: &Path);
}

#[cfg_attr(not(feature = "hot-reload"), allow(dead_code))]
struct Change {
    paths: Vec<PathBuf>,
    /// A name has come or gone.
    is_naming: bool,
    /// The system could not keep up, so anything may have changed.
    has_lost_some: bool,
}

#[derive(Default)]
struct System {
    watcher: Option<Box<dyn SystemWatcher>>,
    folders: HashSet<PathBuf>,
    has_warned: bool,
}

#[derive(Default)]
struct PendingChanges {
    /// The paths that were asked about, and the folders above them.
    wanted: HashSet<PathBuf>,
    /// The folders in which any new or lost name matters.
    listed: HashSet<PathBuf>,
    changed: HashSet<PathBuf>,
    /// When the first and the last of those changes came.
    span: Option<(Instant, Instant)>,
}

impl Watcher {
    pub(super) fn new(roots: &[PathBuf]) -> Self {
        let roots: Vec<PathBuf> = roots.iter().filter_map(|root| root.canonicalize().ok()).collect();
        let is_near = |folder: &Path| roots.iter().any(|root| root.ancestors().take(2).any(|near| near == folder));
        let above = roots.iter().flat_map(|root| root.ancestors());
        let far_folders = above.filter(|folder| !is_near(folder)).map(Path::to_owned).collect();
        #[cfg(feature = "hot-reload")]
        let start = system::start;
        #[cfg(not(feature = "hot-reload"))]
        let start = |_| Err("the game was built without truetick's feature `hot-reload`".into());
        Self { far_folders, system: Mutex::default(), pending: Arc::default(), start }
    }

    /// `path` need not exist. Call this before looking at it, so that no change falls in between.
    pub(super) fn add(&self, path: &Path, is_listed: bool) {
        let mut pending = lock(&self.pending);
        if !pending.wanted.contains(path) {
            pending.wanted.extend(path.ancestors().map(Path::to_owned));
        }
        pending.listed.extend(is_listed.then(|| path.to_owned()));
        drop(pending);

        let mut system = lock(&self.system);
        let mut folders = path.ancestors().skip(usize::from(!is_listed));
        let Some(folder) = folders.find(|folder| system.folders.contains(*folder) || folder.is_dir()) else { return };
        if system.folders.insert(folder.to_owned())
            && let Err(cause) = self.watch(&mut system, folder)
            && folder.is_dir()
            && !std::mem::replace(&mut system.has_warned, true)
        {
            log::warn!("files in {} will not be reloaded: {cause}", folder.display());
        }
        // When a folder is moved, only it and its parent hear of that.
        let is_near = |above: &&Path| above.parent().is_some() && !self.far_folders.contains(*above);
        for above in folders.take_while(is_near) {
            if !system.folders.contains(above) {
                system.folders.insert(above.to_owned());
                let _ = self.watch(&mut system, above);
            }
        }
    }

    /// The paths that changed, once they have been left alone for a moment. Then each path at or below them must be added
    /// again, since its folder may be a new one. The empty path says that anything may have changed.
    pub(super) fn settled_changes(&self) -> Option<HashSet<PathBuf>> {
        let mut pending = lock(&self.pending);
        pending.span.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= PATIENCE)?;
        let changed = std::mem::take(&mut pending.changed);
        drop(pending);
        let System { watcher, folders, .. } = &mut *lock(&self.system);
        for folder in folders.extract_if(|folder| changed.iter().any(|changed| folder.starts_with(changed))) {
            // The watch may be on a folder that has moved away.
            if let Some(watcher) = watcher {
                watcher.unwatch(&folder);
            }
        }
        Some(changed)
    }

    fn watch(&self, system: &mut System, folder: &Path) -> Result<(), String> {
        let watcher = match &mut system.watcher {
            Some(watcher) => watcher,
            none => {
                let pending = Arc::clone(&self.pending);
                none.insert((self.start)(Box::new(move |change| lock(&pending).hear(change)))?)
            }
        };
        watcher.watch(folder)
    }
}

impl PendingChanges {
    fn hear(&mut self, Change { paths, is_naming, has_lost_some }: Change) {
        let mut matters = has_lost_some;
        self.changed.extend(has_lost_some.then(PathBuf::new));
        for path in paths {
            matters |= is_naming && path.parent().is_some_and(|folder| self.listed.contains(folder));
            if self.wanted.contains(&path) {
                self.changed.insert(path);
                matters = true;
            }
        }
        if matters {
            let now = Instant::now();
            self.span = Some((self.span.map_or(now, |(first, _)| first), now));
        }
    }
}
