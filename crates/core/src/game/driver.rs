//! The loop. Both hosts run their game through it, which is why they play alike.
//!
//! It has a `Session`, which lasts as long as the process, and one `Run` after another. It decides when a tick runs.

mod dev;
mod frames;
mod host;
mod network;

use std::time::Duration;

use self::network::Matches;
use super::app::{AppFactory, Game, Init};
use super::config::LaunchOptions;
use super::devices::Devices;
use super::effects::Restart;
use super::replay::Replay;
use super::run::Run;
use super::session::Session;
use super::setup::RunSetup;
use super::time_controls::Owed;
use super::{Config, Context};
use crate::audio::{GameClock, Jump};
use crate::error::{AppResult, Error};
use crate::time::Time;

/// An event can be this much older than the last frame, since it may have come just too late for that.
const EARLIEST_STAMP: Time = Time::from_millis(20);

/// The loop, with a game that has had its `init`. A host tells it the time, and it decides when a tick runs.
///
/// Dropping it runs `cleanup`, unless [`finish`](Self::finish) has.
pub struct Driver<D: Devices, A: Game + ?Sized = dyn Game> {
    pub(super) run: Run<A>,
    pub(super) session: Session<D::Renderer>,
    matches: Matches<A>,
    /// The last tick that was owed has had to wait for other machines.
    is_waiting: bool,
    looped: Option<std::ops::Range<u64>>,
}

impl<D: Devices, A: Game + ?Sized> Driver<D, A> {
    /// Runs `init`, and no tick. With `--host` or `--join`, it first waits for the other machines, unless `gives_up`.
    pub(super) fn start(
        config: Config,
        factory: AppFactory<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        gives_up: impl Fn() -> bool,
    ) -> Result<Self, Error> {
        match config.launch.match_request() {
            Some(request) => Self::start_match(config, request, factory, init, gives_up),
            None => Self::begin(RunSetup::first(&config), config, factory, init),
        }
    }

    /// As `start`, but it does not wait for a match: the game from `stand_in` is shown until that begins.
    pub(super) fn start_at_once(
        config: Config,
        factory: AppFactory<A>,
        init: Init<A>,
        stand_in: Init<A>,
    ) -> Result<Self, Error> {
        let Some(request) = config.launch.match_request() else { return Self::start(config, factory, init, || false) };
        let mut driver = Self::begin(RunSetup::alone(&config, None), config, factory, stand_in)?;
        driver.open_lobby(request, Some(init))?;
        Ok(driver)
    }

    fn begin(
        mut setup: RunSetup,
        config: Config,
        factory: AppFactory<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
    ) -> Result<Self, Error> {
        super::dev::resume(&config, &mut setup)?;
        let session = Session::new::<D>(config)?;
        let run = Run::init(&session, setup, factory, init)?;
        let mut driver = Self { run, session, matches: Matches::default(), is_waiting: false, looped: None };
        driver.run.start(&mut driver.session)?;
        Ok(driver)
    }

    /// A headless game in the same state, whose effects go nowhere.
    pub(super) fn fork(&self) -> Result<Self, Error> {
        if self.is_online() {
            return Err(Error::invalid("cannot fork a match; record it, and fork the replay"));
        }
        let mut config = self.session.config.clone();
        config.launch = LaunchOptions { headless: true, ..LaunchOptions::default() };
        config.mailboxes.clear();
        let mut session = Session::new::<D>(config)?;
        session.sound.history = None;
        session.live_input = self.session.live_input.fork(&self.run.ctx().state);
        let mut fork =
            Self { run: self.run.fork()?, session, matches: Matches::default(), is_waiting: false, looped: None };
        fork.run.start(&mut fork.session)?;
        Ok(fork)
    }

    /// Runs the ticks that are owed at the real time `now`. Once the frame `is_overdue`, the rest are dropped.
    pub fn catch_up(&mut self, now: Duration, is_overdue: impl Fn() -> bool) -> Result<(), Error> {
        self.run.ctx().assets.reload();
        self.run_owed_ticks(now, is_overdue)?;
        let (game_time, controls) = (self.shown_time(), &self.session.time_controls);
        if let Some(speakers) = &mut self.session.sound.speakers {
            speakers.end_frame(GameClock {
                game_time,
                shown_at: controls.shown_at(),
                speed: if self.is_waiting { 0.0 } else { controls.forward_speed() },
                is_frozen: !controls.is_playing(),
                frame: controls.frame_time(),
            });
        }
        Ok(())
    }

