//! The driver's frames: in a window, or as pictures.

use std::time::Duration;

use glam::UVec2;

use super::Driver;
use crate::draw::{Frame, FrameStats, Viewport};
use crate::error::Error;
use crate::gpu::Gpu;
use crate::picture::Image;
use crate::runtime::app::Game;
use crate::runtime::painter::Shot;
use crate::runtime::time_controls::TimeControls;
use crate::time::Alpha;

impl<A: Game + ?Sized> Driver<A> {
    pub(in crate::runtime) fn gpu(&mut self) -> &mut Gpu {
        &mut self.painter.gpu
    }

    pub(in crate::runtime) fn viewport(&self, size: UVec2) -> Viewport {
        self.painter.viewport(size)
    }

    /// Draws the game and then `overlay` on the frame that the window has acquired, calls `notify` and shows it.
    pub(in crate::runtime) fn show(
        &mut self,
        size: UVec2,
        real_time: Duration,
        overlay: impl FnOnce(&mut Frame, &TimeControls),
        notify: impl FnOnce(),
    ) -> Result<(), Error> {
        let alpha = self.alpha(if self.is_ahead_of_rewind() { 1.0 } else { self.time_controls.fraction() });
        let shot = Shot { size, alpha, game_time: Shot::game_time(&self.ctx, alpha), real_time };
        let render = |frame: &mut Frame| {
            // A match cannot run tick 0 until every machine is ready.
            if self.ctx.state.ticks > 0 {
                self.app.render(frame, shot.alpha);
            }
            overlay(frame, &self.time_controls);
        };
        self.painter.show(shot, render, notify)
    }

    /// Draws a frame, and leaves it on the GPU.
    pub(in crate::runtime) fn draw(&mut self, fraction: f32) -> Result<FrameStats, Error> {
        self.painter.draw(&*self.app, &self.ctx, self.alpha(fraction), self.config.size)
    }

    /// Draws a frame of that `size`, and reads it back.
    pub(in crate::runtime) fn picture(&mut self, fraction: f32, size: UVec2) -> Result<Image, Error> {
        self.painter.picture(&*self.app, &self.ctx, self.alpha(fraction), size)
    }

    pub(super) fn save_screenshot(&mut self) -> Result<(), Error> {
        let Some(path) = self.config.screenshot.take() else { return Ok(()) };
        self.picture(1.0, self.config.size)?.save(path)
    }

    pub(super) fn capture_frames(&mut self) -> Result<(), Error> {
        let Some(capture) = &mut self.capture else { return Ok(()) };
        capture.add_frames(&self.ctx, |alpha| self.painter.picture(&*self.app, &self.ctx, alpha, self.config.size))
    }

    fn alpha(&self, fraction: f32) -> Alpha {
        Alpha::new(self.ctx.tick(), if self.ticks() == 0 { 1.0 } else { fraction })
    }
}
