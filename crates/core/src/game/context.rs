mod files;
mod loading;
mod outside;
mod placement;
mod players;
mod saves;
mod sound;
mod window;

use std::cell::RefCell;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use glam::Vec2;

use super::Rng;
use super::config::GameOption;
use super::effects::Effect;
use super::loading::LoadJobs;
use super::messages::Messages;
use super::saves::SaveReader;
use super::setup::RunSetup;
use super::state::State;
use crate::assets::Assets;
use crate::draw::Camera;
use crate::error::Error;
use crate::input::{Input, Seats};
use crate::replay::TickEvent;
use crate::time::{Clock, Tick, Time};

pub use self::loading::Loading;

/// All that logic can see and do.
///
/// It has no wall clock, frame rate or window size, because a recording could not hold those. They are on `Frame`.
///
/// ```
/// # use truetick_core::*;
/// fn update(ctx: &mut Context, dice: &mut u32, rattle: &Sound) -> AppResult {
///     if ctx.input().pressed(Key::Space) {
///         *dice = ctx.rng().range(1..=6);
///         ctx.play(rattle);
///         ctx.save("dice", dice)?;
///     }
///     Ok(())
/// }
/// ```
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
    pub(super) setup: RunSetup,
    seats: Seats,
}

impl Context {
    pub(super) fn new(setup: RunSetup, seats: Seats, assets: Assets, save_reader: SaveReader) -> Self {
        Self {
            state: State::new(&setup),
            outbox: RefCell::default(),
            assets,
            load_jobs: LoadJobs::new().into(),
            save_reader,
            messages: Messages::default(),
            local_player: None,
            setup,
            seats,
        }
    }

    /// A context in the same state, which reads the same files and tells no recording of them.
    pub(super) fn fork(&self) -> Self {
        let setup = RunSetup { record: None, replay: None, checks_determinism: false, ..self.setup.clone() };
        let mut fork = Self::new(setup, self.seats.clone(), self.assets.clone(), self.save_reader.fork());
        fork.state = self.state.clone();
        fork.state.watch_input(None);
        fork.load_jobs = self.load_jobs.clone();
        fork
    }

    /// An event for each background load that is done, or for every one if the next tick `waits` for them.
    pub(super) fn finished_loads(&mut self, waits: bool) -> impl Iterator<Item = TickEvent> {
        let jobs = self.load_jobs.get_mut();
        let pending = self.state.loads.get_mut().pending().iter().copied();
        pending.filter(move |&id| waits || jobs.is_done(id)).map(TickEvent::Loaded)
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
        self.state.input.cursor().map(|cursor| camera.to_world(cursor, self.size()))
    }

    /// Random numbers that a replay repeats.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    /// The canvas's size. Resizing the window never changes it.
    pub fn size(&self) -> Vec2 {
        self.setup.size.as_vec2()
    }

    /// The value of a flag that [`Config::option`](crate::Config::option) declared. It fails for another name, and if the
    /// value is no `T`.
    pub fn option<T: FromStr<Err: fmt::Display>>(&self, name: &str) -> Result<T, Error> {
        let Some(GameOption { value, .. }) = self.setup.options.iter().find(|option| option.name == name) else {
            return Err(Error::unknown_name("option", name, self.setup.options.iter().map(|option| &option.name)));
        };
        value
            .parse()
            .map_err(|cause| Error::Usage { cause: format!("invalid value '{value}' for '--{name}': {cause}") })
    }

    /// Ticks a second, from the next tick on.
    pub fn tick_rate(&self) -> u32 {
        self.state.rate
    }

    /// Changes the rate from the next tick on, with no burst and no jump. It fails unless that is from 1 to 100,000.
    pub fn set_tick_rate(&mut self, rate: u32) -> Result<(), Error> {
        Clock::check_rate(rate)?;
        self.state.rate = rate;
        Ok(())
    }

    /// Lends `work` the one value of type `T` that is kept beside the game. It starts as the default in each run, and is
    /// part of each snapshot. It is for a library that must remember something between its calls.
    pub fn with_storage<T: Clone + Default + Send + Sync + 'static, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut value = self.state.storage.borrow_mut().take::<T>();
        let result = work(Arc::make_mut(&mut value));
        self.state.storage.borrow_mut().put(value);
        result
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
