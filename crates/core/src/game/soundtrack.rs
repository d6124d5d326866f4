//! Keeps what is heard in step with a game whose ticks can be taken back.

use std::sync::Arc;

use super::sound_output::SoundOutput;
use super::state::Moment;
use crate::audio::{ActiveSounds, Command, History, Jump};
use crate::time::Time;

/// A history takes every command, and goes back with the game. Speakers cannot: they get nothing while ticks run
/// again, and then what leads from the scene that they play to the one that the game has come to.
pub(super) struct Soundtrack {
    pub(super) output: SoundOutput,
    /// Of the game as it is now.
    scene: Arc<ActiveSounds>,
    hold: Option<Hold>,
}

struct Hold {
    heard: Arc<ActiveSounds>,
    jump: Jump,
}

/// The soundtrack's part of a snapshot.
#[derive(Clone)]
pub(super) struct SoundMark {
    scene: Arc<ActiveSounds>,
    /// In the history.
    position: u64,
}

impl Soundtrack {
    pub(super) fn new(output: SoundOutput) -> Self {
        Self { output, scene: Arc::default(), hold: None }
    }

    pub(super) fn send(&mut self, command: Command, now: Moment) {
        Arc::make_mut(&mut self.scene).apply(&command, now.time);
        if self.hold.is_none() {
            self.output.send(command, now);
        }
    }

    pub(super) fn mark(&self) -> SoundMark {
        SoundMark { scene: Arc::clone(&self.scene), position: self.output.history().map_or(0, History::position) }
    }

    pub(super) fn return_to(&mut self, mark: &SoundMark) {
        self.scene = Arc::clone(&mark.scene);
        if let SoundOutput::History(history) = &mut self.output {
            history.go_to(mark.position);
        }
    }

    /// Keeps commands from the speakers until `release`.
    pub(super) fn hold(&mut self, jump: Jump) {
        if matches!(self.output, SoundOutput::Speakers(_)) {
            self.hold.get_or_insert_with(|| Hold { heard: Arc::clone(&self.scene), jump });
        }
    }

    pub(super) fn release(&mut self, now: Moment) {
        let Some(Hold { heard, jump }) = self.hold.take() else { return };
        for command in heard.changes_to(&self.scene, jump, now.time) {
            self.output.send(command, now);
        }
    }

    /// For a game that begins again: every sound ends, and only volumes are kept.
    pub(super) fn restart(&mut self, now: Moment) {
        let mut heard = self.hold.take().map_or_else(|| Arc::clone(&self.scene), |hold| hold.heard);
        if let SoundOutput::History(history) = &mut self.output {
            (*history, heard) = (History::default(), Arc::default());
        }
        self.scene = Arc::new(self.scene.volumes());
        for command in heard.changes_to(&self.scene, Jump::Seek, Time::ZERO) {
            self.output.send(command, now);
        }
    }
}
