//! From a game's `render` to the GPU.

use std::time::{Duration, Instant};

use glam::UVec2;

use super::app::Game;
use super::{Config, Context};
use crate::draw::{Frame, FrameStats, Scaling, Viewport};
use crate::error::Error;
use crate::gpu::Gpu;
use crate::picture::Image;
use crate::time::Alpha;

pub(super) struct Painter {
    pub(super) gpu: Gpu,
    /// Pictures have a frame of their own, so that capturing leaves the window's frame rate as it is.
    pictures: Frame,
    canvas: UVec2,
    scaling: Scaling,
}

impl Painter {
    pub(super) fn new(config: &Config) -> Self {
        let gpu = Gpu::new(config.backend, config.pixel_art);
        Self { gpu, pictures: Frame::new(), canvas: config.size, scaling: config.scaling }
    }

    pub(super) fn viewport(&self, target: UVec2) -> Viewport {
        Viewport::new(self.canvas, target, self.scaling)
    }

    /// Draws a frame of that `size`, and leaves it on the GPU.
    pub(super) fn draw(
        &mut self,
        app: &(impl Game + ?Sized),
        ctx: &Context,
        alpha: Alpha,
        size: UVec2,
    ) -> Result<FrameStats, Error> {
        let started = self.render(app, ctx, alpha, size);
        let drawn = self.gpu.draw_offscreen(self.pictures.finish(), size, started);
        self.pictures.end(drawn.as_ref().copied().unwrap_or_default());
        drawn
    }

    /// Draws a frame of that `size`, and reads it back.
    pub(super) fn picture(
        &mut self,
        app: &(impl Game + ?Sized),
        ctx: &Context,
        alpha: Alpha,
        size: UVec2,
    ) -> Result<Image, Error> {
        let started = self.render(app, ctx, alpha, size);
        let drawn = self.gpu.picture(self.pictures.finish(), size, started);
        self.pictures.end(drawn.as_ref().map(|(stats, _)| *stats).unwrap_or_default());
        Ok(drawn?.1)
    }

    fn render(&mut self, app: &(impl Game + ?Sized), ctx: &Context, alpha: Alpha, size: UVec2) -> Instant {
        let started = Instant::now();
        let shown = ctx.time - ctx.tick.dt().scaled(1.0 - f64::from(alpha.fraction()));
        self.pictures.begin(self.viewport(size), alpha, Duration::from_secs_f64(shown.as_secs_f64().max(0.0)));
        app.render(&mut self.pictures, alpha);
        started
    }
}
