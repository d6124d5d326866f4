//! Beginning again from `App::init` in the same window, for `host`, `join` and `leave`.

use std::mem::swap;

use super::Driver;
use crate::error::{AppResult, Error};
use crate::runtime::app::Game;
use crate::runtime::effects::Restart;
use crate::runtime::{Config, Context};

impl<A: Game + ?Sized> Driver<A> {
    /// Does what the newest tick has asked for.
    #[cold]
    pub(super) fn follow_restart(&mut self) -> Result<(), Error> {
        let Some(restart) = self.outputs.restart.take().filter(|_| !self.outputs.has_quit) else { return Ok(()) };
        // A recording ends where its game began again, and a replay never touches the network.
        if self.feed.replay.as_ref().is_some_and(|replay| !replay.has_handed_over()) {
            self.quit();
            return Ok(());
        }
        match restart {
            Restart::Alone => self.restart_alone(None),
            Restart::Failed(cause) => self.restart_alone(Some(cause)),
            Restart::Match(request) => match self.open_lobby(request, None) {
                Ok(()) => Ok(()),
                Err(error) => self.restart_alone(Some(error.to_string())),
            },
        }
    }

    pub(super) fn restart_alone(&mut self, match_error: Option<String>) -> Result<(), Error> {
        match_error.iter().for_each(|cause| log::warn!("{cause}"));
        self.restart(Config { match_error, ..self.first_config.restarted() }, self.maker.init)
    }

    pub(super) fn restart(
        &mut self,
        config: Config,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
    ) -> Result<(), Error> {
        self.end_run()?;
        *self = Self::begin(config, self.maker, init, Some(self))?;
        Ok(())
    }

    /// Takes all that outlasts a run from the `earlier` one.
    pub(super) fn take_over(&mut self, earlier: &mut Self) {
        swap(&mut self.first_config, &mut earlier.first_config);
        swap(&mut self.painter, &mut earlier.painter);
        swap(&mut self.capture, &mut earlier.capture);
        swap(&mut self.time_controls, &mut earlier.time_controls);
        swap(&mut self.outputs.sound, &mut earlier.outputs.sound);
        swap(&mut self.outputs.window_requests, &mut earlier.outputs.window_requests);
        self.matches_played = earlier.matches_played;
        self.feed.take_player_from(&mut earlier.feed, &earlier.ctx.state);

        self.painter.begin_run(&self.config);
        self.capture.iter_mut().for_each(|capture| capture.go_to(self.ctx.time()));
        self.time_controls.reset();
        self.outputs.sound.restart(&self.ctx.state);
    }
}
