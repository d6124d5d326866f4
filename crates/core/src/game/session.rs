//! All that lasts for as long as the process, through every run: the player, the clock, the GPU and the speakers.

use std::collections::VecDeque;

use glam::{UVec2, Vec2};

use super::app::Game;
use super::capture::Capture;
use super::devices::{Devices, Renderer};
use super::effects::{Rumble, WindowRequest};
use super::live_input::LiveInput;
use super::painter::{FrameParams, Painter};
use super::simulation::Simulation;
use super::soundtrack::Soundtrack;
use super::time_controls::TimeControls;
use super::watch::Watch;
use super::{Config, Context};
use crate::error::Error;
use crate::time::Time;

/// Where nobody takes them, the newest this many are kept.
const MOST_RUMBLES: usize = 1024;

/// A run takes it with any renderer, so the renderer comes last.
pub(super) struct Session<R: ?Sized = dyn Renderer> {
    pub(super) config: Config,
    pub(super) live_input: LiveInput,
    pub(super) time_controls: TimeControls,
    pub(super) capture: Option<Capture>,
    pub(super) sound: Soundtrack,
    /// The newest of each kind, until the window takes them.
    pub(super) window_requests: Vec<WindowRequest>,
    /// It stands in for the system's while there is no window.
    pub(super) clipboard: String,
    pub(super) watch: Watch,
    /// Taken from the mailboxes, and not yet given to a tick.
    mail: VecDeque<u8>,
    pub(super) rumbles: VecDeque<Rumble>,
    /// In the display's pixels, once there is a window.
    pub(super) window_size: Option<UVec2>,
    /// How much of the window is hidden at its top left and at its bottom right, in the same pixels.
    pub(super) insets: [Vec2; 2],
    pub(super) painter: Painter<R>,
}

impl<R: Renderer> Session<R> {
    pub(super) fn new<D: Devices<Renderer = R>>(config: Config) -> Result<Self, Error> {
        let mut live_input = LiveInput::default();
        live_input.latch.set_fullscreen(config.fullscreen);
        let (capture, film) = Capture::start(&config)?;
        Ok(Self {
            live_input,
            time_controls: TimeControls::new(&config)?,
            painter: Painter::new(&config, D::renderer(config.backend, config.pixel_art)),
            capture,
            sound: Soundtrack::new(&config, D::speakers, film),
            window_requests: Vec::new(),
            clipboard: String::new(),
            watch: Watch::new(config.launch.breakpoint.clone()),
            mail: VecDeque::new(),
            rumbles: VecDeque::new(),
            window_size: None,
            insets: [Vec2::ZERO; 2],
            config,
        })
    }
}

impl<R: Renderer + ?Sized> Session<R> {
    /// Gets ready for the run that has `ctx`. Every sound ends, and only volumes are kept.
    pub(super) fn begin_run(&mut self, ctx: &Context) -> Result<(), Error> {
        self.painter.begin_run(&ctx.setup);
        self.report_visible();
        self.time_controls.reset();
        self.cut_film_to(ctx.time())?;
        self.sound.begin_run(&ctx.state);
        Ok(())
    }

    /// Whether that many `ticks` are all that `--ticks` has asked for.
    #[inline]
    pub(super) fn is_last_tick(&self, ticks: u64) -> bool {
        self.config.launch.ticks.is_some_and(|last| ticks >= last)
    }

    pub(super) fn ask_window(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Fullscreen(is_on) if self.config.launch.headless => {
                return self.live_input.latch.set_fullscreen(is_on);
            }
            WindowRequest::Scaling(scaling) => {
                self.painter.scaling = scaling;
                self.report_visible();
            }
            WindowRequest::Copy(text) if self.config.launch.headless => return self.clipboard = text,
            WindowRequest::MaxFps(max_fps) => self.time_controls.set_max_fps(max_fps),
            _ => {}
        }
        let kind = std::mem::discriminant(&request);
        self.window_requests.retain(|earlier| std::mem::discriminant(earlier) != kind);
        self.window_requests.push(request);
    }

    /// Tells logic how much the window shows, and how much of that nothing hides.
    pub(super) fn report_visible(&mut self) {
        let Some(view) = self.window_size.map(|size| self.painter.viewport(size)) else { return };
        let within = |[start, end]: [Vec2; 2]| [start, view.target.as_vec2() - end].map(|pixel| view.to_canvas(pixel));
        let visible = (!view.has_bars).then(|| within([Vec2::ZERO; 2]));
        let ([low, high], [start, end]) = (visible.unwrap_or([Vec2::ZERO, view.canvas]), within(self.insets));
        let safe = [low.max(start), high.min(end)];
        let is_hiding = self.insets != [Vec2::ZERO; 2] && safe != [low, high] && safe[0].cmplt(safe[1]).all();
        self.live_input.latch.set_areas(visible, is_hiding.then_some(safe));
    }

    #[inline]
    pub(super) fn may_have_mail(&self) -> bool {
        !self.mail.is_empty() || !self.config.mailboxes.is_empty()
    }

    /// The mail that waits for a tick.
    pub(super) fn mail(&mut self) -> &mut VecDeque<u8> {
        if self.mail.is_empty() {
            self.config.mailboxes.iter().for_each(|mailbox| mailbox.take(&mut self.mail));
        }
        &mut self.mail
    }

    pub(super) fn rumble(&mut self, rumble: Rumble) {
        if self.rumbles.len() == MOST_RUMBLES {
            self.rumbles.pop_front();
        }
        self.rumbles.push_back(rumble);
    }

    /// Adds the newest tick to the film, if there is one. A replay has that many `ticks_left`.
    pub(super) fn capture_tick<A>(&mut self, simulation: &Simulation<A>, ticks_left: u64) -> Result<(), Error>
    where
        A: Game + ?Sized,
    {
        let Some(capture) = &mut self.capture else { return Ok(()) };
        let Simulation { app, ctx, .. } = simulation;
        let last_tick = self.config.launch.ticks.or((ticks_left > 0).then(|| simulation.ticks() + ticks_left));
        capture.add_tick(ctx, last_tick, self.sound.film.as_mut(), |alpha, size| {
            self.painter.picture(&**app, &FrameParams::offscreen(ctx, alpha, size))
        })
    }

    /// The game has jumped to that `time`.
    pub(super) fn cut_film_to(&mut self, time: Time) -> Result<(), Error> {
        self.capture.as_mut().map_or(Ok(()), |capture| capture.go_to(time, self.sound.film.as_mut()))
    }

    pub(super) fn finish_film(&mut self) -> Result<(), Error> {
        self.capture.take().map_or(Ok(()), |capture| capture.finish(self.sound.film.take()))
    }
}
