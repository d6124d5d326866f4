//! What a window needs under `truetick dev`: to make way for the next build, and to play a stretch in a loop.

use std::ops::Range;

use super::Driver;
use crate::error::Error;
use crate::game::app::Game;
use crate::game::dev;
use crate::game::devices::Devices;
use crate::game::setup::RunSetup;

impl<D: Devices, A: Game + ?Sized> Driver<D, A> {
    /// Goes to where the last build was: after that many `ticks`, or else to the end of its recording.
    pub fn resume_at(&mut self, ticks: Option<u64>, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let end = self.ticks() + self.run.replay_ticks_left();
        self.seek(ticks.map_or(end, |ticks| ticks.min(end)), gives_up)?;
        self.end_rewind();
        Ok(())
    }

    /// Ends the game, which its next build goes on with. So what `cleanup` saves is not written.
    pub fn make_way(&mut self) {
        self.run.is_interrupted = true;
        self.quit();
    }

    /// Plays those `ticks` again and again, each time in a new game from `App::init`. Only `truetick dev` can.
    pub fn set_loop(&mut self, ticks: Option<Range<u64>>) {
        self.looped = ticks.filter(|ticks| !ticks.is_empty() && self.session.config.launch.dev_folder.is_some());
    }

    /// The ticks that are played in a loop. There are none once the game has begun again by itself.
    pub fn looped(&self) -> Option<Range<u64>> {
        self.looped.clone()
    }

    /// Goes back to the start of the loop, if the game is at its end.
    pub(super) fn follow_loop(&mut self) -> Result<(), Error> {
        let Some(looped) = self.looped.clone().filter(|looped| self.ticks() >= looped.end) else { return Ok(()) };
        self.run.is_interrupted = true;
        let setup = RunSetup::alone(&self.session.config, None);
        self.replace_run(setup, dev::resume, self.run.simulation.factory.init)?;
        self.resume_at(Some(looped.start), || false)
    }
}
