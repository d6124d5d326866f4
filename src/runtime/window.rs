//! The window host. This module is the only one that names winit.

mod banner;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod events;
mod gamepads;
mod keys;
mod label;
mod overlay;
mod replay_bar;
mod schedule;
mod shell;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use banner::Banner;
#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(not(target_family = "wasm"))]
use desktop as system;
use gamepads::Gamepads;
use overlay::Overlay;
use replay_bar::ReplayBar;
use schedule::{Due, Schedule};
use shell::Shell;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::app::{AppFactory, Game, Init};
use super::driver::Driver;
use super::time_controls::TimeControls;
use super::{App, Config, Context};
use crate::draw::Frame;
use crate::error::{AppResult, Error};
use crate::gpu::Presenting;
use crate::platform::{self, IS_BROWSER, Instant, Report, SignalGuard};
use crate::time::Alpha;

/// A frame runs no more ticks once they have taken this long. So slow logic is slow motion, and not a slide show.
const LOGIC_EACH_FRAME: Duration = Duration::from_millis(45);

pub(super) fn run(config: Config, factory: AppFactory<dyn Game>, init: Init<dyn Game>) -> Result<(), Error> {
    let signals = SignalGuard::begin();
    let events = system::event_loop()?;
    let schedule = Schedule::new(config.max_fps, Instant::now());
    let mut driver = Driver::start_at_once(config, factory, init, Box::new(|_| Ok(Box::new(Blank))))?;
    let gamepads = Gamepads::open(&mut driver.session.live_input.latch);
    let host = Host {
        driver,
        shell: None,
        gamepads,
        banner: Banner::default(),
        overlay: Overlay::default(),
        replay_bar: ReplayBar::default(),
        schedule,
        started: Instant::now(),
        has_shown: false,
        outcome: Ok(()),
        panic: None,
        signals,
    };
    system::run(events, host)
}

/// Stands in for a game that cannot begin until the other machines have joined.
struct Blank;

impl App for Blank {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

struct Host {
    /// Before `shell`, so that after a panic too the surface goes before its window.
    driver: Driver<dyn Game>,
    shell: Option<Shell>,
    gamepads: Gamepads,
    banner: Banner,
    overlay: Overlay,
    replay_bar: ReplayBar,
    schedule: Schedule,
    /// It moves on by the time for which the system has paused the game.
    started: Instant,
    has_shown: bool,
    /// The first error.
    outcome: Result<(), Error>,
    /// It waits for the event loop to return, since on macOS it cannot unwind through that.
    panic: Option<Box<dyn Any + Send>>,
    /// Last, since a signal ends the process when this is dropped.
    signals: SignalGuard,
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shell.is_none() {
            self.attempt(|host| host.open(events));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.attempt(Self::redraw),
            other => self.take_event(other),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(shell) = &mut self.shell else { return events.exit() };
        let now = Instant::now();
        shell.watch(now, &mut self.driver.session.time_controls.clock);
        if IS_BROWSER && !shell.state().is_visible && !self.driver.is_over() {
            return events.set_control_flow(ControlFlow::WaitUntil(now + shell::ASK_EVERY));
        }
        match self.schedule.due(now, shell.state(), self.driver.run.ctx().tick_rate()) {
            Due::Frame => shell.window.request_redraw(),
            Due::Logic => self.attempt(Self::run_logic),
            Due::LogicAndFrame => {
                shell.window.request_redraw();
                self.attempt(Self::run_logic);
            }
            Due::Nothing => {}
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.schedule.wake()));
        if self.driver.is_over() || self.signals.is_interrupted() {
            events.exit();
        }
    }

    /// On macOS the process can end right after this, without the event loop returning.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        system::exit(self);
    }
}

