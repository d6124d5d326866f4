mod launch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{UVec2, uvec2};

use super::Mailbox;
use super::network::Network;
use crate::assets::{Assets, Embedded, Settings};
use crate::draw::{Backend, Scaling, setters};
use crate::error::Error;
use crate::identity::Identity;
use crate::input::{Key, PLAYERS, Seats};
use crate::limits;
use crate::picture::Image;
use crate::platform::IS_BROWSER;
use crate::time::{Clock, Time};

pub(super) use self::launch::{LaunchOptions, MatchRequest, Role};

/// How a game starts. Everything is checked then, so no method here fails.
///
/// ```
/// # use truetick_core::*;
/// let config = Config::new("Fox Trot").id("com.example.fox").size(320, 180).pixel_art(true).with_args();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(super) game: Identity,
    pub(super) size: UVec2,
    pub(super) window_size: Option<UVec2>,
    pub(super) scaling: Scaling,
    pub(super) pixel_art: bool,
    pub(super) vsync: bool,
    pub(super) low_latency: bool,
    pub(super) fullscreen: bool,
    pub(super) resizable: bool,
    pub(super) max_fps: Option<u32>,
    pub(super) backend: Backend,
    pub(super) tick_rate: u32,
    pub(super) max_ticks_per_frame: u32,
    /// `None` unless the game has said.
    pub(super) function_keys: Option<bool>,
    pub(super) fullscreen_key: bool,
    pub(super) ignore_unknown_flags: bool,
    pub(super) asset_dir: PathBuf,
    asset_settings: Settings,
    /// A function, so that a game without hot reload links none of it.
    pub(super) hot_reload: Option<fn(Assets) -> Assets>,
    pub(super) embedded: Option<Embedded>,
    pub(super) save_dir: Option<PathBuf>,
    pub(super) seed: Option<u64>,
    pub(super) options: Vec<GameOption>,
    pub(super) args: Args,
    pub(super) snapshots: usize,
    pub(super) snapshot_memory: u64,
    pub(super) seats: Seats,
    pub(super) mailboxes: Vec<Mailbox>,
    pub(super) network: Option<Arc<dyn Network>>,
    pub(super) input_delay: Option<Time>,
    pub(super) launch: LaunchOptions,
}

