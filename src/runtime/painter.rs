//! From a game's `render` to the GPU.

use std::time::Duration;

use glam::UVec2;

use super::app::Game;
use super::setup::RunSetup;
use super::{Config, Context};
use crate::draw::{DrawList, Frame, FrameStats, Scaling, Viewport};
use crate::error::Error;
use crate::gpu::Gpu;
use crate::picture::Image;
use crate::platform::Instant;
use crate::time::{Alpha, Time};

pub(super) struct Painter {
    pub(super) gpu: Gpu,
    window: Frame,
    /// Pictures have a frame of their own, so that capturing leaves the window's frame rate as it is.
    pictures: Frame,
    canvas: UVec2,
    scaling: Scaling,
}

/// Which moment a frame shows, and in how many pixels.
#[derive(Clone, Copy)]
pub(super) struct FrameParams {
    pub(super) size: UVec2,
    pub(super) alpha: Alpha,
    pub(super) game_time: Time,
    pub(super) real_time: Duration,
}

impl FrameParams {
    pub(super) fn game_time(ctx: &Context, alpha: Alpha) -> Time {
        ctx.time() - ctx.tick().dt().scaled(1.0 - f64::from(alpha.fraction()))
    }

    /// With no window, the game time that is shown stands in for real time.
    fn offscreen(ctx: &Context, alpha: Alpha, size: UVec2) -> Self {
        let shown = Self::game_time(ctx, alpha);
        Self { size, alpha, game_time: shown, real_time: Duration::from_secs_f64(shown.as_secs_f64().max(0.0)) }
    }
}

impl Painter {
    pub(super) fn new(config: &Config) -> Self {
        let gpu = Gpu::new(config.backend, config.pixel_art);
        let [window, pictures] = [(); 2].map(|()| Frame::new(config.pixel_art));
        Self { gpu, window, pictures, canvas: config.size, scaling: config.scaling }
    }

    pub(super) fn begin_run(&mut self, setup: &RunSetup) {
        self.canvas = setup.size;
        self.window.local_player = setup.local_player;
        self.pictures.local_player = setup.local_player;
    }

    pub(super) fn set_composing(&mut self, text: &str) {
        text.clone_into(&mut self.window.composing);
        text.clone_into(&mut self.pictures.composing);
    }

    pub(super) fn viewport(&self, target: UVec2) -> Viewport {
        Viewport::new(self.canvas, target, self.scaling)
    }

    /// Draws the frame that the window has acquired, calls `notify` and shows the frame.
    pub(super) fn show(
        &mut self,
        params: FrameParams,
        render: impl FnOnce(&mut Frame),
        notify: impl FnOnce(),
    ) -> Result<(), Error> {
        let viewport = self.viewport(params.size);
        self.window.count(params.real_time);
        let present = |gpu: &mut Gpu, list: &DrawList, started| gpu.present(list, started, notify);
        paint(&mut self.gpu, &mut self.window, viewport, params, render, present).map(drop)
    }

    /// Draws a frame of that `size`, and leaves it on the GPU.
    pub(super) fn draw(
        &mut self,
        app: &(impl Game + ?Sized),
        ctx: &Context,
        alpha: Alpha,
        size: UVec2,
    ) -> Result<FrameStats, Error> {
        self.offscreen(app, FrameParams::offscreen(ctx, alpha, size), |_, stats| Ok(stats))
    }

    /// Draws a frame of that `size`, and reads it back.
    pub(super) fn picture(
        &mut self,
        app: &(impl Game + ?Sized),
        ctx: &Context,
        alpha: Alpha,
        size: UVec2,
    ) -> Result<Image, Error> {
        self.offscreen(app, FrameParams::offscreen(ctx, alpha, size), |gpu, _| gpu.read_offscreen(size))
    }

    /// After a lost device the game renders again, since its targets are then blank.
    fn offscreen<T>(
        &mut self,
        app: &(impl Game + ?Sized),
        params: FrameParams,
        then: impl Fn(&mut Gpu, FrameStats) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let viewport = self.viewport(params.size);
        self.gpu.with_retry(|gpu| {
            let draw = |gpu: &mut Gpu, list: &DrawList, started| gpu.draw_offscreen(list, params.size, started);
            let stats =
                paint(gpu, &mut self.pictures, viewport, params, |frame| app.render(frame, params.alpha), draw)?;
            then(gpu, stats)
        })
    }
}

fn paint(
    gpu: &mut Gpu,
    frame: &mut Frame,
    viewport: Viewport,
    params: FrameParams,
    render: impl FnOnce(&mut Frame),
    submit: impl FnOnce(&mut Gpu, &DrawList, Instant) -> Result<FrameStats, Error>,
) -> Result<FrameStats, Error> {
    let started = Instant::now();
    frame.begin(viewport, params.alpha, params.real_time, gpu.filled_targets());
    frame.game_time = params.game_time;
    render(frame);
    let drawn = submit(gpu, frame.finish(), started);
    frame.end(drawn.as_ref().copied().unwrap_or_default());
    drawn
}
