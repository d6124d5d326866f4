//! How a sandbox begins.

use std::path::Path;
use std::sync::Arc;

use super::{Hands, Sandbox};
use crate::error::Error;
use crate::game::app::{AppFactory, Game};
use crate::game::check::DeterminismCheck;
use crate::game::config::LaunchOptions;
use crate::game::devices::Devices;
use crate::game::driver::Driver;
use crate::game::replay::Replay;
use crate::game::run_recorder::stored_setup;
use crate::game::setup::RunSetup;
use crate::game::simulation::Simulation;
use crate::game::{App, Config, Context, args, saves};
use crate::input::{ANY_KEY, Latch, PADS, Witness};
use crate::replay::{Fingerprint, Recorder, TickInput};

/// A game's type and its `Config`. Any thread can start a [`Sandbox`] from it, although the game is not `Send`.
#[derive(Clone)]
pub struct Blueprint {
    pub(in crate::game) config: Config,
    pub(in crate::game) factory: AppFactory<dyn Game>,
}

/// What a [`Sandbox`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To go back and forth, and to learn which controls logic reads.
    Search,
    /// To run each tick three times, as `--check` does.
    Check,
    /// To make a recording.
    Record,
}

impl Blueprint {
    /// Reads the flags that `config` was given, and checks it.
    pub fn new<A: App>(mut config: Config) -> Result<Self, Error> {
        match args::read(&mut config, Vec::new)? {
            Some(cause) => Err(Error::Usage { cause }),
            None => Ok(Self { config, factory: AppFactory::erased::<A>() }),
        }
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.config.game.title
    }

    /// The seed of the `Config`, or else zero.
    pub fn seed(&self) -> u64 {
        self.config.seed.unwrap_or(0)
    }

    /// Runs `App::init`, and then the recording that the `Config` names, up to its crash if it has one.
    ///
    /// The game finds no saves but that recording's.
    pub fn start(&self, purpose: Purpose) -> Result<Sandbox, Error> {
        let config = &self.config;
        let mut setup = RunSetup { record: None, ..RunSetup::first(config) };
        let replay = Replay::open(config, &mut setup)?;
        if setup.greetings.is_some() {
            return Err(Error::invalid("a game cannot be explored from the recording of a match"));
        }
        let witness = if purpose == Purpose::Search { Witness::with_interests() } else { Witness::new() };
        let (mut assets, mut recorder) = (config.assets(), None);
        if purpose == Purpose::Record {
            assets = assets.with_read_log();
            // No person has typed these keys.
            recorder =
                Some(Arc::new(Recorder::create(None, &stored_setup(config, &setup), witness, (0..ANY_KEY).collect())?));
        }
        let (save_reader, _) = saves::open(config, &setup, None, replay.as_ref().map(Replay::saves), recorder.clone());
        let mut ctx = Context::new(setup, config.seats.clone(), assets, save_reader);
        ctx.state.watch_input(Some(witness));
        let app = (self.factory.init)(&mut ctx).map_err(Error::from_app)?;
        let simulation = Simulation::new(app, ctx, self.factory);
        let (seats, hands, input) = (config.seats.clone(), Hands::default(), TickInput::default());
        let mut sandbox = Sandbox { simulation, hands, seats, witness, check: None, recorder, input };
        sandbox.hands.latch.set_fullscreen(config.fullscreen);
        sandbox.drop_effects();
        if purpose == Purpose::Check {
            sandbox.check = Some(DeterminismCheck::start(&mut sandbox.simulation)?);
        }
        if let Some(replay) = replay {
            sandbox.follow(replay)?;
        }
        Ok(sandbox)
    }

    /// Saves a PNG of the end of a `recording`, or of the moment before its crash.
    pub fn save_picture<D: Devices>(&self, recording: &Path, picture: &Path) -> Result<(), Error> {
        let mut config = self.config.clone().snapshots(0);
        config.mailboxes.clear();
        config.launch = LaunchOptions {
            headless: true,
            replay: Some(recording.into()),
            screenshot: Some(picture.into()),
            tolerates_differences: true,
            ..LaunchOptions::default()
        };
        Driver::<D>::start(config, self.factory, self.factory.init, || false)?.run_unattended(|| false)
    }
}

impl Sandbox {
    /// Plays the replay, and then lets go of all that its player held.
    fn follow(&mut self, mut replay: Replay) -> Result<(), Error> {
        for _ in 0..replay.crash().map_or(replay.ticks(), |(tick, _)| tick.min(replay.ticks())) {
            replay.next(&mut self.input);
            if !replay.times_loads() {
                self.input.events.extend(self.simulation.ctx.finished_loads(true));
            }
            // The last tick of many a recording quits. The game plays on from there.
            self.run_tick()?;
            replay.check(self.simulation.ctx.tick(), self.checksum()?.map(Fingerprint::of), false)?;
        }
        let input = self.simulation.ctx.input();
        self.hands.latch = Latch::holding(&input);
        input.held_buttons().for_each(|button| self.hands.latch.set_button(button, 0, false));
        self.hands.latch.lift_fingers();
        (0..PADS).for_each(|pad| self.hands.latch.rest_pad(pad));
        Ok(())
    }
}

impl std::fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Blueprint").field("config", &self.config).finish_non_exhaustive()
    }
}
