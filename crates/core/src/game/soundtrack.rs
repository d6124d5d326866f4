//! Keeps what is heard in step with a game whose ticks can be taken back.

use std::sync::Arc;

use super::Config;
use super::state::{Moment, State};
use crate::audio::{ActiveSounds, Command, History, Jump, Mixdown, OpenDevice, Speakers};
use crate::time::Time;

/// A history takes every command, and goes back with the game. Speakers and a film cannot: they get nothing while ticks
/// run again, and then what leads from the sounds that they play to those that the game has come to.
pub(super) struct Soundtrack {
    pub(super) history: Option<History>,
    pub(super) speakers: Option<Speakers>,
    pub(super) film: Option<Mixdown>,
    hold: Option<Hold>,
}

struct Hold {
    heard: Arc<ActiveSounds>,
    jump: Jump,
}

impl Soundtrack {
    pub(super) fn new(config: &Config, open: OpenDevice, film: Option<Mixdown>) -> Self {
        let is_headless = config.launch.headless;
        let (history, speakers) = (is_headless.then(History::default), (!is_headless).then(|| Speakers::new(open)));
        Self { history, speakers, film, hold: None }
    }

    pub(super) fn send(&mut self, command: Command, at: Moment) {
        if self.hold.is_none() {
            self.play(&command, at.time);
        }
        if let Some(history) = &mut self.history {
            history.note(at.tick, at.time, command);
        }
    }

    /// The soundtrack's part of a snapshot.
    pub(super) fn mark(&self) -> u64 {
        self.history.as_ref().map_or(0, History::position)
    }

    pub(super) fn return_to(&mut self, mark: u64) {
        if let Some(history) = &mut self.history {
            history.go_to(mark);
        }
    }

    /// Keeps commands from the speakers until `release`. The game is about to leave `state`.
    pub(super) fn hold(&mut self, jump: Jump, state: &State) {
        let hold = self.hold.get_or_insert_with(|| Hold { heard: Arc::clone(&state.sounds.borrow()), jump });
        if jump == Jump::Seek {
            hold.jump = jump;
        }
    }

    pub(super) fn release(&mut self, state: &State) {
        if let Some(hold) = self.hold.take() {
            self.catch_up(&hold, &state.sounds.borrow(), state.time);
        }
    }

    /// For a run that begins with `state`. Every sound of the one before ends, and only its volumes are kept.
    pub(super) fn begin_run(&mut self, state: &State) {
        let Some(hold) = self.hold.take() else { return };
        let volumes = hold.heard.volumes();
        self.catch_up(&hold, &volumes, Time::ZERO);
        Arc::make_mut(&mut state.sounds.borrow_mut()).inherit(&volumes);
        if let Some(history) = &mut self.history {
            *history = History::default();
            for command in ActiveSounds::default().changes_to(&volumes, Jump::Seek, Time::ZERO) {
                history.note(0, Time::ZERO, command);
            }
        }
    }

    fn catch_up(&mut self, hold: &Hold, wanted: &ActiveSounds, now: Time) {
        if self.speakers.is_none() && self.film.is_none() {
            return;
        }
        if let Some(speakers) = self.speakers.as_mut().filter(|_| hold.jump == Jump::Seek) {
            speakers.note_jump();
        }
        for command in hold.heard.changes_to(wanted, hold.jump, now) {
            self.play(&command, now);
        }
    }

    fn play(&mut self, command: &Command, time: Time) {
        if let Some(speakers) = &mut self.speakers {
            speakers.send(time, command.clone());
        }
        if let Some(film) = &mut self.film {
            film.push(time, command.clone());
        }
    }
}
