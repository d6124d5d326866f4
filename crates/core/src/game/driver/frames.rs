//! The driver's frames: in a window, or as pictures.

use std::time::Duration;

use glam::{UVec2, Vec2};

use super::Driver;
use crate::audio::{Command, Control, Speakers};
use crate::draw::{DrawList, Element, Frame, FrameStats};
use crate::error::Error;
use crate::file;
use crate::game::app::Game;
use crate::game::devices::Devices;
use crate::game::painter::FrameParams;
use crate::game::simulation::Simulation;
use crate::game::time_controls::TimeControls;
use crate::picture::Image;
use crate::platform::Instant;
use crate::time::{Alpha, Time};

impl<D: Devices, A: Game + ?Sized> Driver<D, A> {
    /// Makes a frame for a window of that `size`, and hands its draw list to `present`, with when `render` began.
    ///
    /// `overlay` draws over the game, in units of `scale_factor` pixels from the window's top left corner. It is given
    /// what the game is waiting for, unless the game has drawn that itself.
    pub fn show(
        &mut self,
        size: UVec2,
        scale_factor: f32,
        real_time: Duration,
        overlay: impl FnOnce(&mut Frame, &TimeControls, Option<&str>),
        present: impl FnOnce(&mut D::Renderer, &DrawList, Instant) -> Result<FrameStats, Error>,
    ) -> Result<(), Error> {
        let time_controls = &self.session.time_controls;
        let alpha = self.alpha(if self.run.is_ahead_of_rewind() { 1.0 } else { time_controls.fraction() });
        let Simulation { app, ctx, .. } = &self.run.simulation;
        let latency = self.session.sound.speakers.as_ref().map_or(Time::ZERO, Speakers::latency);
        let lag = latency.scaled(time_controls.speed());
        let params = FrameParams { ctx, size, alpha, real_time, cursor: self.cursor(), latency: (latency, lag) };
        let status = self.network_status();
        let render = |frame: &mut Frame| {
            // A match cannot run tick 0 until every machine is ready.
            if ctx.state.ticks > 0 {
                app.render(frame, alpha);
            }
            let is_left_to_game = frame.senses.lobby.is_some() && frame.senses.has_shown_lobby.get();
            let status = status.as_deref().filter(|_| !is_left_to_game);
            frame.overlay(scale_factor, |frame| overlay(frame, time_controls, status));
        };
        self.session.painter.show(&params, render, present)?;
        if let Some(speakers) = &mut self.session.sound.speakers {
            for id in self.session.painter.take_asked_sounds() {
                speakers.send(ctx.time() - ctx.tick().dt(), Command::Control(id, Control::KeepTime, Time::ZERO));
            }
        }
        Ok(())
    }

    /// What the game tells a screen reader, with its boxes in the pixels of a window of that `size`.
    pub fn describe(&mut self, size: UVec2) -> Vec<Element> {
        let alpha = self.alpha(1.0);
        let Simulation { app, ctx, .. } = &self.run.simulation;
        if ctx.state.ticks == 0 {
            return Vec::new();
        }
        self.session.painter.describe(&**app, &FrameParams::offscreen(ctx, alpha, size))
    }

    /// Draws a frame, and leaves it on the GPU.
    pub(in crate::game) fn draw(&mut self, fraction: f32) -> Result<FrameStats, Error> {
        let alpha = self.alpha(fraction);
        let Simulation { app, ctx, .. } = &self.run.simulation;
        let params = FrameParams { cursor: self.cursor(), ..FrameParams::offscreen(ctx, alpha, ctx.setup.size) };
        self.session.painter.draw(&**app, &params)
    }

    /// Draws a frame of that `size`, and reads it back.
    pub(in crate::game) fn picture(&mut self, fraction: f32, size: UVec2) -> Result<Image, Error> {
        let alpha = self.alpha(fraction);
        let Simulation { app, ctx, .. } = &self.run.simulation;
        let params = FrameParams { cursor: self.cursor(), ..FrameParams::offscreen(ctx, alpha, size) };
        self.session.painter.picture(&**app, &params)
    }

    pub(super) fn save_screenshot(&mut self) -> Result<(), Error> {
        let Some(path) = self.session.config.launch.screenshot.clone() else { return Ok(()) };
        self.picture(1.0, self.run.ctx().setup.size)?.save(path)
    }

    pub(super) fn dump_state(&self) -> Result<(), Error> {
        let Some(path) = &self.session.config.launch.dump_state else { return Ok(()) };
        let state = self.run.simulation.app.tree()?;
        let state = state.ok_or_else(|| Error::invalid("to run with --dump-state, the game needs App::state"))?;
        file::write_file(path, |out| writeln!(out, "{state:#}"))
    }

    fn cursor(&self) -> Option<Vec2> {
        let is_replaying = self.run.playing_replay().is_some();
        if is_replaying { self.run.ctx().input().cursor() } else { self.session.live_input.latch.newest_cursor() }
    }

    fn alpha(&self, fraction: f32) -> Alpha {
        Alpha::new(self.run.ctx().tick(), if self.run.ticks() == 0 { 1.0 } else { fraction })
    }
}
