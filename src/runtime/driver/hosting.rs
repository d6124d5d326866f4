//! What a host tells the driver, and asks of it, between ticks.

use std::time::Duration;

use super::Driver;
use crate::error::Error;
use crate::input::Latch;
use crate::platform::{self, Deferral};
use crate::runtime::app::{Game, Init, Maker};
use crate::runtime::effects::WindowRequest;
use crate::runtime::feed::Replay;
use crate::runtime::sound_output::SoundOutput;
use crate::runtime::time_controls::TimeControls;
use crate::runtime::{Config, Context};

/// With no window, how long to sleep before asking the network again.
pub(super) const NAP: Duration = Duration::from_millis(1);

impl<A: Game + ?Sized> Driver<A> {
    /// As `start`, but it does not wait for a match: the game from `stand_in` is shown until that begins.
    pub(in crate::runtime) fn start_at_once(
        mut config: Config,
        maker: Maker<A>,
        init: Init<A>,
        stand_in: Init<A>,
    ) -> Result<Self, Error> {
        let Some(request) = config.take_match_request() else { return Self::begin(config, maker, init, None) };
        let mut driver = Self::begin(Config { record: None, ..config.clone() }, maker, stand_in, None)?;
        driver.first_config = config;
        driver.open_lobby(request, Some(init))?;
        Ok(driver)
    }

    /// Goes to the tick that `--seek` names.
    pub(in crate::runtime) fn seek_to_start(&mut self, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let Some(tick) = self.config.seek.take() else { return Ok(()) };
        self.seek(tick, gives_up)?;
        self.end_rewind();
        Ok(())
    }

    /// Runs one tick, and waits for the other machines if it must. It returns sooner if the game ends or it `gives_up`.
    #[inline]
    pub(in crate::runtime) fn step_patiently(&mut self, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        while !self.step()? && !self.is_over() && !gives_up() {
            platform::sleep(NAP);
        }
        Ok(())
    }

    /// Whether it is in a match, or waits for one.
    pub(in crate::runtime) fn is_online(&self) -> bool {
        self.network.is_some()
    }

    /// The length of the replay, while it plays.
    pub(in crate::runtime) fn replay_ticks(&self) -> Option<u64> {
        self.feed.replay.as_ref().filter(|replay| !replay.has_handed_over()).map(Replay::ticks)
    }

    /// Why progress is being lost, unless the game tells the player itself.
    pub(in crate::runtime) fn save_trouble(&self) -> Option<String> {
        let mut failures = self.outputs.saves.as_ref()?.failures().iter();
        let (_, cause) = failures.find(|(name, _)| !self.ctx.messages.is_left_to_game(name))?;
        Some(format!("The game cannot be saved: {cause}"))
    }

    pub(in crate::runtime) fn set_composing(&mut self, text: &str) {
        self.painter.set_composing(text);
    }

    pub(in crate::runtime) fn app(&self) -> &A {
        &self.app
    }

    pub(in crate::runtime) fn app_mut(&mut self) -> &mut A {
        &mut self.app
    }

    /// What logic sees.
    pub(in crate::runtime) fn context(&self) -> &Context {
        &self.ctx
    }

    pub(in crate::runtime) fn config(&self) -> &Config {
        &self.config
    }

    /// How many ticks have run.
    pub(in crate::runtime) fn ticks(&self) -> u64 {
        self.ctx.state.ticks
    }

    pub(in crate::runtime) fn replay_ticks_left(&self) -> u64 {
        self.feed.replay_ticks_left()
    }

    /// Where the player's events go.
    pub(in crate::runtime) fn latch(&mut self) -> &mut Latch {
        &mut self.feed.latch
    }

    pub(in crate::runtime) fn time_controls(&mut self) -> &mut TimeControls {
        &mut self.time_controls
    }

    pub(in crate::runtime) fn sound_output(&self) -> &SoundOutput {
        &self.outputs.sound.output
    }

    /// What the game has asked of the window since the last call.
    pub(in crate::runtime) fn take_window_requests(&mut self) -> impl Iterator<Item = WindowRequest> {
        self.outputs.window_requests.drain(..)
    }

    /// The player has clicked the close button.
    pub(in crate::runtime) fn request_close(&mut self) {
        if self.ctx.state.asks_before_close && self.replay_ticks_left() == 0 && self.network.is_none() {
            self.time_controls.resume();
            self.feed.latch.request_close();
        } else {
            self.quit();
        }
    }

    /// Runs the ticks that were asked for, or else those of the replay, with nobody to watch or listen; then finishes.
    pub(in crate::runtime) fn run_unattended(mut self, signals: &Deferral) -> Result<(), Error> {
        self.config.ticks = self.config.ticks.or(Some(self.replay_ticks_left()));
        self.first_config.ticks = self.config.ticks;
        self.outputs.sound.output = SoundOutput::Nowhere;
        let gives_up = || signals.is_interrupted();
        // A run that was ended during `init` leaves an old recording alone.
        let mut played =
            if gives_up() { Ok(()) } else { self.start_recording().and_then(|()| self.seek_to_start(gives_up)) };
        while played.is_ok() && !self.is_over() && !gives_up() {
            played = self.step_patiently(gives_up);
        }
        played.and(self.finish())
    }
}