    /// The game time that a frame would show now.
    fn shown_time(&self) -> Time {
        let ctx = self.run.ctx();
        ctx.time() - ctx.tick().dt().scaled(1.0 - f64::from(self.session.time_controls.fraction()))
    }

    /// Tells the latch which game time was shown when, before a frame runs the ticks that it `owes`.
    fn time_events(&mut self, owes: u32, shown_before: Time) {
        let controls = &self.session.time_controls;
        let shown = self.shown_time() + Time::from_secs(owes.into()) / i64::from(self.run.ctx().tick_rate());
        let (shown_at, speed) = (controls.shown_at().as_secs_f64(), controls.forward_speed());
        // While time was dropped, the picture stood still.
        let earliest = shown_before.min(shown) - EARLIEST_STAMP;
        self.session.live_input.latch.begin_frame(owes, |time| {
            (shown + Time::from_secs_f64((time.as_secs_f64() - shown_at) * speed)).max(earliest)
        });
    }

    fn run_owed_ticks(&mut self, now: Duration, is_overdue: impl Fn() -> bool) -> Result<(), Error> {
        let (rate, shown_before) = (self.run.ctx().tick_rate(), self.shown_time());
        let owed = match self.session.time_controls.ticks_owed(now, rate)? {
            Owed::Forward(ticks) => ticks,
            Owed::Back(_) if self.is_online() => return Ok(()),
            Owed::Back(ticks) => return self.run.rewind(&mut self.session, ticks),
        };
        self.time_events(owed, shown_before);
        self.end_rewind();
        self.update_network(false)?;
        let was_paused = self.session.time_controls.is_paused();
        for done in 0..owed {
            // Ticks that were owed at the old rate are not owed at a new one.
            if self.is_over() || self.run.ctx().tick_rate() != rate {
                break;
            }
            if self.session.time_controls.is_paused() && !was_paused {
                break;
            }
            if done > 0 && is_overdue() {
                self.session.time_controls.drop_ticks(now, owed - done);
                break;
            }
            self.follow_loop()?;
            if !self.is_over() && !self.step()? {
                self.session.time_controls.stop_at(1.0);
                self.is_waiting = true;
                break;
            }
            self.is_waiting = false;
        }
        Ok(())
    }

    /// Runs one tick, and returns true, unless it must wait for other machines. An error ends the game.
    #[inline]
    pub fn step(&mut self) -> Result<bool, Error> {
        if self.is_online() {
            return self.update_network(true);
        }
        self.run.play_tick(&mut self.session)?;
        if self.run.restart.is_some() {
            self.follow_restart()?;
        }
        Ok(true)
    }

    /// Runs one tick, and waits for the other machines if it must. It returns sooner if the game ends or it `gives_up`.
    #[inline]
    pub(super) fn step_blocking(&mut self, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        while !self.step()? && !self.is_over() && !gives_up() {
            self.wait_for_network();
        }
        Ok(())
    }

    /// Runs the ticks that were asked for, or else those of the replay, with nobody to watch or listen; then finishes.
    pub(super) fn run_unattended(mut self, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let launch = &mut self.session.config.launch;
        // A picture or a state of a crash is of the moment before it.
        let is_looked_at = launch.screenshot.is_some() || launch.dump_state.is_some();
        let crash = self.run.playing_replay().and_then(Replay::crash).filter(|_| is_looked_at);
        launch.ticks.get_or_insert(crash.map_or(self.run.replay_ticks_left(), |(tick, _)| tick));
        self.session.sound.history = None;
        // A run that was ended during `init` leaves an older recording alone.
        let mut played =
            if gives_up() { Ok(()) } else { self.run.start_recording().and_then(|()| self.seek_to_start(&gives_up)) };
        while played.is_ok() && !self.is_over() && !gives_up() {
            played = self.step_blocking(&gives_up);
        }
        played.and(self.finish())
    }

    /// Whether it can rewind, and seek back.
    pub fn can_go_back(&self) -> bool {
        self.run.can_go_back() && !self.is_online()
    }

