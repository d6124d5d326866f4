//! What a host tells the driver, and asks of it, between ticks.

use super::Driver;
use crate::error::Error;
use crate::input::Latch;
use crate::platform::Deferral;
use crate::runtime::app::Game;
use crate::runtime::effects::WindowRequest;
use crate::runtime::sound::SoundOutput;
use crate::runtime::time_controls::TimeControls;
use crate::runtime::{Config, Context};

impl<A: Game + ?Sized> Driver<A> {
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
        &self.outputs.sound
    }

    /// What the game has asked of the window since the last call.
    pub(in crate::runtime) fn take_window_requests(&mut self) -> impl Iterator<Item = WindowRequest> {
        self.outputs.window_requests.drain(..)
    }

    /// The player has clicked the close button.
    pub(in crate::runtime) fn request_close(&mut self) {
        if self.ctx.state.asks_before_close && self.replay_ticks_left() == 0 {
            self.time_controls.resume();
            self.feed.latch.request_close();
        } else {
            self.quit();
        }
    }

    /// Runs the ticks that were asked for, or else those of the replay, with nobody to watch or listen; then finishes.
    pub(in crate::runtime) fn run_unattended(mut self, signals: &Deferral) -> Result<(), Error> {
        self.config.ticks = self.config.ticks.or(Some(self.replay_ticks_left()));
        self.outputs.sound = SoundOutput::Nowhere;
        // A run that was ended during `init` leaves an old recording alone.
        let mut played = if signals.is_interrupted() { Ok(()) } else { self.start_recording() };
        while played.is_ok() && !self.is_over() && !signals.is_interrupted() {
            played = self.tick();
        }
        played.and(self.finish())
    }
}
