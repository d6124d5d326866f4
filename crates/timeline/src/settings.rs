//! Where timelines look for the files that they name.

use std::path::{Path, PathBuf};

use truetick_core::{Assets, Config};

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) packs: Vec<(String, PathBuf)>,
    pub(crate) libraries: Vec<PathBuf>,
    pub(crate) skips_textures: bool,
}

impl Settings {
    fn set_pack(&mut self, name: String, dir: PathBuf) {
        self.packs.retain(|(known, _)| *known != name);
        self.packs.push((name, dir));
    }
}

/// The methods that timelines add to [`Assets`]. Each starts a cache of its own.
///
/// ```
/// # use {truetick_core::*, truetick_timeline::*};
/// let assets = Assets::new("assets").with_pack("sky", "packs/sky").without_timeline_textures();
/// ```
pub trait TimelineAssets {
    /// Registers `dir` as the root of the pack `name`. The texture and audio paths of the timelines under it start
    /// there, and `name://path` leads there from any timeline. The asset folder is the pack `project`.
    ///
    /// A relative `dir` starts at the asset folder.
    #[must_use]
    fn with_pack(self, name: impl Into<String>, dir: impl AsRef<Path>) -> Self;

    /// Adds a folder that is searched, to any depth, when a timeline refers to another by name. With none, the top
    /// file's folder is searched. A relative `dir` starts at the asset folder.
    #[must_use]
    fn with_library(self, dir: impl AsRef<Path>) -> Self;

    /// Loads timelines without their textures, for a tool or a server that samples them and never draws.
    #[must_use]
    fn without_timeline_textures(self) -> Self;
}

impl TimelineAssets for Assets {
    fn with_pack(self, name: impl Into<String>, dir: impl AsRef<Path>) -> Self {
        self.with_settings(|settings: &mut Settings| settings.set_pack(name.into(), dir.as_ref().to_owned()))
    }

    fn with_library(self, dir: impl AsRef<Path>) -> Self {
        self.with_settings(|settings: &mut Settings| settings.libraries.push(dir.as_ref().to_owned()))
    }

    fn without_timeline_textures(self) -> Self {
        self.with_settings(|settings: &mut Settings| settings.skips_textures = true)
    }
}

/// The methods that timelines add to [`Config`].
///
/// ```
/// # use {truetick_core::*, truetick_timeline::*};
/// let config = Config::new("Fox").pack("sky", "packs/sky").library("animations");
/// ```
pub trait TimelineConfig {
    /// Registers an asset pack for timelines, as [`TimelineAssets::with_pack`] does.
    #[must_use]
    fn pack(self, name: impl Into<String>, dir: impl Into<PathBuf>) -> Self;

    /// Adds a folder in which timelines are found by name, as [`TimelineAssets::with_library`] does.
    #[must_use]
    fn library(self, dir: impl Into<PathBuf>) -> Self;
}

impl TimelineConfig for Config {
    fn pack(self, name: impl Into<String>, dir: impl Into<PathBuf>) -> Self {
        self.asset_settings(|settings: &mut Settings| settings.set_pack(name.into(), dir.into()))
    }

    fn library(self, dir: impl Into<PathBuf>) -> Self {
        self.asset_settings(|settings: &mut Settings| settings.libraries.push(dir.into()))
    }
}
