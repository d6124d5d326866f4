//! All that a decoder saw of the disk. While none of it changes, decoding again would give the same.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::watch::Watcher;

/// How many links in a row are watched. They may form a circle.
const MOST_LINKS: u32 = 4;

/// It stays empty unless files are watched.
#[derive(Default)]
pub(super) struct Dependencies {
    stamps: HashMap<PathBuf, Stamp>,
}

#[derive(Clone, PartialEq)]
struct Stamp {
    /// Where the path led.
    real: PathBuf,
    /// A file's length and time. `None` if there is none.
    file: Option<(u64, Option<SystemTime>)>,
    /// For a folder that was listed, a sum of its names.
    names: Option<u32>,
}

impl Dependencies {
    pub(super) fn add(&mut self, watcher: &Watcher, path: &Path, is_listed: bool) {
        if self.lacks(path, is_listed) {
            self.stamps.insert(path.to_owned(), Stamp::take(watcher, path, is_listed));
        }
    }

    pub(super) fn join(&mut self, other: &Self) {
        for (path, stamp) in &other.stamps {
            if self.lacks(path, stamp.names.is_some()) {
                self.stamps.insert(path.clone(), stamp.clone());
            }
        }
    }

    pub(super) fn leads_to(&self, real: &Path) -> bool {
        self.stamps.values().any(|stamp| stamp.real == real)
    }

    fn lacks(&self, path: &Path, is_listed: bool) -> bool {
        self.stamps.get(path).is_none_or(|stamp| is_listed && stamp.names.is_none())
    }
}

/// One look at the disk after a change, shared by all assets.
pub(super) struct Survey<'a> {
    watcher: &'a Watcher,
    /// Two quick saves can leave a file's length and time as they were.
    changed: HashSet<PathBuf>,
    now: HashMap<(PathBuf, bool), Stamp>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(watcher: &'a Watcher, changed: HashSet<PathBuf>) -> Self {
        Self { watcher, changed, now: HashMap::new() }
    }

    pub(super) fn outdates(&mut self, dependencies: &Dependencies) -> bool {
        dependencies.stamps.iter().any(|(path, then)| {
            let is_listed = then.names.is_some();
            let now = self.now.entry((path.clone(), is_listed));
            now.or_insert_with(|| Stamp::take(self.watcher, path, is_listed)) != then
                || (then.file.is_some() && self.changed.contains(&then.real))
        })
    }
}

impl Stamp {
    fn take(watcher: &Watcher, path: &Path, is_listed: bool) -> Self {
        let real = resolve(path);
        watcher.add(&real, is_listed);
        if real != path {
            watch_links(watcher, path, MOST_LINKS);
        }
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.len(), file.modified().ok()));
        let sum = |sum: u32, name: OsString| sum.wrapping_add(crc32fast::hash(name.as_encoded_bytes()));
        let names = || fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.file_name()).fold(0, sum);
        Self { real, file, names: is_listed.then(names) }
    }
}

/// Watches each link on the way to `path`, and those on the way to their targets: any of them may be pointed elsewhere.
fn watch_links(watcher: &Watcher, path: &Path, depth: u32) {
    for link in path.ancestors() {
        if let (Ok(target), Some(folder), Some(name)) = (fs::read_link(link), link.parent(), link.file_name()) {
            let folder = resolve(folder);
            watcher.add(&folder.join(name), false);
            if depth > 1 {
                watch_links(watcher, &folder.join(target), depth - 1);
            }
        }
    }
}

/// The canonical path, as far as it exists, and then the rest.
fn resolve(path: &Path) -> PathBuf {
    let found =
        path.ancestors().find_map(|start| Some((fs::canonicalize(start).ok()?, path.strip_prefix(start).ok()?)));
    found.map_or_else(|| path.to_owned(), |(start, rest)| start.iter().chain(rest).collect())
}
