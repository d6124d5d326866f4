use std::cell::Cell;
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use glam::Vec2;

use super::config::GameOption;
use super::sound::Audio;
use super::{Config, Rng};
use crate::assets::{Asset, Assets};
use crate::draw::Camera;
use crate::error::Error;
use crate::input::Input;
use crate::time::{Clock, Tick, Time};

/// All that logic can see and do.
///
/// It has no wall clock, frame rate or window size, because a recording could not hold those. They are on `Frame`.
pub struct Context {
    pub(super) tick: Tick,
    pub(super) time: Time,
    pub(super) rate: u32,
    pub(super) input: Input,
    pub(super) assets: Assets,
    pub(super) audio: Audio,
    pub(super) has_quit: Cell<bool>,
    pub(super) wishes: Wishes,
    pub(super) asks_before_close: bool,
    rng: Rng,
    size: Vec2,
    options: Vec<GameOption>,
}

/// What the game has asked of the window since the window last looked.
#[derive(Default)]
pub(super) struct Wishes {
    pub(super) title: Option<String>,
    pub(super) fullscreen: Option<bool>,
    pub(super) vsync: Option<bool>,
    pub(super) cursor: Option<Cursor>,
}

/// What the mouse looks like over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's usual arrow.
    #[default]
    Arrow,
    /// Nothing, for a game that draws its own.
    Hidden,
    /// A pointing hand.
    Hand,
    /// A cross.
    Crosshair,
    /// The bar that stands over text.
    Text,
    /// An open hand.
    Grab,
}

impl Context {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            tick: Tick::new(0, config.tick_rate),
            time: Time::ZERO,
            rate: config.tick_rate,
            input: Input::default(),
            audio: Audio::new(config),
            assets: config.assets(),
            has_quit: Cell::new(false),
            wishes: Wishes::default(),
            asks_before_close: false,
            rng: Rng::new(config.seed.unwrap_or(0)),
            size: config.size.as_vec2(),
            options: config.options.clone(),
        }
    }

    /// The tick that is running. In `init` it is tick 0, which is still to run.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Game time at the start of this tick: the sum of the ticks before it.
    pub fn time(&self) -> Time {
        self.time
    }

    /// The player's input during this tick.
    #[inline]
    pub fn input(&self) -> Input {
        self.input
    }

    /// The mouse in the world that `camera` shows.
    pub fn cursor_in(&self, camera: Camera) -> Option<Vec2> {
        self.input.cursor().map(|cursor| camera.to_world(cursor, self.size))
    }

    /// Random numbers that a replay repeats.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The canvas's size. Resizing the window never changes it.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The asset at `path`, from the asset folder. Each file is decoded once, and the result is cheap to clone.
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T, Error> {
        self.assets.load(path)
    }

    /// The game's loader, to clone for another thread.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The value of a flag that [`Config::option`] declared.
    pub fn option<T: FromStr<Err: fmt::Display>>(&self, name: &str) -> Result<T, Error> {
        let Some(GameOption { value, .. }) = self.options.iter().find(|option| option.name == name) else {
            return Err(Error::unknown_name("option", name, self.options.iter().map(|option| &option.name)));
        };
        value
            .parse()
            .map_err(|cause| Error::Usage { cause: format!("invalid value '{value}' for '--{name}': {cause}") })
    }

    /// Ticks a second, from the next tick on.
    pub fn tick_rate(&self) -> u32 {
        self.rate
    }

    /// Changes the rate from the next tick on, with no burst and no jump. It must be from 1 to 100,000.
    pub fn set_tick_rate(&mut self, rate: u32) -> Result<(), Error> {
        Clock::check_rate(rate)?;
        self.rate = rate;
        Ok(())
    }

    /// Ends the game after this tick.
    pub fn quit(&self) {
        self.has_quit.set(true);
    }

    /// While this is on, the window's close button sets [`Input::close_requested`] and it is up to the game to
    /// [`quit`](Self::quit).
    pub fn set_ask_before_close(&mut self, ask: bool) {
        self.asks_before_close = ask;
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.wishes.title = Some(title.into());
    }

    /// Covers the display, or goes back to a window.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.wishes.fullscreen = Some(fullscreen);
    }

    /// Turns waiting for the display on or off.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.wishes.vsync = Some(vsync);
    }

    /// Changes or hides the mouse's pointer.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.wishes.cursor = Some(cursor);
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("tick", &self.tick).field("time", &self.time).finish_non_exhaustive()
    }
}
