//! A game on its way from `main` to the loop.

use std::ffi::OsString;
use std::path::PathBuf;

use glam::UVec2;

use super::app::{AppFactory, Game, Init};
use super::devices::Devices;
use super::driver::Driver;
use super::sandbox::Blueprint;
use super::{App, Config, Context, args, saves};
use crate::draw::Frame;
use crate::error::{AppResult, Error};
use crate::file;
use crate::platform;
use crate::time::Alpha;

/// A game that has not had its `init` yet. Its type is erased, so a host's code is compiled once for all games.
pub struct Launch {
    config: Config,
    factory: AppFactory<dyn Game>,
    init: Init<dyn Game>,
}

/// What the command line asks for.
#[derive(Debug)]
pub enum Mode {
    /// To print this text, and end.
    Help(String),
    /// [`Launch::run_unattended`].
    Headless,
    /// To explore [`Launch::blueprint`] for that many `ticks`.
    Explore {
        /// The budget of the search.
        ticks: u64,
        /// Where the report goes, if the player has said.
        folder: Option<PathBuf>,
    },
    /// [`Launch::start`], in a window.
    Window,
}

/// What a game's `Config` and its flags say about the window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowOptions {
    /// The game's title.
    pub title: String,
    /// The first size, before the HiDPI factor. Without one it is the canvas's.
    pub size: Option<UVec2>,
    /// Whether the player can resize it.
    pub resizable: bool,
    /// Whether it starts in fullscreen.
    pub fullscreen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// Whether one frame waits for the display, and not two.
    pub low_latency: bool,
    /// The most frames a second.
    pub max_fps: Option<u32>,
    /// Whether F11 is fullscreen.
    pub fullscreen_key: bool,
    /// Whether the developer's keys are on.
    pub function_keys: bool,
}

impl Launch {
    /// `init` makes the first game. One that begins again comes from `App::init`.
    pub fn new<A: App>(config: Config, init: impl FnOnce(&mut Context) -> AppResult<A> + 'static) -> Self {
        Self { config, factory: AppFactory::erased::<A>(), init: Box::new(|ctx| Ok(Box::new(init(ctx)?))) }
    }

    /// Reads the flags and checks the settings. It must come before the game starts.
    ///
    /// `of_process` gives the command line without the program's name, and is called only if the game wants that.
    pub fn read_flags(&mut self, of_process: fn() -> Vec<OsString>) -> Result<Mode, Error> {
        Ok(match args::read(&mut self.config, of_process)? {
            Some(help) => Mode::Help(help),
            None if let Some((ticks, folder)) = self.config.launch.explore.clone() => Mode::Explore { ticks, folder },
            None if self.config.launch.headless => Mode::Headless,
            None => Mode::Window,
        })
    }

    /// Makes it a game that [`truetick dev`](crate::host::dev) runs, with that `folder`. It must come after the flags.
    pub fn develop(&mut self, folder: PathBuf) -> Result<(), Error> {
        let launch = &mut self.config.launch;
        if launch.record.is_some() || launch.role.is_some() {
            return Err(Error::Usage { cause: "truetick dev cannot go with --record or a match".into() });
        }
        (launch.dev_folder, launch.tolerates_differences) = (Some(folder), true);
        Ok(())
    }

    /// The game, for a program to play. Each of its runs begins from `App::init`.
    pub fn blueprint(self) -> Blueprint {
        Blueprint { config: self.config, factory: self.factory }
    }

    /// How its window is to be.
    pub fn window_options(&self) -> WindowOptions {
        let config = &self.config;
        WindowOptions {
            title: config.game.title.clone(),
            size: config.window_size,
            resizable: config.resizable,
            fullscreen: config.fullscreen,
            vsync: config.vsync,
            low_latency: config.low_latency,
            max_fps: config.max_fps,
            fullscreen_key: config.fullscreen_key,
            function_keys: config.has_function_keys(),
        }
    }

    /// A function that writes why the game has failed into a file beside its saves, and tells where that is.
    pub fn error_writer(&self) -> impl FnOnce(&str) -> Option<PathBuf> + use<> {
        let config = self.config.clone();
        move |text| {
            let folder = saves::folder::find(&config)?;
            let path = folder.join("last-error.txt");
            platform::fs::create_dir_all(&folder).and_then(|()| file::replace(&path, text.as_bytes())).ok()?;
            Some(path)
        }
    }

    /// Runs `init`, and no tick. It does not wait for a match: until that begins, the driver shows nothing.
    pub fn start<D: Devices>(mut self) -> Result<Driver<D>, Error> {
        if self.config.launch.replay.is_none() {
            let seed = *self.config.seed.get_or_insert_with(platform::random_seed);
            // Under `truetick dev` the seed is the first build's.
            if self.config.launch.dev_folder.is_none() {
                log::info!("the seed is {seed}");
            }
        }
        Driver::start_at_once(self.config, self.factory, self.init, Box::new(|_| Ok(Box::new(Blank))))
    }

    /// Runs the whole game as fast as it can, or until it `gives_up`.
    pub fn run_unattended<D: Devices>(self, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        // Nobody is there to go back.
        let config = self.config.snapshots(0);
        Driver::<D>::start(config, self.factory, self.init, &gives_up)?.run_unattended(&gives_up)
    }
}

impl std::fmt::Debug for Launch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Launch").field("config", &self.config).finish_non_exhaustive()
    }
}

/// Stands in for a game that cannot begin until the other machines have joined.
struct Blank;

impl App for Blank {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}
