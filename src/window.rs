//! The window host. This module is the only one that names winit.

mod banner;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod dev;
mod event_times;
mod events;
mod gamepads;
mod heartbeat;
mod inspector;
mod keys;
mod label;
#[cfg(target_os = "linux")]
mod layout;
mod lobby_buttons;
mod overlay;
mod pointer;
#[cfg(feature = "accessibility")]
mod reader;
mod replay_bar;
mod schedule;
mod shell;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use banner::Banner;
use dev::Dev;
use gamepads::Gamepads;
use heartbeat::Heartbeat;
use inspector::Inspector;
use lobby_buttons::LobbyButtons;
use overlay::Overlay;
use replay_bar::ReplayBar;
use schedule::{Due, Schedule};
use shell::Shell;
use truetick_core::host::platform::{self, IS_BROWSER, Instant};
use truetick_core::host::render::DrawList;
use truetick_core::host::{Driver, Launch, TimeControls, WindowOptions, WindowRequest};
use truetick_core::{Error, Frame};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use crate::gpu::{Gpu, Presenting, Wake};
use crate::process::{self, Report, SignalGuard};
use crate::system::System;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(not(target_family = "wasm"))]
use desktop as system;

/// A frame runs no more ticks once they have taken this long. So slow logic is slow motion, and not a slide show.
const LOGIC_EACH_FRAME: Duration = Duration::from_millis(45);

pub(super) fn run(mut launch: Launch) -> Result<(), Error> {
    let dev = if IS_BROWSER { None } else { Dev::join(&mut launch)? };
    let signals = SignalGuard::begin();
    let events = system::event_loop()?;
    let options = launch.window_options();
    let schedule = Schedule::new(options.max_fps, Instant::now());
    let mut driver = launch.start()?;
    let gamepads = Gamepads::open(driver.latch());
    let host = Host {
        driver,
        // A page never waits for the display.
        wake: (!IS_BROWSER).then(|| system::waker(&events)),
        options,
        shell: None,
        gamepads,
        dev,
        banner: Banner::default(),
        overlay: Overlay::default(),
        inspector: Inspector::default(),
        replay_bar: ReplayBar::default(),
        lobby_buttons: LobbyButtons::default(),
        schedule,
        heartbeat: Heartbeat::new(system::waker(&events)),
        started: platform::now(),
        has_shown: false,
        is_away: false,
        outcome: Ok(()),
        panic: None,
        signals,
    };
    system::run(events, host)
}

struct Host {
    /// Before `shell`, so that after a panic too the surface goes before its window.
    driver: Driver<System>,
    /// Wakes the event loop, from any thread.
    wake: Option<Wake>,
    options: WindowOptions,
    shell: Option<Shell>,
    gamepads: Gamepads,
    dev: Option<Dev>,
    banner: Banner,
    overlay: Overlay,
    inspector: Inspector,
    replay_bar: ReplayBar,
    lobby_buttons: LobbyButtons,
    schedule: Schedule,
    heartbeat: Heartbeat,
    /// By `platform::now`. It moves on by the time for which the system has paused the game.
    started: Duration,
    has_shown: bool,
    /// Its page is hidden, and logic has been told.
    is_away: bool,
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

