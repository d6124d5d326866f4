//! The driver's frames: in a window, or as pictures.

use std::time::Duration;

use glam::UVec2;

use super::Driver;
use crate::draw::{DrawList, Frame, FrameStats};
use crate::error::Error;
use crate::game::app::Game;
use crate::game::devices::Devices;
use crate::game::painter::FrameParams;
use crate::game::simulation::Simulation;
use crate::game::time_controls::TimeControls;
use crate::picture::Image;
use crate::platform::Instant;
use crate::time::Alpha;

impl<D: Devices, A: Game + ?Sized> Driver<D, A> {
    /// Makes a frame for a window of that `size`, and hands its draw list to `present`, with when `render` began.
    ///
    /// `overlay` draws over the game, in units of `scale_factor` pixels from the window's top left corner.
    pub fn show(
        &mut self,
        size: UVec2,
        scale_factor: f32,
        real_time: Duration,
        overlay: impl FnOnce(&mut Frame, &TimeControls),
        present: impl FnOnce(&mut D::Renderer, &DrawList, Instant) -> Result<FrameStats, Error>,
    ) -> Result<(), Error> {
        let time_controls = &self.session.time_controls;
        let alpha = self.alpha(if self.run.is_ahead_of_rewind() { 1.0 } else { time_controls.fraction() });
        let Simulation { app, ctx, .. } = &self.run.simulation;
        let params = FrameParams { size, alpha, game_time: FrameParams::game_time(ctx, alpha), real_time };
        let render = |frame: &mut Frame| {
            // A match cannot run tick 0 until every machine is ready.
            if ctx.state.ticks > 0 {
                app.render(frame, alpha);
            }
            frame.overlay(scale_factor, |frame| overlay(frame, time_controls));
        };
        self.session.painter.show(params, render, present)
    }

    /// Draws a frame, and leaves it on the GPU.
    pub(in crate::game) fn draw(&mut self, fraction: f32) -> Result<FrameStats, Error> {
        let alpha = self.alpha(fraction);
        let Simulation { app, ctx, .. } = &self.run.simulation;
        self.session.painter.draw(&**app, ctx, alpha, ctx.setup.size)
    }

    /// Draws a frame of that `size`, and reads it back.
    pub(in crate::game) fn picture(&mut self, fraction: f32, size: UVec2) -> Result<Image, Error> {
        let alpha = self.alpha(fraction);
        let Simulation { app, ctx, .. } = &self.run.simulation;
        self.session.painter.picture(&**app, ctx, alpha, size)
    }

    pub(super) fn save_screenshot(&mut self) -> Result<(), Error> {
        let Some(path) = self.session.config.launch.screenshot.clone() else { return Ok(()) };
        self.picture(1.0, self.run.ctx().setup.size)?.save(path)
    }

    fn alpha(&self, fraction: f32) -> Alpha {
        Alpha::new(self.run.ctx().tick(), if self.run.ticks() == 0 { 1.0 } else { fraction })
    }
}
