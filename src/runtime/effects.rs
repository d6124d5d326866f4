//! What a tick asks of the world outside. It only fills an outbox, which the driver commits afterwards.

use glam::UVec2;

use super::saves::{self, SaveChange, SaveWriter};
use super::sound::SoundOutput;
use super::state::State;
use super::{Config, Cursor};
use crate::audio::Command;
use crate::input::Latch;
use crate::picture::Image;

pub(super) enum Effect {
    Sound(Command),
    Save(SaveChange),
    Window(WindowRequest),
    Quit,
}

pub(super) enum WindowRequest {
    Title(String),
    Fullscreen(bool),
    Vsync(bool),
    Cursor(Cursor),
    /// Before the HiDPI factor.
    Size(UVec2),
    Icon(Image),
}

/// Where committed effects go.
pub(super) struct Outputs {
    pub(super) sound: SoundOutput,
    /// `None` if saves stay in memory.
    pub(super) saves: Option<SaveWriter>,
    /// The newest of each kind, until the window takes them.
    pub(super) window_requests: Vec<WindowRequest>,
    pub(super) has_quit: bool,
    has_window: bool,
}

impl Outputs {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            sound: SoundOutput::new(config),
            saves: saves::folder(config).map(SaveWriter::new),
            window_requests: Vec::new(),
            has_quit: false,
            has_window: !config.headless,
        }
    }

    /// `state` is that of the tick that asked.
    pub(super) fn commit(&mut self, effect: Effect, state: &State, latch: &mut Latch) {
        match effect {
            Effect::Sound(command) => self.sound.send(command, state),
            Effect::Save(change) => {
                if let Some(writer) = &mut self.saves {
                    writer.submit(change);
                }
            }
            Effect::Window(WindowRequest::Fullscreen(is_on)) if !self.has_window => latch.set_fullscreen(is_on),
            Effect::Window(request) => {
                let kind = std::mem::discriminant(&request);
                self.window_requests.retain(|earlier| std::mem::discriminant(earlier) != kind);
                self.window_requests.push(request);
            }
            Effect::Quit => self.has_quit = true,
        }
    }
}