impl Host {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let shell =
            self.shell.insert(Shell::open(events, &self.driver.session.config, self.driver.run.ctx().setup.size)?);
        self.driver.session.painter.gpu.attach(shell.window.clone())?;
        let viewport = self.driver.session.painter.viewport(shell.size);
        self.driver.session.window_requests.drain(..).for_each(|request| shell.grant(request, viewport));
        shell.window.set_visible(true);
        self.driver.session.live_input.latch.set_fullscreen(shell.is_fullscreen());
        self.driver.seek_to_start(|| self.signals.is_interrupted())?;
        self.run_first_tick()
    }

    /// Tick 0 runs before the first frame, also after the game has begun again.
    fn run_first_tick(&mut self) -> Result<(), Error> {
        // A run that was ended during `init` leaves an old recording alone.
        if self.driver.run.ticks() == 0 && !self.driver.is_over() && !self.signals.is_interrupted() {
            self.driver.step()?;
        }
        Ok(())
    }

    fn run_logic(&mut self) -> Result<(), Error> {
        let (now, before) = (Instant::now(), self.driver.run.ticks());
        if system::CAN_HOLD_THE_LOOP {
            self.started += self.schedule.absence(now);
        }
        self.schedule.ran_logic(now);
        if !self.driver.session.painter.gpu.has_connected() {
            return Ok(());
        }
        self.gamepads.poll(&mut self.driver.session.live_input.latch);
        if let Some(shell) = &self.shell {
            self.driver.session.live_input.latch.set_fullscreen(shell.is_fullscreen());
        }
        self.replay_bar.follow_drag(&mut self.driver)?;
        self.driver.catch_up(now.saturating_duration_since(self.started), || now.elapsed() > LOGIC_EACH_FRAME)?;
        self.run_first_tick()?;
        self.overlay.note_ticks(self.driver.run.ticks().abs_diff(before));
        self.grant_requests();
        Ok(())
    }

    fn grant_requests(&mut self) {
        if let Some(shell) = &mut self.shell {
            let viewport = self.driver.session.painter.viewport(shell.size);
            self.driver.session.window_requests.drain(..).for_each(|request| shell.grant(request, viewport));
        }
    }

    fn redraw(&mut self) -> Result<(), Error> {
        let Some(state) = self.shell.as_ref().map(Shell::state).filter(|state| state.is_visible) else { return Ok(()) };
        let how = self.presenting(state);
        let Some(size) = self.driver.session.painter.gpu.acquire(state.size, how)? else {
            self.schedule.missed_frame(Instant::now());
            return Ok(());
        };
        self.schedule.began_frame(Instant::now(), state);
        self.run_logic()?;

        let adapter = self.driver.session.painter.gpu.adapter();
        self.banner.update(&self.driver, self.started.elapsed());
        let (status, can_go_back) = (self.driver.network_status(), self.driver.can_go_back());
        self.replay_bar.update(&self.driver, state);
        let overlay = |frame: &mut Frame, controls: &TimeControls| {
            self.replay_bar.draw(frame, state.scale_factor);
            status.iter().for_each(|status| overlay::draw_status(frame, state.scale_factor, status));
            self.banner.draw(frame, state.scale_factor);
            self.overlay.draw(frame, state.scale_factor, controls, can_go_back, adapter.as_deref());
        };
        // On Wayland this makes the next frame wait for the display.
        let notify = || self.shell.iter().filter(|_| state.vsync).for_each(|shell| shell.window.pre_present_notify());
        self.driver.show(size, self.started.elapsed(), overlay, notify)?;
        if !std::mem::replace(&mut self.has_shown, true) {
            platform::report(Report::Running);
        }

        // Waiting for the display now, and not at the start of the next frame, lets that frame see the input
        // that arrives meanwhile. In a browser, what is acquired does not last until then.
        if IS_BROWSER { Ok(()) } else { self.driver.session.painter.gpu.acquire(state.size, how).map(drop) }
    }

    fn presenting(&self, window: shell::State) -> Presenting {
        Presenting { vsync: window.vsync, low_latency: self.driver.session.config.low_latency }
    }

    /// Does `work` unless the game is over. An error or a panic ends the game.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if self.driver.is_over() {
            return;
        }
        let began = Instant::now();
        match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(outcome) => self.outcome = outcome,
            Err(panic) => self.panic = Some(panic),
        }
        self.schedule.worked(began.elapsed());
        if self.outcome.is_err() || self.panic.is_some() {
            self.driver.quit();
        }
    }

    fn close(&mut self) {
        let finished = self.driver.finish();
        if self.outcome.is_ok() {
            self.outcome = finished;
        }
        self.driver.session.painter.gpu.detach();
        self.shell = None;
    }
}
