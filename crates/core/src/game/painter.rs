//! From a game's `render` to the GPU.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::app::Game;
use super::devices::Renderer;
use super::setup::RunSetup;
use super::{Config, Context};
use crate::audio::SoundId;
use crate::draw::{Connection, DrawList, Element, Frame, FrameStats, LobbyView, Scaling, Viewport};
use crate::error::Error;
use crate::input::Key;
use crate::picture::Image;
use crate::platform::Instant;
use crate::time::{Alpha, Time};

pub(super) struct Painter<R: ?Sized> {
    window: Frame,
    /// Pictures have a frame of their own, so that capturing leaves the window's frame rate as it is.
    pictures: Frame,
    canvas: UVec2,
    pub(super) scaling: Scaling,
    pub(super) renderer: R,
}

/// Which moment a frame shows, and in how many pixels.
pub(super) struct FrameParams<'a> {
    pub(super) ctx: &'a Context,
    pub(super) size: UVec2,
    pub(super) alpha: Alpha,
    pub(super) real_time: Duration,
    pub(super) cursor: Option<Vec2>,
    /// The speakers' latency, and the game time that passes in it.
    pub(super) latency: (Time, Time),
}

impl<'a> FrameParams<'a> {
    /// With no window, the game time that is shown stands in for real time.
    pub(super) fn offscreen(ctx: &'a Context, alpha: Alpha, size: UVec2) -> Self {
        let real_time = Duration::from_secs_f64(game_time(ctx, alpha).as_secs_f64().max(0.0));
        Self { ctx, size, alpha, real_time, cursor: ctx.input().cursor(), latency: Default::default() }
    }
}

fn game_time(ctx: &Context, alpha: Alpha) -> Time {
    ctx.time() - ctx.tick().dt().scaled(1.0 - f64::from(alpha.fraction()))
}

impl<R> Painter<R> {
    pub(super) fn new(config: &Config, renderer: R) -> Self {
        let [window, pictures] = [(); 2].map(|()| Frame::new(config.pixel_art));
        Self { window, pictures, canvas: config.size, scaling: config.scaling, renderer }
    }
}

impl<R: Renderer + ?Sized> Painter<R> {
    pub(super) fn begin_run(&mut self, setup: &RunSetup) {
        self.canvas = setup.size;
        self.window.local_player = setup.local_player;
        self.pictures.local_player = setup.local_player;
    }

    pub(super) fn set_network(&mut self, lobby: Option<&LobbyView>, connection: Option<Connection>) {
        for frame in [&mut self.window, &mut self.pictures] {
            frame.senses.lobby = lobby.cloned();
            frame.senses.connection = connection;
        }
    }

    pub(super) fn set_composing(&mut self, text: &str) {
        text.clone_into(&mut self.window.composing);
        text.clone_into(&mut self.pictures.composing);
    }

    pub(super) fn set_key_name(&mut self, key: Key, name: &str) {
        for frame in [&mut self.window, &mut self.pictures] {
            frame.senses.key_names.insert(key, name.into());
        }
    }

    pub(super) fn viewport(&self, target: UVec2) -> Viewport {
        Viewport::new(self.canvas, target, self.scaling)
    }

    /// Makes a frame for the window, and hands it to `present`.
    pub(super) fn show(
        &mut self,
        params: &FrameParams<'_>,
        render: impl FnOnce(&mut Frame),
        present: impl FnOnce(&mut R, &DrawList, Instant) -> Result<FrameStats, Error>,
    ) -> Result<(), Error> {
        let viewport = self.viewport(params.size);
        self.window.count(params.real_time);
        paint(&mut self.renderer, &mut self.window, viewport, params, render, present).map(drop)
    }

    /// The sounds whose time the window's frame has asked for since the last call.
    pub(super) fn take_asked_sounds(&mut self) -> impl Iterator<Item = SoundId> {
        self.window.senses.asked.get_mut().drain(..)
    }

    /// Draws a frame, and leaves it on the GPU.
    pub(super) fn draw(&mut self, app: &(impl Game + ?Sized), params: &FrameParams<'_>) -> Result<FrameStats, Error> {
        self.offscreen(app, params, |_, stats| Ok(stats))
    }

    /// What `render` tells a screen reader. It needs no GPU.
    pub(super) fn describe(&mut self, app: &(impl Game + ?Sized), params: &FrameParams<'_>) -> Vec<Element> {
        let viewport = self.viewport(params.size);
        self.pictures.senses.description = Some(Vec::new());
        let render = |frame: &mut Frame| app.render(frame, params.alpha);
        _ = paint(
            &mut self.renderer,
            &mut self.pictures,
            viewport,
            params,
            render,
            |_, _, _| Ok(FrameStats::default()),
        );
        self.pictures.senses.description.take().unwrap_or_default()
    }

    /// Draws a frame, and reads it back.
    pub(super) fn picture(&mut self, app: &(impl Game + ?Sized), params: &FrameParams<'_>) -> Result<Image, Error> {
        self.offscreen(app, params, |renderer, _| renderer.read(params.size))
    }

    /// After a lost device the game renders again, since its targets are then blank.
    fn offscreen<T>(
        &mut self,
        app: &(impl Game + ?Sized),
        params: &FrameParams<'_>,
        then: impl Fn(&mut R, FrameStats) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let viewport = self.viewport(params.size);
        let mut attempt = |renderer: &mut R| {
            let render = |frame: &mut Frame| app.render(frame, params.alpha);
            let draw = |renderer: &mut R, list: &DrawList, started| renderer.draw(list, params.size, started);
            let stats = paint(renderer, &mut self.pictures, viewport, params, render, draw)?;
            then(renderer, stats)
        };
        let renderer = &mut self.renderer;
        renderer.take_failure();
        renderer.connect()?;
        let done = attempt(renderer);
        if renderer.take_failure().is_none() {
            return done;
        }
        renderer.connect()?;
        let done = attempt(renderer);
        renderer.take_failure().map_or(done, Err)
    }
}

fn paint<R: Renderer + ?Sized>(
    renderer: &mut R,
    frame: &mut Frame,
    viewport: Viewport,
    params: &FrameParams<'_>,
    render: impl FnOnce(&mut Frame),
    submit: impl FnOnce(&mut R, &DrawList, Instant) -> Result<FrameStats, Error>,
) -> Result<FrameStats, Error> {
    let started = Instant::now();
    frame.begin(viewport, params.alpha, params.real_time);
    renderer.filled_targets(&mut |revision| frame.note_filled_target(revision));
    frame.game_time = game_time(params.ctx, params.alpha);
    frame.senses.cursor = params.cursor;
    frame.senses.sounds = Some(Arc::clone(&params.ctx.state.sounds.borrow()));
    frame.senses.asked.get_mut().clear();
    frame.senses.has_shown_lobby.set(false);
    (frame.senses.latency, frame.senses.lag) = params.latency;
    render(frame);
    let drawn = submit(renderer, frame.finish(), started);
    frame.end(drawn.as_ref().copied().unwrap_or_default());
    drawn
}
