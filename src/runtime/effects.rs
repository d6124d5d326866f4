//! What a tick asks of the world outside. It only fills an outbox, which the driver commits afterwards.

use super::sound::SoundOutput;
use super::state::State;
use super::{Config, Cursor};
use crate::audio::Command;

pub(super) enum Effect {
    Sound(Command),
    Window(WindowRequest),
    Quit,
}

pub(super) enum WindowRequest {
    Title(String),
    Fullscreen(bool),
    Vsync(bool),
    Cursor(Cursor),
}

/// Where committed effects go.
pub(super) struct Outputs {
    pub(super) sound: SoundOutput,
    /// The newest of each kind, until the window takes them.
    pub(super) window_requests: Vec<WindowRequest>,
    pub(super) has_quit: bool,
}

impl Outputs {
    pub(super) fn new(config: &Config) -> Self {
        Self { sound: SoundOutput::new(config), window_requests: Vec::new(), has_quit: false }
    }

    /// `state` is that of the tick that asked.
    pub(super) fn commit(&mut self, effect: Effect, state: &State) {
        match effect {
            Effect::Sound(command) => self.sound.send(command, state),
            Effect::Window(request) => {
                let kind = std::mem::discriminant(&request);
                self.window_requests.retain(|earlier| std::mem::discriminant(earlier) != kind);
                self.window_requests.push(request);
            }
            Effect::Quit => self.has_quit = true,
        }
    }
}
