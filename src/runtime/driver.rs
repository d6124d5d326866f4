//! The loop. Both hosts run their game through it, which is why they play alike.
//!
//! A tick takes its input from the feed, changes the game and the state, and fills an outbox, which is then committed.

mod frames;
mod hosting;
#[cfg_attr(not(feature = "net"), path = "driver/offline.rs")]
mod network;
mod restart;
mod seek;

use std::time::Duration;

use self::network::Network;
use super::app::{Game, Maker};
use super::capture::Capture;
use super::check::Twin;
use super::effects::Outputs;
use super::feed::{Feed, Replay};
use super::painter::Painter;
use super::past::Past;
use super::saves;
use super::tape::{self, Tape};
use super::time_controls::{Owed, TimeControls};
use super::{Config, Context};
use crate::error::{AppResult, Error};
use crate::replay::{Fingerprint, TickInput};

/// A game after a successful `init`. Dropping it runs `cleanup`, unless `finish` has.
pub(super) struct Driver<A: Game + ?Sized> {
    app: Box<A>,
    maker: Maker<A>,
    ctx: Context,
    config: Config,
    /// As the game was started, before a replay or a match changed it.
    first_config: Config,
    feed: Feed,
    /// Of the newest tick.
    input: TickInput,
    outputs: Outputs,
    time_controls: TimeControls,
    painter: Painter,
    capture: Option<Capture>,
    tape: Option<Tape>,
    /// Only if the game has snapshots.
    past: Option<Past<A>>,
    /// Only under `--check`.
    twin: Option<Twin<A>>,
    /// A match, or the wait for one.
    network: Option<Box<Network<A>>>,
    matches_played: u32,
    is_cleaned_up: bool,
}

impl<A: Game + ?Sized> Driver<A> {
    /// Runs `init`, and no tick. With `--host` or `--join`, it first waits for the other machines, unless `gives_up`.
    pub(super) fn start(
        mut config: Config,
        maker: Maker<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        gives_up: impl Fn() -> bool,
    ) -> Result<Self, Error> {
        match config.take_match_request() {
            Some(request) => Self::start_match(config, request, maker, init, gives_up),
            None => Self::begin(config, maker, init, None),
        }
    }

    /// Runs `init`. The player, the window and the speakers are taken over from an `earlier` run, if there was one.
    fn begin(
        mut config: Config,
        maker: Maker<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        earlier: Option<&mut Self>,
    ) -> Result<Self, Error> {
        let first_config = config.clone();
        let replay = tape::open_replay(&mut config)?;
        let mut feed = Feed::new(&config, replay);
        let assets = config.assets();
        feed.replay.iter_mut().for_each(|replay| replay.look_for_assets(&assets));
        let mut tape = Tape::open(&config, &assets)?;
        let (time_controls, capture) = (TimeControls::new(&config)?, Capture::start(&config)?);
        let recorder = tape.as_ref().and_then(Tape::recorder);
        let (save_reader, save_writer) = saves::open(&config, feed.replay.as_ref().map(Replay::saves), recorder);
        let (mut ctx, mut outputs) = (Context::new(&config, assets, save_reader), Outputs::new(&config, save_writer));
        ctx.state.watch_input(tape.as_ref().and_then(Tape::witness));

        let app = init(&mut ctx).map_err(Error::from_app);
        tape.iter_mut().for_each(|tape| tape.note_assets(feed.replay.as_mut()));
        outputs.has_failed = app.is_err();
        let app = app.inspect_err(|_| commit(&mut ctx, &mut outputs, &mut feed))?;

        let has_past = config.can_go_back() && (maker.snapshot)(&app).is_some();
        let mut driver = Self {
            past: has_past.then(|| Past::new(&config, feed.replay_ticks_left())),
            painter: Painter::new(&config),
            input: TickInput::default(),
            twin: None,
            network: None,
            matches_played: 0,
            is_cleaned_up: false,
            app,
            maker,
            ctx,
            config,
            first_config,
            feed,
            outputs,
            time_controls,
            capture,
            tape,
        };
        earlier.into_iter().for_each(|earlier| driver.take_over(earlier));
        driver.commit();
        if driver.config.is_checked {
            driver.twin = Some(Twin::start(&driver.config, maker, &mut driver.ctx)?);
        }
        Ok(driver)
    }

    /// Replaces an old recording now. Otherwise the first tick does, since a window may yet fail to open.
    pub(super) fn start_recording(&mut self) -> Result<(), Error> {
        self.tape.as_mut().map_or(Ok(()), |tape| tape.start(self.feed.replay.as_mut()))
    }

    /// Runs the ticks that are owed at the real time `now`. Once the frame `is_overdue`, the rest are dropped.
    pub(super) fn catch_up(&mut self, now: Duration, is_overdue: impl Fn() -> bool) -> Result<(), Error> {
        self.ctx.assets.reload();
        self.outputs.sound.output.set_frozen(!self.time_controls.is_playing());
        let rate = self.ctx.state.rate;
        let owed = match self.time_controls.ticks_owed(now, rate)? {
            Owed::Forward(ticks) => ticks,
            Owed::Back(ticks) => return self.rewind(ticks),
        };
        self.end_rewind();
        self.poll_network()?;
        for done in 0..owed {
            // Ticks that were owed at the old rate are not owed at a new one.
            if self.is_over() || self.ctx.state.rate != rate {
                break;
            }
            if done > 0 && is_overdue() {
                self.time_controls.drop_ticks(now, owed - done);
                break;
            }
            if !self.step()? {
                self.time_controls.stop_at(1.0);
                break;
            }
        }
        Ok(())
    }

