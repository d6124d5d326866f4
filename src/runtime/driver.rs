//! The loop. Both hosts run their game through it, which is why they play alike.

use std::time::Duration;

use super::app::Game;
use super::capture::Capture;
use super::pace::Pace;
use super::painter::Painter;
use super::tape::Tape;
use super::{Config, Context};
use crate::error::{AppResult, Error};
use crate::input::{Change, Latch};
use crate::time::{Alpha, Tick};

/// A game after a successful `init`. Dropping it runs `cleanup`, unless `finish` has.
pub(super) struct Driver<A: Game + ?Sized> {
    pub(super) app: Box<A>,
    pub(super) ctx: Context,
    pub(super) config: Config,
    pub(super) latch: Latch,
    pub(super) pace: Pace,
    pub(super) painter: Painter,
    /// How many ticks have run.
    pub(super) ticks: u64,
    /// What the newest tick's input was made from.
    changes: Vec<Change>,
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
        let mut tape = Tape::open(&mut config)?;
        let (pace, capture) = (Pace::new(&config)?, Capture::start(&config)?);
        let mut ctx = Context::new(&config);
        tape.iter_mut().for_each(|tape| tape.watch(&mut ctx.assets));
        let app = init(&mut ctx).map_err(Error::from_app)?;
        let (latch, painter) = (Latch::default(), Painter::new(&config));
        let mut driver = Self {
            app,
            ctx,
            config,
            latch,
            pace,
            painter,
            ticks: 0,
            changes: Vec::new(),
            capture,
            tape,
            is_cleaned_up: false,
        };
        // A window may yet fail to open, and then an old recording should stay.
        if driver.config.headless {
            driver.tape.as_mut().map_or(Ok(()), Tape::start)?;
        }
        Ok(driver)
    }

    /// Runs the ticks that are owed at the real time `now`.
    pub(super) fn catch_up(&mut self, now: Duration) -> Result<(), Error> {
        let rate = self.ctx.rate;
        for _ in 0..self.pace.ticks_owed(now, rate)? {
            // Ticks that were owed at the old rate are not owed at a new one.
            if self.is_over() || self.ctx.rate != rate {
                break;
            }
            self.tick()?;
        }
        Ok(())
    }

    /// Latches the input and runs one tick. An error ends the game.
    #[inline]
    pub(super) fn tick(&mut self) -> Result<(), Error> {
        self.ctx.tick = Tick::new(self.ticks, self.ctx.rate);
        match &mut self.tape {
            Some(tape) => tape
                .before_tick(&mut self.latch, &self.ctx.input, &mut self.changes)
                .inspect_err(|_| self.ctx.quit())?,
            None => self.latch.take(&self.ctx.input, &mut self.changes),
        }
        self.ctx.input.step(&self.changes);

        let updated = self.app.update(&mut self.ctx).map_err(Error::from_app);
        self.ticks += 1;
        self.ctx.time += self.ctx.tick.dt();

        updated.and_then(|()| self.after_tick()).inspect_err(|_| self.ctx.quit())
    }

    /// Whether the game has quit, failed or run all the ticks that were asked for.
    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.ctx.has_quit.get() || self.config.ticks.is_some_and(|last| self.ticks >= last)
    }

    pub(super) fn replay_ticks_left(&self) -> u64 {
        self.tape.as_ref().map_or(0, Tape::ticks_left)
    }

    pub(super) fn alpha(&self, fraction: f32) -> Alpha {
        Alpha::new(self.ctx.tick, if self.ticks == 0 { 1.0 } else { fraction })
    }

    /// The player has clicked the close button.
    pub(super) fn request_close(&mut self) {
        if self.ctx.asks_before_close && self.replay_ticks_left() == 0 {
            self.pace.resume();
            self.latch.request_close();
        } else {
            self.ctx.quit();
        }
    }

    /// Writes the files that the run owes, and runs `cleanup`. Only the first call does anything.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        if self.is_cleaned_up {
            return Ok(());
        }
        self.ctx.quit();
        let recording = self.tape.as_mut().map_or(Ok(()), Tape::finish);
        let screenshot = self.config.screenshot.take().map_or(Ok(()), |path| {
            let alpha = self.alpha(1.0);
            self.painter.picture(&*self.app, &self.ctx, alpha, self.config.size)?.save(path)
        });
        let capture = self.capture.take().map_or(Ok(()), Capture::finish);
        self.clean_up();
        recording.and(screenshot).and(capture)
    }

    #[inline]
    fn after_tick(&mut self) -> Result<(), Error> {
        if let Some(tape) = &mut self.tape {
            tape.after_tick(&self.ctx, self.app.checksum())?;
        }
        let Some(capture) = &mut self.capture else { return Ok(()) };
        capture.add_frames(&self.ctx, |alpha| self.painter.picture(&*self.app, &self.ctx, alpha, self.config.size))
    }

    fn clean_up(&mut self) {
        if !std::mem::replace(&mut self.is_cleaned_up, true) {
            self.app.cleanup(&mut self.ctx);
        }
    }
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
