use super::Config;
use super::sound::SoundOutput;
use super::state::State;
use crate::audio::Command;

pub(super) struct Soundtrack {
    pub(super) output: SoundOutput,
    is_held: bool,
}

#[derive(Clone)]
pub(super) struct SoundMark;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    Seek,
    #[cfg_attr(not(feature = "net"), expect(dead_code))]
    Rollback,
}

impl Soundtrack {
    pub(super) fn new(config: &Config) -> Self {
        Self { output: SoundOutput::new(config), is_held: false }
    }

    pub(super) fn send(&mut self, command: Command, state: &State) {
        if !self.is_held {
            self.output.send(command, state);
        }
    }

    pub(super) fn mark(&self) -> SoundMark {
        SoundMark
    }

    pub(super) fn return_to(&mut self, _: &SoundMark) {}

    pub(super) fn hold(&mut self, _: Jump) {
        self.is_held = true;
    }

    pub(super) fn release(&mut self, _: &State) {
        self.is_held = false;
    }

    pub(super) fn restart(&mut self, _: &State) {}
}