/// A flag of the game's own.
#[derive(Clone, Debug)]
pub(super) struct GameOption {
    pub(super) name: String,
    /// The default, until the command line has been read.
    pub(super) value: String,
    pub(super) help: String,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Args {
    #[default]
    None,
    OfProcess,
    Given(Vec<OsString>),
}

impl Config {
    /// A game with that title, on a canvas of 1280×720, at 60 ticks a second, with its assets in `assets`.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            game: Identity::of_title(title),
            size: uvec2(1280, 720),
            window_size: None,
            scaling: Scaling::Fit,
            pixel_art: false,
            vsync: true,
            low_latency: false,
            fullscreen: false,
            resizable: true,
            max_fps: None,
            backend: Backend::Auto,
            tick_rate: 60,
            max_ticks_per_frame: 50,
            function_keys: None,
            fullscreen_key: true,
            ignore_unknown_flags: !cfg!(debug_assertions),
            asset_dir: "assets".into(),
            asset_settings: Settings::default(),
            hot_reload: cfg!(all(debug_assertions, feature = "hot-reload")).then_some(Assets::with_hot_reload),
            embedded: None,
            save_dir: None,
            seed: None,
            options: Vec::new(),
            args: Args::None,
            snapshots: 600,
            snapshot_memory: 512_000_000,
            seats: Seats::default(),
            mailboxes: Vec::new(),
            network: None,
            input_delay: None,
            launch: LaunchOptions::default(),
        }
    }

    /// The name by which the game's saves, recordings and matches are told from those of other games, such as
    /// `"com.example.fox"`. Without one it is the title, less any word such as `v1.2`. With one, the title may change.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.game.id = Some(id.into());
        self
    }

    /// The build's version, such as `env!("CARGO_PKG_VERSION")`. A recording stores it, and all the machines of a match
    /// must have the same. Without one it is the word of the title that is such as `v1.2`, if there is one.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.game.version = Some(version.into());
        self
    }

    /// The canvas, in pixels: what logic sees, whatever the window's size.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: uvec2(width, height), ..self }
    }

    /// The window's first size, before the display's HiDPI factor. Without one it is the canvas's size. It shrinks to
    /// fit the desktop, unless it is exactly the display's size in pixels.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self { window_size: Some(uvec2(width, height)), ..self }
    }

    setters! {
        /// How the canvas is scaled to the window.
        scaling: Scaling;
        /// Keeps texels square and sharp at every scale. Off by default, which blends them.
        pixel_art: bool;
        /// Waits for the display between frames. On by default.
        vsync: bool;
        /// Lets one frame wait for the display, and not two. Input shows up to a frame sooner, but the CPU and the GPU
        /// take turns, so a heavy game loses frames. Off by default.
        low_latency: bool;
        /// Starts in a borderless window that covers the display.
        fullscreen: bool;
        /// Lets the player resize the window. On by default.
        resizable: bool;
        /// The graphics interface.
        backend: Backend;
        /// Ticks a second, from 1 to 100,000.
        tick_rate: u32;
        /// The most ticks that one frame runs, 50 by default. A longer backlog is dropped.
        max_ticks_per_frame: u32;
        /// Whether F11 is fullscreen, as it is by default. Turned off, that key goes to the game.
        fullscreen_key: bool;
        /// Skips flags that nobody declared, such as a launcher's `-steam`. A release build and a browser do by
        /// default. A development build refuses them, to catch a slip.
        ignore_unknown_flags: bool;
        /// The most snapshots that are kept for seeking and rewinding, 600 by default. With fewer, a seek runs more
        /// ticks again; with 0 there is no way back.
        snapshots: usize;
        /// About the most bytes that snapshots may take, 512 MB by default. Fewer are kept once the process has grown
        /// by nearly that much.
        snapshot_memory: u64;
    }

    /// Reloads assets when their files are saved. On by default in a development build. It is always off while
    /// recording, replaying, headless or in a match.
    #[inline]
    pub fn hot_reload(self, hot_reload: bool) -> Self {
        Self { hot_reload: hot_reload.then_some(Assets::with_hot_reload), ..self }
    }

    /// The developer's keys: F3 shows the overlay, F5 pauses, F6 steps, and F7 and F8 slow down and speed up. In a game
    /// that has [`App::snapshot`](crate::App::snapshot), F4 rewinds.
    ///
    /// By default they are on in a development build and in a replay. Otherwise those keys go to the game.
    pub fn function_keys(self, are_on: bool) -> Self {
        Self { function_keys: Some(are_on), ..self }
    }

    /// How many play at one machine, from 1 to 4, as [`Context::player`](crate::Context::player) tells them apart.
    pub fn players(mut self, count: usize) -> Self {
        self.seats.count = count;
        self
    }

    /// Gives keys to a player at a shared keyboard: the first of each pair reaches that player as the second, and no
    /// longer reaches player 0. So all players can be read by the same code. It has no effect in a match.
    pub fn player_keys(mut self, index: usize, keys: &[(Key, Key)]) -> Self {
        self.seats.set_keys(index, keys);
        self
    }

    /// In a match, the time until this machine's own input shows, up to 250 ms. Without this it follows the line.
    pub fn input_delay(self, delay: Time) -> Self {
        Self { input_delay: Some(delay), ..self }
    }

    /// What matches are played over, in place of the runtime's own network.
    pub fn network(self, network: impl Network) -> Self {
        Self { network: Some(Arc::new(network)), ..self }
    }

    /// Draws at most this many frames a second, and sleeps in between.
    pub fn max_fps(self, max_fps: u32) -> Self {
        Self { max_fps: Some(max_fps), ..self }
    }

    /// The folder that `Context::load` starts from. [`Assets::new`](crate::Assets::new) tells where a relative one
    /// is looked for.
    pub fn asset_dir(self, path: impl Into<PathBuf>) -> Self {
        Self { asset_dir: path.into(), ..self }
    }

    /// Changes the settings of a kind of file, as [`Assets::with_settings`] does.
    pub fn asset_settings<T: Clone + Default + Send + Sync + 'static>(mut self, change: impl FnOnce(&mut T)) -> Self {
        self.asset_settings.change(change);
        self
    }

    /// Takes assets from inside the executable: `.embed(embed_assets!())`. With hot reload, the files on disk come
    /// first.
    pub fn embed(self, assets: Embedded) -> Self {
        Self { embedded: Some(assets), ..self }
    }

    /// Lets `mailbox` bring events into the game. It can have several.
    pub fn mailbox(mut self, mailbox: &Mailbox) -> Self {
        self.mailboxes.push(mailbox.clone());
        self
    }

    /// The folder for saves. Without one, a window uses the game's own folder among the player's data, and a headless
    /// run keeps its saves in memory. A relative one lies in the game's own folder. A replay never touches any.
    pub fn save_dir(self, path: impl Into<PathBuf>) -> Self {
        Self { save_dir: Some(path.into()), ..self }
    }

    /// The seed of `Context::rng`. Without one, a window gets a new seed each time and a headless run gets 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Saves the run as a film, by game time. The name's ending gives its kind: a `.gif`; numbered `.png` files with a WAV;
    /// or, through `ffmpeg`, an `.mp4`, `.mkv`, `.mov` or `.webm` with sound.
    pub fn capture(mut self, path: impl Into<PathBuf>) -> Self {
        self.launch.capture.path = Some(path.into());
        self
    }

    /// The film shows what a window of that many pixels would. Without this it has the canvas's size.
    pub fn capture_size(mut self, width: u32, height: u32) -> Self {
        self.launch.capture.size = Some(UVec2::new(width, height));
        self
    }

    /// The film's frames a second, from 0.1 to 1,000. Without this a GIF has 25, and any other film 60.
    pub fn capture_fps(mut self, fps: f64) -> Self {
        self.launch.capture.fps = Some(fps);
        self
    }

    /// Motion blur: each frame of the film is the average of that many pictures from across its time, from 1 to 256.
    pub fn capture_blur(mut self, pictures: u32) -> Self {
        self.launch.capture.blur = Some(pictures);
        self
    }

    /// Saves the run as it goes, so that [`replay`](Self::replay) can play it again, even after a crash. A recording
    /// that is at `path` is kept under another name, and any other file there is an error.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.launch.record = Some(path.into());
        self
    }

    /// Plays a recording of this game, tick for tick; then the player takes over. The seed, canvas size,
    /// tick rate and options are the recording's. A tick whose checksum differs ends the game with [`Error::Diverged`].
    pub fn replay(mut self, path: impl Into<PathBuf>) -> Self {
        self.launch.replay = Some(path.into());
        self
    }

    /// Declares `--name VALUE`, a flag of the game's own, which `Context::option` reads. `--help` lists it, and a
    /// recording stores its value. Declaring a name again replaces it.
    pub fn option(mut self, name: &str, default: impl ToString, help: &str) -> Self {
        self.options.retain(|option| option.name != name);
        self.options.push(GameOption { name: name.into(), value: default.to_string(), help: help.into() });
        self
    }

    /// Reads the command line when the game starts: `--headless`, `--ticks`, `--seed` and the rest that `--help`
    /// lists. Flags win over the other methods. See also [`ignore_unknown_flags`](Self::ignore_unknown_flags).
    ///
    /// [`Headless`](crate::Headless) ignores this, since in a test the command line is the test runner's.
    pub fn with_args(self) -> Self {
        Self { args: Args::OfProcess, ..self }
    }

    /// Reads `args`, without the program's name, in place of the command line: for a test, or for what a game's
    /// own parser has left over.
    pub fn with_args_from(self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self { args: Args::Given(args.into_iter().map(Into::into).collect()), ..self }
    }

    pub(super) fn assets(&self) -> Assets {
        let assets = Assets::new(&self.asset_dir).with_all_settings(self.asset_settings.clone());
        match self.embedded {
            Some(embedded) => assets.with_embedded(embedded),
            None => assets,
        }
    }

    /// What turns hot reload on, if this game is to have it.
    pub(super) fn with_hot_reload(&self) -> Option<fn(Assets) -> Assets> {
        self.hot_reload.filter(|_| !self.launch.headless && !IS_BROWSER)
    }

    pub(super) fn has_function_keys(&self) -> bool {
        self.function_keys
            .unwrap_or(cfg!(debug_assertions) || self.launch.replay.is_some() || self.launch.dev_folder.is_some())
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_size("canvas", self.size)?;
        check_size("window", self.window_size.unwrap_or(self.size))?;
        if self.max_fps == Some(0) {
            return Err(Error::invalid("the most frames a second is 0; it must be at least 1"));
        }
        if !(1..=PLAYERS).contains(&self.seats.count) {
            return Err(Error::invalid(format!("there are {} players; a game has 1 to {PLAYERS}", self.seats.count)));
        }
        if let Some(player) = self.seats.last_with_keys().filter(|&player| player >= PLAYERS) {
            return Err(Error::invalid(format!(
                "player {player} has keys, but players count from 0 to {}",
                PLAYERS - 1
            )));
        }
        Clock::new(self.tick_rate)?.set_max_ticks(self.max_ticks_per_frame)?;
        if self.game.id.as_ref().is_some_and(|id| id.trim().is_empty()) {
            return Err(Error::invalid("the game's id is empty; give a name such as \"com.example.fox\""));
        }
        self.embedded.iter().try_for_each(Embedded::check_is_current)?;
        self.launch.capture.check()?;
        self.launch.screenshot.as_deref().map_or(Ok(()), Image::check_save_path)
    }
}

pub(super) fn check_size(what: &str, size: UVec2) -> Result<(), Error> {
    let most = limits::CANVAS_SIDE.most;
    if size.min_element() == 0 || u64::from(size.max_element()) > most {
        return Err(Error::invalid(format!("the {what} is {}×{}; each side must be from 1 to {most}", size.x, size.y)));
    }
    Ok(())
}