    /// Goes to the state after `goal` ticks, or stops short if the game ends or it `gives_up` on the way forward.
    ///
    /// Sound is held until time next runs forward.
    pub fn seek(&mut self, goal: u64, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        if self.is_online() {
            return Err(Error::invalid("cannot seek in a match; record it, and seek in the replay"));
        }
        let is_forward = goal > self.run.ticks();
        self.run.seek(&mut self.session, goal, gives_up)?;
        if is_forward { self.follow_restart() } else { Ok(()) }
    }

    /// Goes to the tick that `--seek` names. Without one, a window pauses just before the tick of a replay's crash.
    pub fn seek_to_start(&mut self, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let launch = &self.session.config.launch;
        let crash = self.replayed_crash().filter(|_| !launch.headless && launch.seek.is_none()).map(|(tick, _)| tick);
        let Some(tick) = launch.seek.or(crash) else { return Ok(()) };
        self.seek(tick, gives_up)?;
        if crash.is_some() {
            self.session.time_controls.pause();
        }
        self.end_rewind();
        Ok(())
    }

    pub(super) fn end_rewind(&mut self) {
        self.run.end_rewind(&mut self.session);
    }

    /// Begins again, if the newest tick has asked for that. An error ends the game.
    #[cold]
    fn follow_restart(&mut self) -> Result<(), Error> {
        let Some(restart) = self.run.restart.take().filter(|_| !self.run.has_quit) else { return Ok(()) };
        // A recording ends where its game began again, and a replay never touches the network. Nor does a fork.
        if self.run.playing_replay().is_some() || self.run.is_fork {
            self.quit();
            return Ok(());
        }
        let restarted = match restart {
            Restart::Alone => self.restart_alone(None),
            Restart::Failed(cause) => self.restart_alone(Some(cause)),
            Restart::Match(request) => {
                self.open_lobby(request, None).or_else(|error| self.restart_alone(Some(error.to_string())))
            }
        };
        restarted.inspect_err(|_| self.quit())
    }

    fn restart_alone(&mut self, match_error: Option<String>) -> Result<(), Error> {
        if let Some(cause) = &match_error {
            log::warn!("{cause}");
        }
        self.restart(RunSetup::alone(&self.session.config, match_error), self.run.simulation.factory.init)
    }

    fn restart(&mut self, setup: RunSetup, init: impl FnOnce(&mut Context) -> AppResult<Box<A>>) -> Result<(), Error> {
        self.looped = None;
        self.replace_run(setup, super::dev::begin_again, init)
    }

    /// `adapt` changes `setup` once the old run's files are complete.
    fn replace_run(
        &mut self,
        mut setup: RunSetup,
        adapt: fn(&Config, &mut RunSetup) -> Result<(), Error>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
    ) -> Result<(), Error> {
        self.run.finish(&mut self.session)?;
        adapt(&self.session.config, &mut setup)?;
        self.session.live_input.detach(&self.run.ctx().state);
        self.session.sound.hold(Jump::Seek, &self.run.ctx().state);
        self.run = Run::init(&self.session, setup, self.run.simulation.factory, init)?;
        self.run.start(&mut self.session)
    }

    /// The player has clicked the close button.
    pub fn request_close(&mut self) {
        if self.run.ctx().state.asks_before_close && self.run.replay_ticks_left() == 0 && !self.is_online() {
            self.session.time_controls.resume();
            self.session.live_input.latch.request_close();
        } else {
            self.quit();
        }
    }

    /// Whether the game has quit, failed or run all the ticks that were asked for. A match ends by agreement.
    #[inline]
    pub fn is_over(&self) -> bool {
        if self.is_online() { self.run.has_quit } else { self.run.is_over(&self.session) }
    }

    /// Ends the game: it runs no more ticks.
    pub fn quit(&mut self) {
        self.run.has_quit = true;
    }

    /// Writes the files that the run owes, and runs `cleanup`. Only the first call does anything.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.run.is_cleaned_up() {
            return Ok(());
        }
        self.quit();
        self.leave_network();
        if let Some(recorder) = &self.run.recorder {
            recorder.flush();
        }
        let screenshot = self.save_screenshot().and(self.dump_state());
        let capture = self.session.finish_film();
        self.run.finish(&mut self.session).and(screenshot).and(capture)
    }
}

impl<D: Devices, A: Game + ?Sized> Drop for Driver<D, A> {
    fn drop(&mut self) {
        // After a panic the game may not be fit to draw.
        if !std::thread::panicking()
            && let Err(error) = self.finish()
        {
            log::error!("{error}");
        }
        self.run.clean_up(&mut self.session);
    }
}
