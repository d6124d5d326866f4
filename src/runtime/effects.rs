//! What a tick asks of the world outside. It only fills an outbox, which the driver commits afterwards.

use glam::UVec2;

use super::config::MatchRequest;
use super::saves::{Occasion, SaveChange, SaveWriter};
use super::soundtrack::Soundtrack;
use super::state::State;
use super::{Config, Cursor};
use crate::audio::Command;
use crate::input::Latch;
use crate::picture::{Image, Rect};

pub(super) enum Effect {
    Sound(Command),
    Save(SaveChange),
    Window(WindowRequest),
    Restart(Restart),
    Quit,
}

/// Why the game is to begin again from `App::init`.
#[derive(Debug)]
pub(super) enum Restart {
    Alone,
    Match(MatchRequest),
    /// Alone, since a match has failed for that cause.
    Failed(String),
}

pub(super) enum WindowRequest {
    Title(String),
    Fullscreen(bool),
    Vsync(bool),
    Cursor(Cursor),
    /// Before the HiDPI factor.
    Size(UVec2),
    Icon(Image),
    /// In canvas pixels.
    TextInput(Option<Rect>),
}

/// Where committed effects go.
pub(super) struct Outputs {
    pub(super) sound: Soundtrack,
    /// `None` if saves stay in memory.
    pub(super) saves: Option<SaveWriter>,
    /// The newest of each kind, until the window takes them.
    pub(super) window_requests: Vec<WindowRequest>,
    /// The newest, until the driver follows it.
    pub(super) restart: Option<Restart>,
    pub(super) has_quit: bool,
    /// It is set while `update` runs, so that it stays set after a panic.
    pub(super) has_failed: bool,
    has_window: bool,
}

impl Outputs {
    pub(super) fn new(config: &Config, saves: Option<SaveWriter>) -> Self {
        Self {
            sound: Soundtrack::new(config),
            saves,
            window_requests: Vec::new(),
            restart: None,
            has_quit: false,
            has_failed: false,
            has_window: !config.headless,
        }
    }

    /// `state` is that of the tick that asked.
    pub(super) fn commit(&mut self, effect: Effect, state: &State, latch: &mut Latch) {
        match effect {
            Effect::Sound(command) => self.sound.send(command, state),
            Effect::Save(change) => {
                if let Some(writer) = &mut self.saves {
                    writer.submit(change, if self.has_failed { Occasion::Failure } else { Occasion::Play });
                }
            }
            Effect::Window(WindowRequest::Fullscreen(is_on)) if !self.has_window => latch.set_fullscreen(is_on),
            Effect::Window(request) => {
                let kind = std::mem::discriminant(&request);
                self.window_requests.retain(|earlier| std::mem::discriminant(earlier) != kind);
                self.window_requests.push(request);
            }
            Effect::Restart(restart) => self.restart = Some(restart),
            Effect::Quit => self.has_quit = true,
        }
    }
}
