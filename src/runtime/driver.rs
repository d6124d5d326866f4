//! The loop. Both hosts run their game through it, which is why they play alike.
//!
//! A tick takes its input from the feed, changes the game and the state, and fills an outbox, which is then committed.

mod frames;
mod hosting;

use std::time::Duration;

use super::app::Game;
use super::capture::Capture;
use super::effects::Outputs;
use super::feed::{Feed, Replay};
use super::painter::Painter;
use super::saves::{self, Origin, SaveReader, SaveWriter};
use super::tape::{self, Tape};
use super::time_controls::TimeControls;
use super::{Config, Context};
use crate::error::{AppResult, Error};
use crate::replay::{Fingerprint, TickInput};

/// A game after a successful `init`. Dropping it runs `cleanup`, unless `finish` has.
pub(super) struct Driver<A: Game + ?Sized> {
    app: Box<A>,
    ctx: Context,
    config: Config,
    feed: Feed,
    /// Of the newest tick.
    input: TickInput,
    outputs: Outputs,
    time_controls: TimeControls,
    painter: Painter,
    capture: Option<Capture>,
    tape: Option<Tape>,
    is_cleaned_up: bool,
}

impl<A: Game + ?Sized> Driver<A> {
    /// Runs `init`, and no tick.
    pub(super) fn start(
        mut config: Config,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
    ) -> Result<Self, Error> {
        let replay = tape::open_replay(&mut config)?;
        let mut feed = Feed::new(&config, replay);
        let assets = config.assets();
        feed.replay.iter_mut().for_each(|replay| replay.look_for_assets(&assets));
        let mut tape = Tape::open(&config, &assets)?;
        let (time_controls, capture) = (TimeControls::new(&config)?, Capture::start(&config)?);
        let recorded_saves = || Origin::Recording(feed.replay.as_ref().map(Replay::saves).unwrap_or_default());
        let origin = saves::folder(&config).map_or_else(recorded_saves, Origin::Folder);
        let save_reader = SaveReader::new(origin, tape.as_ref().and_then(Tape::recorder));
        let (mut ctx, mut outputs) = (Context::new(&config, assets, save_reader), Outputs::new(&config));

        let app = init(&mut ctx).map_err(Error::from_app);
        commit(&mut ctx, &mut outputs, &mut feed);
        tape.iter_mut().for_each(|tape| tape.note_assets(feed.replay.as_mut()));

        let (app, input, painter) = (app?, TickInput::default(), Painter::new(&config));
        Ok(Self { app, ctx, config, feed, input, outputs, time_controls, painter, capture, tape, is_cleaned_up: false })
    }

    /// Replaces an old recording now. Otherwise the first tick does, since a window may yet fail to open.
    pub(super) fn start_recording(&mut self) -> Result<(), Error> {
        self.tape.as_mut().map_or(Ok(()), |tape| tape.start(self.feed.replay.as_mut()))
    }

    /// Runs the ticks that are owed at the real time `now`.
    pub(super) fn catch_up(&mut self, now: Duration) -> Result<(), Error> {
        self.ctx.assets.reload();
        self.outputs.sound.set_frozen(self.time_controls.is_paused());
        let rate = self.ctx.state.rate;
        for _ in 0..self.time_controls.ticks_owed(now, rate)? {
            // Ticks that were owed at the old rate are not owed at a new one.
            if self.is_over() || self.ctx.state.rate != rate {
                break;
            }
            self.tick()?;
        }
        Ok(())
    }

    /// Runs one tick. An error ends the game.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Error> {
        self.feed.next(&mut self.ctx, self.outputs.saves.as_mut(), &mut self.input);
        if let Some(tape) = &mut self.tape {
            tape.begin_tick(&self.input, self.feed.replay.as_mut()).inspect_err(|_| self.quit())?;
        }

        self.ctx.state.begin_tick(&self.input);
        let updated = self.app.update(&mut self.ctx);
        if !self.ctx.outbox.get_mut().is_empty() {
            commit(&mut self.ctx, &mut self.outputs, &mut self.feed);
        }
        self.ctx.state.end_tick();

        if updated.is_ok() && self.tape.is_none() && self.capture.is_none() {
            return Ok(());
        }
        updated.map_err(Error::from_app).and_then(|()| self.after_tick()).inspect_err(|_| self.quit())
    }

    /// Records the tick, holds it to the replay, and captures it.
    fn after_tick(&mut self) -> Result<(), Error> {
        if let Some(tape) = &mut self.tape {
            let fingerprint = self.app.checksum().map(Fingerprint::of);
            tape.end_tick(fingerprint, self.feed.replay.as_mut())?;
            if let Some(replay) = &self.feed.replay {
                replay.check(self.ctx.state.tick, fingerprint, self.outputs.has_quit)?;
            }
        }
        self.capture_frames()
    }

    /// Whether the game has quit, failed or run all the ticks that were asked for.
    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.outputs.has_quit || self.config.ticks.is_some_and(|last| self.ctx.state.ticks >= last)
    }

    pub(super) fn quit(&mut self) {
        self.outputs.has_quit = true;
    }

    /// Writes the files that the run owes, and runs `cleanup`. Only the first call does anything.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        if self.is_cleaned_up {
            return Ok(());
        }
        self.quit();
        self.tape.iter().for_each(Tape::flush);
        let screenshot = self.save_screenshot();
        let capture = self.capture.take().map_or(Ok(()), Capture::finish);
        self.clean_up();
        // Both come after `cleanup`, which may read and write saves.
        let saves = self.outputs.saves.as_mut().map_or(Ok(()), SaveWriter::finish);
        let recording = self.tape.as_mut().map_or(Ok(()), |tape| tape.finish(self.feed.replay.as_mut()));
        saves.and(recording).and(screenshot).and(capture)
    }

    fn clean_up(&mut self) {
        if !std::mem::replace(&mut self.is_cleaned_up, true) {
            self.app.cleanup(&mut self.ctx);
        }
        commit(&mut self.ctx, &mut self.outputs, &mut self.feed);
    }
}

/// Carries out what logic has asked for.
fn commit(ctx: &mut Context, outputs: &mut Outputs, feed: &mut Feed) {
    ctx.outbox.get_mut().drain(..).for_each(|effect| outputs.commit(effect, &ctx.state, &mut feed.latch));
}

impl<A: Game + ?Sized> Drop for Driver<A> {
    fn drop(&mut self) {
        // After a panic the game may not be fit to draw.
        if !std::thread::panicking()
            && let Err(error) = self.finish()
        {
            log::error!("{error}");
        }
        self.clean_up();
    }
}
