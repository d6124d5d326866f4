mod files;
mod loading;
mod players;
mod saves;
mod sound;
mod window;

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use glam::Vec2;

pub use self::loading::Loading;
use super::config::GameOption;
use super::effects::Effect;
use super::loading::LoadJobs;
use super::messages::Messages;
use super::saves::SaveReader;
use super::state::State;
use super::{Config, Rng};
use crate::assets::Assets;
use crate::draw::Camera;
use crate::error::Error;
use crate::input::{Input, Seats};
use crate::replay::Greetings;
use crate::time::{Clock, Tick, Time};

/// All that logic can see and do.
///
/// It has no wall clock, frame rate or window size, because a recording could not hold those. They are on `Frame`.
pub struct Context {
    pub(super) state: State,
    /// What logic has asked for since the last commit.
    pub(super) outbox: RefCell<Vec<Effect>>,
    pub(super) assets: Assets,
    pub(super) load_jobs: RefCell<LoadJobs>,
    pub(super) save_reader: SaveReader,
    pub(super) messages: Messages,
    /// Only during the `cleanup` of a live match.
    pub(super) local_player: Option<usize>,
    /// The files of audio keys that did not load. Each was reported, and is not tried again.
    pub(super) silent_keys: RefCell<HashSet<String>>,
    size: Vec2,
    options: Vec<GameOption>,
    seats: Seats,
    greetings: Option<Greetings>,
    match_error: Option<String>,
}

impl Context {
    pub(super) fn new(config: &Config, assets: Assets, save_reader: SaveReader) -> Self {
        Self {
            state: State::new(config),
            outbox: RefCell::default(),
            assets,
            load_jobs: LoadJobs::new().into(),
            save_reader,
            messages: Messages::default(),
            local_player: None,
            silent_keys: RefCell::default(),
            size: config.size.as_vec2(),
            options: config.options.clone(),
            seats: config.seats.clone(),
            greetings: config.greetings.clone(),
            match_error: config.match_error.clone(),
        }
    }

    pub(super) fn post(&self, effect: Effect) {
        self.outbox.borrow_mut().push(effect);
    }

    /// The tick that is running. In `init` it is tick 0, which is still to run.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// Game time at the start of this tick: the sum of the ticks before it.
    pub fn time(&self) -> Time {
        self.state.time
    }

    /// The player's input during this tick.
    ///
    /// It is that of every device; in a match, that of player 0's machine. See [`player`](Self::player).
    #[inline]
    pub fn input(&self) -> Input {
        self.state.input
    }

    /// The mouse in the world that `camera` shows.
    pub fn cursor_in(&self, camera: Camera) -> Option<Vec2> {
        self.state.input.cursor().map(|cursor| camera.to_world(cursor, self.size))
    }

    /// Random numbers that a replay repeats.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    /// The canvas's size. Resizing the window never changes it.
    pub fn size(&self) -> Vec2 {
        self.size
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
        self.state.rate
    }

    /// Changes the rate from the next tick on, with no burst and no jump. It must be from 1 to 100,000.
    pub fn set_tick_rate(&mut self, rate: u32) -> Result<(), Error> {
        Clock::check_rate(rate)?;
        self.state.rate = rate;
        Ok(())
    }

    /// Ends the game after this tick.
    pub fn quit(&self) {
        self.post(Effect::Quit);
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("tick", &self.state.tick)
            .field("time", &self.state.time)
            .finish_non_exhaustive()
    }
}
