//! The places of the asset folder, and which source each path belongs to.

mod spelling;

use std::path::{Path, PathBuf};

use super::embedded::{self, Embedded};
use super::source::{Disk, Source};
use crate::error::Error;
use crate::saved::ELSEWHERE;

#[derive(Clone)]
pub(super) struct SearchPath {
    /// In the order in which they are tried.
    roots: Vec<PathBuf>,
    embedded: Option<Embedded>,
}

impl SearchPath {
    pub(super) fn new(dir: &Path) -> Self {
        let exe = std::env::current_exe().ok();
        let beside = exe.as_deref().and_then(Path::parent);
        let package = beside.and_then(|dir| dir.ancestors().find(|dir| dir.join("Cargo.toml").is_file()));
        let running = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let working = std::env::current_dir().unwrap_or_default();
        let bundle = beside.filter(|dir| dir.ends_with("Contents/MacOS")).map(|dir| dir.with_file_name("Resources"));
        let mut roots = Vec::new();
        for base in [beside, bundle.as_deref(), running.as_deref(), package, Some(&working)].into_iter().flatten() {
            let root = base.join(dir);
            if !roots.contains(&root) {
                roots.push(root);
            }
        }
        Self { roots, embedded: None }
    }

    /// Puts `embedded` first, in place of any other.
    pub(super) fn embed(&mut self, embedded: Embedded) {
        self.roots.retain(|root| !embedded::holds(root));
        self.roots.insert(0, embedded.root());
        self.embedded = Some(embedded);
    }

    pub(super) fn prefer_disk(&mut self) {
        self.roots.sort_by_key(|root| embedded::holds(root));
    }

    pub(super) fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    pub(super) fn source(&self, path: &Path) -> &dyn Source {
        match &self.embedded {
            Some(embedded) if embedded::holds(path) => embedded,
            _ => &Disk,
        }
    }

    pub(super) fn exists(&self, place: &Path) -> bool {
        self.source(place).kind(place).is_some()
    }

    /// The first place that has `path`, which is absolute or starts at the asset folder.
    pub(super) fn first_place(&self, path: &Path) -> Option<PathBuf> {
        self.roots.iter().map(|root| root.join(path)).find(|place| self.exists(place))
    }

    /// As `first_place`, with an error that lists the places.
    pub(super) fn find(&self, path: &Path) -> Result<PathBuf, Error> {
        let Some(found) = self.first_place(path) else {
            let mut tried: Vec<PathBuf> = self.roots.iter().map(|root| root.join(path)).collect();
            tried.dedup();
            return Err(self.not_found(path, tried));
        };
        if let Some(right) = spelling::forgiven(path, &self.source(&found).canonical(&found)) {
            log::warn!("{} will not be found when it is embedded or on another system; write {right}", path.display());
        }
        Ok(found)
    }

    pub(super) fn not_found(&self, path: &Path, tried: Vec<PathBuf>) -> Error {
        let near_miss = tried.iter().find_map(|place| self.near_miss(place));
        Error::NotFound { path: path.to_owned(), tried, near_miss }
    }

    /// The file whose path differs from `place` only in case or in its slashes.
    pub(super) fn near_miss(&self, place: &Path) -> Option<PathBuf> {
        spelling::near_miss(self.source(place), place).map(|found| self.portable_name(&found).into())
    }

    /// A name for `path` that is the same in any checkout and on any system.
    pub(super) fn portable_name(&self, path: &Path) -> String {
        let canonical = self.roots.iter().map(|root| self.source(root).canonical(root));
        let roots: Vec<PathBuf> = self.roots.iter().cloned().chain(canonical).collect();
        let within = roots.iter().filter_map(|root| Some(path.strip_prefix(root).ok()?.to_owned()));
        let real_roots = roots.iter().filter(|root| self.exists(root));
        let beside = real_roots.filter_map(|root| Some(Path::new("..").join(path.strip_prefix(root.parent()?).ok()?)));
        let shortest = |path: &PathBuf| path.iter().count();
        match within.min_by_key(shortest).or_else(|| beside.min_by_key(shortest)) {
            Some(name) => name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
            None => format!("{ELSEWHERE}{}", path.file_name().unwrap_or_default().display()),
        }
    }
}
