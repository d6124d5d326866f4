//! All that lasts for as long as the process, through every run: the player, the clock, the GPU and the speakers.

use super::app::Game;
use super::capture::Capture;
use super::devices::{Devices, Renderer};
use super::effects::WindowRequest;
use super::live_input::LiveInput;
use super::painter::{FrameParams, Painter};
use super::simulation::Simulation;
use super::soundtrack::Soundtrack;
use super::time_controls::TimeControls;
use super::{Config, Context};
use crate::error::Error;

/// A run takes it with any renderer, so the renderer comes last.
pub(super) struct Session<R: ?Sized = dyn Renderer> {
    pub(super) config: Config,
    pub(super) live_input: LiveInput,
    pub(super) time_controls: TimeControls,
    pub(super) capture: Option<Capture>,
    pub(super) sound: Soundtrack,
    /// The newest of each kind, until the window takes them.
    pub(super) window_requests: Vec<WindowRequest>,
    pub(super) painter: Painter<R>,
}

impl<R: Renderer> Session<R> {
    pub(super) fn new<D: Devices<Renderer = R>>(config: Config) -> Result<Self, Error> {
        let mut live_input = LiveInput::default();
        live_input.latch.set_fullscreen(config.fullscreen);
        Ok(Self {
            live_input,
            time_controls: TimeControls::new(&config)?,
            painter: Painter::new(&config, D::renderer(config.backend, config.pixel_art)),
            capture: Capture::start(&config)?,
            sound: Soundtrack::new(&config, D::speakers),
            window_requests: Vec::new(),
            config,
        })
    }
}

impl<R: Renderer + ?Sized> Session<R> {
    /// Gets ready for the run that has `ctx`. Every sound ends, and only volumes are kept.
    pub(super) fn begin_run(&mut self, ctx: &Context) {
        self.painter.begin_run(&ctx.setup);
        self.time_controls.reset();
        self.sound.begin_run(&ctx.state);
        if let Some(capture) = &mut self.capture {
            capture.go_to(ctx.time());
        }
    }

    /// Whether that many `ticks` are all that `--ticks` has asked for.
    #[inline]
    pub(super) fn is_last_tick(&self, ticks: u64) -> bool {
        self.config.launch.ticks.is_some_and(|last| ticks >= last)
    }

    pub(super) fn ask_window(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::Fullscreen(is_on) if self.config.launch.headless => {
                self.live_input.latch.set_fullscreen(is_on)
            }
            request => {
                let kind = std::mem::discriminant(&request);
                self.window_requests.retain(|earlier| std::mem::discriminant(earlier) != kind);
                self.window_requests.push(request);
            }
        }
    }

    /// Adds the frames of the newest tick to the GIF, if there is one.
    pub(super) fn capture_frames<A: Game + ?Sized>(&mut self, simulation: &Simulation<A>) -> Result<(), Error> {
        let Some(capture) = &mut self.capture else { return Ok(()) };
        let Simulation { app, ctx, .. } = simulation;
        capture
            .add_frames(ctx, |alpha| self.painter.picture(&**app, &FrameParams::offscreen(ctx, alpha, ctx.setup.size)))
    }
}