    /// Runs one tick, and returns true, unless it must wait for other machines. An error ends the game.
    #[inline]
    pub(super) fn step(&mut self) -> Result<bool, Error> {
        if self.network.is_some() {
            return self.step_network().inspect_err(|_| self.quit());
        }
        self.tick()?;
        if self.outputs.restart.is_some() {
            self.follow_restart().inspect_err(|_| self.quit())?;
        }
        Ok(true)
    }

    /// Runs the tick that the feed gives.
    #[inline]
    fn tick(&mut self) -> Result<(), Error> {
        if self.past.is_some() {
            self.feed_and_remember();
        } else {
            self.feed.next(&mut self.ctx, self.outputs.saves.as_mut(), &mut self.input);
        }
        self.run_tick(Self::commit)
    }

    /// Runs a tick on `self.input`, and has `commit` empty the outbox.
    #[inline]
    fn run_tick(&mut self, commit: fn(&mut Self)) -> Result<(), Error> {
        if self.tape.is_none() && self.twin.is_none() && self.capture.is_none() {
            return self.update(commit).inspect_err(|_| self.quit());
        }
        self.run_watched_tick(commit).inspect_err(|_| self.quit())
    }

    #[inline]
    fn update(&mut self, commit: fn(&mut Self)) -> Result<(), Error> {
        self.ctx.state.begin_tick(&self.input);
        self.outputs.has_failed = true;
        let updated = self.app.update(&mut self.ctx);
        self.outputs.has_failed = updated.is_err();
        if !self.ctx.outbox.get_mut().is_empty() {
            commit(self);
        }
        self.ctx.state.end_tick();
        updated.map_err(Error::from_app)
    }

    /// Also records the tick, holds it to the replay and to its rehearsals, and captures it.
    fn run_watched_tick(&mut self, commit: fn(&mut Self)) -> Result<(), Error> {
        if let Some(tape) = &mut self.tape {
            tape.begin_tick(&self.input, self.feed.replay.as_mut())?;
        }
        let rehearse = |twin: &mut Twin<A>| twin.rehearse(&mut self.app, self.maker, &mut self.ctx, &self.input);
        let rehearsal = self.twin.as_mut().map(rehearse).transpose()?;
        self.update(commit)?;

        let checksum = (self.tape.is_some() || rehearsal.is_some()).then(|| self.app.checksum()).flatten();
        let (tick, fingerprint) = (self.ctx.state.tick, checksum.map(Fingerprint::of));
        if let Some(tape) = &mut self.tape {
            tape.end_tick(fingerprint, self.feed.replay.as_mut())?;
        }
        if let Some(rehearsal) = rehearsal {
            rehearsal.compare(tick.index(), checksum)?;
        }
        if let Some(replay) = &self.feed.replay {
            replay.check(tick, fingerprint, self.outputs.has_quit)?;
        }
        self.capture_frames()
    }

    /// Carries out what logic has asked for.
    fn commit(&mut self) {
        commit(&mut self.ctx, &mut self.outputs, &mut self.feed);
    }

    /// Whether the game has quit, failed or run all the ticks that were asked for.
    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.outputs.has_quit || (self.has_run_all_ticks() && self.network.is_none())
    }

    #[inline]
    fn has_run_all_ticks(&self) -> bool {
        self.config.ticks.is_some_and(|last| self.ctx.state.ticks >= last)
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
        self.leave_network();
        self.tape.iter().for_each(Tape::flush);
        let screenshot = self.save_screenshot();
        let capture = self.capture.take().map_or(Ok(()), Capture::finish);
        self.end_run().and(screenshot).and(capture)
    }

    /// Runs `cleanup`, and completes the saves and the recording.
    fn end_run(&mut self) -> Result<(), Error> {
        self.clean_up();
        // Both come after `cleanup`, which may read and write saves.
        let has_heard = |name: &str| self.ctx.messages.is_left_to_game(name);
        let saves = self.outputs.saves.as_mut().map_or(Ok(()), |writer| writer.finish(has_heard));
        let recording = self.tape.as_mut().map_or(Ok(()), |tape| tape.finish(self.feed.replay.as_mut()));
        saves.and(recording)
    }

    fn clean_up(&mut self) {
        if !std::mem::replace(&mut self.is_cleaned_up, true) {
            self.open_own_saves();
            self.app.cleanup(&mut self.ctx);
        }
        self.commit();
    }

    /// After a match, nothing has to be the same on every machine any more.
    fn open_own_saves(&mut self) {
        self.ctx.local_player = self.config.local_player;
        if let Some(writer) = self.outputs.saves.as_mut().filter(|_| self.ctx.local_player.is_some()) {
            writer.take_outcomes(true);
            self.ctx.save_reader.leave_match();
            self.ctx.state.saves.written.take();
        }
    }
}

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