    /// A page is being put away, and may never come back.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.attempt(Self::go_away);
    }

    /// While Windows holds the loop, only these and redraws arrive.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if let Some(shell) = self.shell.as_ref().filter(|_| self.heartbeat.is_needed(Instant::now())) {
            shell.window.request_redraw();
            self.attempt(Self::run_logic);
        }
    }

    fn new_events(&mut self, _: &ActiveEventLoop, _: StartCause) {
        if let Some(shell) = &mut self.shell {
            shell.event_times.begin_round();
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
        shell.watch(now, self.driver.time_controls());
        if let Some(dev) = self.dev.as_mut().filter(|_| !IS_BROWSER && !self.driver.is_over()) {
            dev.follow(&mut self.driver, &shell.window);
        }
        shell.pointer.update(events, &shell.window, self.driver.viewport(shell.size), shell.is_focused);
        self.heartbeat.keep(system::CAN_HOLD_THE_LOOP && self.driver.is_online(), now);
        // A match cannot pause for one of its machines.
        if IS_BROWSER && !shell.state().is_visible && !self.driver.is_over() && !self.driver.is_online() {
            self.attempt(Self::go_away);
            return events.set_control_flow(ControlFlow::WaitUntil(now + shell::ASK_EVERY));
        }
        if std::mem::take(&mut self.is_away) {
            self.driver.latch().set_focus(shell.is_focused);
        }
        match self.schedule.due(now, shell.state(), self.driver.context().tick_rate()) {
            // The wait for the display ends with an event.
            Due::Frame if self.driver.renderer().is_waiting() => {}
            Due::LogicAndFrame if self.driver.renderer().is_waiting() => self.attempt(Self::run_logic),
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
        let usual = system::attributes(events, &self.options, self.driver.context().size().as_uvec2());
        let attributes = self.dev.iter().fold(usual, |attributes, dev| dev.place(attributes));
        let shell = self.shell.insert(Shell::open(events, &self.options, attributes)?);
        self.driver.renderer().attach(shell.window.clone())?;
        #[cfg(target_os = "linux")]
        for (key, letter) in layout::letters(&shell.window) {
            self.driver.set_key_letter(key, letter);
        }
        self.grant_requests();
        if let Some(shell) = &self.shell {
            shell.window.set_visible(true);
            self.driver.latch().set_fullscreen(shell.is_fullscreen());
        }
        let gives_up = || self.signals.is_interrupted();
        match &mut self.dev {
            Some(dev) => dev.resume(&mut self.driver, gives_up)?,
            None => self.driver.seek_to_start(gives_up)?,
        }
        self.run_first_tick()
    }

    /// Does what logic has asked of the window and the gamepads.
    fn grant_requests(&mut self) {
        self.driver.take_rumbles().for_each(|rumble| self.gamepads.rumble(rumble));
        let Some(shell) = &mut self.shell else { return };
        let viewport = self.driver.viewport(shell.size);
        let mut is_rescaled = false;
        for request in self.driver.take_window_requests() {
            match request {
                WindowRequest::MaxFps(max_fps) => self.schedule.set_max_fps(max_fps, Instant::now()),
                WindowRequest::Scaling(_) => is_rescaled = true,
                other => shell.grant(other, viewport),
            }
        }
        self.driver.set_window_size(shell.size);
        if is_rescaled {
            shell.place_text_field(viewport);
            self.report_cursor();
        }
    }

    /// A hidden page may be ended with no word. So logic gets one tick with the focus lost, in which a game can save.
    fn go_away(&mut self) -> Result<(), Error> {
        if !self.has_shown || std::mem::replace(&mut self.is_away, true) {
            return Ok(());
        }
        self.driver.latch().set_focus(false);
        self.driver.step().map(drop)
    }

    /// Tick 0 runs before the first frame, also after the game has begun again.
    fn run_first_tick(&mut self) -> Result<(), Error> {
        // A run that was ended during `init` leaves an old recording alone.
        if self.driver.ticks() == 0 && !self.driver.is_over() && !self.signals.is_interrupted() {
            self.driver.step()?;
        }
        Ok(())
    }

    fn run_logic(&mut self) -> Result<(), Error> {
        let (now, before) = (Instant::now(), self.driver.ticks());
        if system::CAN_HOLD_THE_LOOP {
            let absence = self.schedule.absence(now);
            self.started += absence;
            self.driver.time_controls().skip(absence);
        }
        self.schedule.ran_logic(now);
        if !self.driver.renderer().has_connected() {
            return Ok(());
        }
        self.gamepads.poll(self.driver.latch());
        self.replay_bar.follow_drag(&mut self.driver)?;
        if let Some(shell) = &mut self.shell {
            self.driver.latch().set_fullscreen(shell.is_fullscreen());
            system::follow_page(&mut self.driver);
            #[cfg(feature = "accessibility")]
            shell.reader.update(&mut self.driver, &self.options.title, shell.size);
        }
        self.driver.catch_up(platform::now(), || now.elapsed() > LOGIC_EACH_FRAME)?;
        self.run_first_tick()?;
        self.overlay.note_ticks(self.driver.ticks().abs_diff(before));
        self.grant_requests();
        Ok(())
    }

    fn redraw(&mut self) -> Result<(), Error> {
        let Some(state) = self.shell.as_ref().map(Shell::state).filter(|state| state.is_visible) else { return Ok(()) };
        // The wait for the display ends with an event, which asks for the frame again.
        if self.driver.renderer().is_waiting() {
            return Ok(());
        }
        let how = self.presenting(state);
        let Some(size) = self.driver.renderer().acquire(state.size, how)? else {
            self.schedule.missed_frame(Instant::now());
            if let Some(wake) = &self.wake {
                self.driver.renderer().keep_waiting(wake);
            }
            return Ok(());
        };
        self.schedule.began_frame(Instant::now(), state);
        self.run_logic()?;

        let adapter = self.driver.renderer().adapter();
        let real_time = self.real_time();
        self.banner.update(&self.driver, self.dev.as_ref().and_then(Dev::note), real_time);
        let can_go_back = self.driver.can_go_back();
        self.inspector.update(&mut self.driver, self.overlay.is_shown(), state.size.y as f32 / state.scale_factor);
        self.replay_bar.update(&self.driver, state);
        self.lobby_buttons.update(self.driver.lobby(), state);
        let overlay = |frame: &mut Frame, controls: &TimeControls, status: Option<&str>| {
            self.dev.iter().for_each(|dev| dev.draw(frame, state.scale_factor));
            self.inspector.draw(frame, state.scale_factor);
            self.replay_bar.draw(frame, state.scale_factor);
            if let Some(status) = status {
                overlay::draw_status(frame, state.scale_factor, status);
            }
            self.lobby_buttons.draw(frame);
            self.banner.draw(frame, state.scale_factor, self.replay_bar.height());
            self.overlay.draw(frame, state.scale_factor, controls, can_go_back, adapter.as_deref());
        };
        // On Wayland this makes the next frame wait for the display.
        let notify = || {
            if let Some(shell) = self.shell.as_ref().filter(|_| state.vsync) {
                shell.window.pre_present_notify();
            }
        };
        let present = |gpu: &mut Gpu, list: &DrawList, started| gpu.present(list, started, notify);
        self.driver.show(size, state.scale_factor, real_time, overlay, present)?;
        if !std::mem::replace(&mut self.has_shown, true) {
            process::report(Report::Running);
        }

        // Waiting for the display now, and not at the start of the next frame, lets that frame see the input
        // that arrives meanwhile. In a browser, what is acquired does not last until then.
        match &self.wake {
            Some(wake) => self.driver.renderer().wait_for_display(state.size, how, wake),
            None => Ok(()),
        }
    }

    fn real_time(&self) -> Duration {
        platform::now().saturating_sub(self.started)
    }

    fn presenting(&self, window: shell::State) -> Presenting {
        Presenting { vsync: window.vsync, low_latency: self.options.low_latency }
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
        self.driver.renderer().detach();
        self.shell = None;
    }
}
