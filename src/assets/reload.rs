//! Hot reload: decodes an asset again when anything that it was made from has changed.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::embedded;
use super::loader::Key;
use super::trail::{Survey, Trail};
use super::watch::Watcher;
use super::{Assets, Decode};
use crate::error::Error;
use crate::picture::Sheet;
use crate::platform::lock;

/// Shared by a loader, its clones, and the loaders with other settings that were made from it.
#[derive(Default)]
pub(super) struct Reloader {
    pub(super) watcher: Watcher,
    /// By the address of their cache, and without their reloader, which would be a cycle.
    loaders: Mutex<HashMap<usize, Assets>>,
    /// By their loader and their file.
    held: Mutex<HashMap<(usize, Key), Held>>,
    /// Each spelling that was asked for. With it, a file is still found while it is being replaced.
    asked: Mutex<HashMap<(usize, Key), (usize, Key)>>,
    errors: Mutex<Vec<String>>,
}

/// The last good version of an asset that the game has loaded.
#[derive(Clone)]
struct Held {
    asset: Arc<dyn Any + Send + Sync>,
    path: PathBuf,
    /// Of the last attempt, but with the sheets of the last good one.
    trail: Arc<Trail>,
    error: Option<String>,
    decode_again: fn(&mut Held, &Assets) -> Result<(), Error>,
}

impl Assets {
    /// Watches the files that are loaded from now on, for [`reload`](Self::reload), and prefers the disk to embedded
    /// files. A game needs neither call: see [`Config::hot_reload`](crate::Config::hot_reload).
    #[must_use]
    pub fn with_hot_reload(mut self) -> Self {
        self.reloader.get_or_insert_default();
        self.roots.sort_by_key(|root| embedded::plain(root).is_some());
        self.with_settings(|_| {})
    }

    /// Reloads the assets whose files have been saved, and tells how many it replaced. It never waits for a save, and
    /// is cheap enough for every frame. Without [`with_hot_reload`](Self::with_hot_reload) it does nothing.
    ///
    /// Drawing and playbacks follow by themselves, and `load` gives the new version. If a file is broken or gone, the
    /// old version stays and the error is logged.
    pub fn reload(&self) -> usize {
        let Some(reloader) = &self.reloader else { return 0 };
        let Some(changed) = reloader.watcher.settled_changes() else { return 0 };
        let mut survey = Survey::new(&reloader.watcher, changed);
        let mut all: Vec<_> = lock(&reloader.held).iter().map(|(key, held)| (key.clone(), held.clone())).collect();
        let mut loaders = lock(&reloader.loaders).clone();
        for loader in loaders.values_mut() {
            loader.reloader = Some(Arc::clone(reloader));
            loader.forget(|trail| survey.outdates(trail));
        }
        all.retain(|(_, held)| survey.outdates(&held.trail));

        let mut replaced = 0;
        for (key, mut held) in all {
            held.error = (held.decode_again)(&mut held, &loaders[&key.0]).err().map(|error| error.to_string());
            if held.error.is_none() {
                log::info!("reloaded {}", held.path.display());
                replaced += 1;
            }
            lock(&reloader.held).insert(key, held);
        }
        reloader.gather_errors();
        replaced
    }

    /// Why the assets that could not be reloaded are still as they were. An error goes when its file is mended.
    pub fn reload_errors(&self) -> Vec<String> {
        self.reloader.as_ref().map_or_else(Vec::new, |reloader| lock(&reloader.errors).clone())
    }
}

impl Reloader {
    pub(super) fn load<T: Decode>(&self, loader: &Assets, path: &Path) -> Result<T, Error> {
        let current = |key: &_| lock(&self.held).get(key)?.asset.downcast_ref::<T>().cloned();
        let spelling = (loader.cache_address(), Key::of::<T>(path.to_owned()));
        let known = lock(&self.asked).get(&spelling).cloned();
        if let Some(asset) = known.as_ref().and_then(current) {
            return Ok(asset);
        }
        let path = loader.find(path)?;
        let key = (spelling.0, Key::of::<T>(loader.canonical(&path)));
        lock(&self.asked).insert(spelling, key.clone());
        if let Some(asset) = current(&key) {
            return Ok(asset);
        }
        lock(&self.loaders).entry(key.0).or_insert_with(|| loader.clone()).reloader = None;
        let mut trail = Trail::default();
        let asset = loader.load_found::<T>(&path, &mut trail)?;
        let (trail, decode_again) = (Arc::new(trail), decode_again::<T>);
        let held = Held { asset: Arc::new(asset.clone()), path, trail, error: None, decode_again };
        lock(&self.held).entry(key.clone()).or_insert(held);
        Ok(current(&key).unwrap_or(asset))
    }

    fn gather_errors(&self) {
        let mut errors: Vec<_> = lock(&self.held).values().filter_map(|held| held.error.clone()).collect();
        errors.sort();
        errors.dedup();
        let mut known = lock(&self.errors);
        errors.iter().filter(|error| !known.contains(error)).for_each(|error| log::error!("cannot reload: {error}"));
        *known = errors;
    }
}

fn decode_again<T: Decode>(held: &mut Held, loader: &Assets) -> Result<(), Error> {
    let mut trail = Trail::default();
    let decoded = loader.load_found::<T>(&held.path, &mut trail).and_then(|asset| {
        // A timeline would make do with a placeholder for a texture, but the old picture is better.
        for lost in held.trail.sheets.difference(&trail.sheets).filter(|sheet| trail.leads_to(sheet)) {
            loader.load_found::<Sheet>(lost, &mut Trail::default())?;
        }
        Ok(asset)
    });
    if decoded.is_err() {
        trail.sheets.clone_from(&held.trail.sheets);
    }
    held.trail = Arc::new(trail);
    let new = decoded?;
    held.asset.downcast_ref::<T>().into_iter().for_each(|old| old.hand_over(&new));
    held.asset = Arc::new(new);
    Ok(())
}
