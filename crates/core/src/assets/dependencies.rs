//! All that a decoder saw of the disk. While none of it changes, decoding again would give the same.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::key::Key;
use super::watch::Watcher;

/// How many links in a row are watched. They may form a circle.
const MOST_LINKS: u32 = 4;

/// It stays empty unless files are watched.
#[derive(Clone, Default)]
pub(super) struct Dependencies {
    stamps: HashMap<PathBuf, Stamp>,
    /// Those of the assets that it is made from, which many can share.
    parts: Vec<Arc<Dependencies>>,
    /// The assets that it has only consulted, each with the hash that it had.
    consulted: Vec<(Key, u64)>,
}

#[derive(Clone, PartialEq)]
struct Stamp {
    /// Where the path led.
    real: PathBuf,
    /// The links that it passed on the way.
    links: Vec<PathBuf>,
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

    pub(super) fn add_part(&mut self, part: &Arc<Self>) {
        if !part.stamps.is_empty() || !part.parts.is_empty() || !part.consulted.is_empty() {
            self.parts.push(Arc::clone(part));
        }
    }

    pub(super) fn add_consulted(&mut self, key: Key, hash: u64) {
        self.consulted.push((key, hash));
    }

    /// Whether its own decoder has looked there.
    pub(super) fn leads_to(&self, real: &Path) -> bool {
        self.stamps.values().any(|stamp| stamp.real == real)
    }

    fn lacks(&self, path: &Path, is_listed: bool) -> bool {
        self.stamps.get(path).is_none_or(|stamp| is_listed && stamp.names.is_none())
    }
}

/// One look at the disk after a change, shared by all assets. It looks only where something has changed.
pub(super) struct Survey<'a> {
    watcher: &'a Watcher,
    changed: HashSet<PathBuf>,
    now: HashMap<(PathBuf, bool), Stamp>,
    /// What the consulted assets hash to now. It is `None` for one that no longer loads.
    hashes: HashMap<Key, Option<u64>>,
    /// By address. Holding them keeps their addresses from being used again.
    verdicts: FxHashMap<usize, (Arc<Dependencies>, bool)>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(watcher: &'a Watcher, changed: HashSet<PathBuf>) -> Self {
        let (now, hashes, verdicts) = Default::default();
        Self { watcher, changed, now, hashes, verdicts }
    }

    pub(super) fn note_hash(&mut self, key: Key, hash: Option<u64>) {
        self.hashes.insert(key, hash);
        self.verdicts.clear();
    }

    pub(super) fn outdates(&mut self, dependencies: &Dependencies) -> bool {
        let Dependencies { stamps, parts, consulted } = dependencies;
        stamps.iter().any(|(path, then)| self.differs(path, then))
            || consulted.iter().any(|(key, then)| self.hashes.get(key).is_some_and(|now| *now != Some(*then)))
            || parts.iter().any(|part| self.outdates_part(part))
    }

    fn outdates_part(&mut self, part: &Arc<Dependencies>) -> bool {
        if part.parts.is_empty() && part.stamps.len() == 1 {
            return self.outdates(part);
        }
        let address = Arc::as_ptr(part).addr();
        if let Some(&(_, verdict)) = self.verdicts.get(&address) {
            return verdict;
        }
        let verdict = self.outdates(part);
        self.verdicts.insert(address, (Arc::clone(part), verdict));
        verdict
    }

    fn differs(&mut self, path: &Path, then: &Stamp) -> bool {
        let is_listed = then.names.is_some();
        if !is_listed && !then.links.iter().chain([&then.real]).any(|place| self.is_near_a_change(place)) {
            return false;
        }
        let now = self.now.entry((path.to_owned(), is_listed));
        // Two quick saves can leave a file's length and time as they were.
        now.or_insert_with(|| Stamp::take(self.watcher, path, is_listed)) != then
            || (then.file.is_some() && self.changed.contains(&then.real))
    }

    /// True at least if it, or a folder above it, has changed.
    fn is_near_a_change(&self, place: &Path) -> bool {
        let place = place.as_os_str().as_encoded_bytes();
        self.changed.iter().any(|changed| place.starts_with(changed.as_os_str().as_encoded_bytes()))
    }
}

impl Stamp {
    fn take(watcher: &Watcher, path: &Path, is_listed: bool) -> Self {
        let (real, mut links) = (resolve(path), Vec::new());
        watcher.add(&real, is_listed);
        if real != path {
            watch_links(watcher, path, MOST_LINKS, &mut links);
        }
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| (file.len(), file.modified().ok()));
        let sum = |sum: u32, name: OsString| sum.wrapping_add(crc32fast::hash(name.as_encoded_bytes()));
        let names = || fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.file_name()).fold(0, sum);
        Self { real, links, file, names: is_listed.then(names) }
    }
}

/// Watches and lists each link on the way to `path`, and those on the way to their targets: any of them may be pointed
/// elsewhere. A target is listed too, since it may not exist yet.
fn watch_links(watcher: &Watcher, path: &Path, depth: u32, links: &mut Vec<PathBuf>) {
    for link in path.ancestors() {
        if let (Ok(target), Some(folder), Some(name)) = (fs::read_link(link), link.parent(), link.file_name()) {
            let folder = resolve(folder);
            for place in [folder.join(name), resolve(&folder.join(&target))] {
                watcher.add(&place, false);
                links.push(place);
            }
            if depth > 1 {
                watch_links(watcher, &folder.join(target), depth - 1, links);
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
