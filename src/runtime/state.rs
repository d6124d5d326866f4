//! All that a tick reads and changes, beside the game itself.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use super::loading::Loads;
use super::saves::Saves;
use super::{Config, Rng};
use crate::audio::SoundId;
use crate::input::{Input, Origin, PLAYERS, Witness};
use crate::replay::{Notice, TickInput};
use crate::time::{Tick, Time};

/// With a clone of this and of the game, the same inputs give the same ticks again.
#[derive(Clone)]
pub(super) struct State {
    /// How many ticks have run.
    pub(super) ticks: u64,
    /// The tick that is running, or else the newest.
    pub(super) tick: Tick,
    /// The sum of the ticks that have run.
    pub(super) time: Time,
    pub(super) rate: u32,
    /// Of this machine, or in a match of player 0.
    pub(super) input: Input,
    /// Of a match's other players.
    pub(super) guests: Vec<Input>,
    pub(super) is_lost: [bool; PLAYERS],
    pub(super) rng: Rng,
    pub(super) newest_sound: Cell<SoundId>,
    pub(super) asks_before_close: bool,
    pub(super) has_text_input: bool,
    pub(super) loads: RefCell<Loads>,
    pub(super) saves: Saves,
    /// The canonical paths of the assets that were replaced just before this tick.
    pub(super) reloaded: Vec<PathBuf>,
}

impl State {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            ticks: 0,
            tick: Tick::new(0, config.tick_rate),
            time: Time::ZERO,
            rate: config.tick_rate,
            input: Input::default(),
            guests: config.greetings.iter().flatten().skip(1).map(|_| Input::default()).collect(),
            is_lost: [false; PLAYERS],
            rng: Rng::new(config.seed.unwrap_or(0)),
            newest_sound: Cell::default(),
            asks_before_close: false,
            has_text_input: false,
            loads: RefCell::default(),
            saves: Saves::default(),
            reloaded: Vec::new(),
        }
    }

    /// Has `witness` hear what logic asks of its input.
    pub(super) fn watch_input(&mut self, witness: Option<&'static Witness>) {
        for (player, input) in std::iter::once(&mut self.input).chain(&mut self.guests).enumerate() {
            input.origin = witness.map(|witness| Origin { witness, tick: self.ticks, player });
        }
    }

    /// Of each player of a match, in order.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Input> {
        std::iter::once(&self.input).chain(&self.guests)
    }

    #[inline]
    pub(super) fn begin_tick(&mut self, input: &TickInput) {
        self.tick = Tick::new(self.ticks, self.rate);
        if let Some(origin) = self.input.origin {
            self.watch_input(Some(origin.witness));
        }
        self.input.step(&input.changes);
        self.guests.iter_mut().zip(&input.guests).for_each(|(guest, changes)| guest.step(changes));
        if !self.reloaded.is_empty() || !input.notices.is_empty() {
            self.take_notices(&input.notices);
        }
    }

    #[cold]
    fn take_notices(&mut self, notices: &[Notice]) {
        self.reloaded.clear();
        notices.iter().for_each(|notice| self.take_notice(notice));
    }

    fn take_notice(&mut self, notice: &Notice) {
        match notice {
            Notice::Loaded(id) => self.loads.get_mut().finish(*id),
            Notice::SaveWritten { name, error: Some(cause) } => {
                _ = self.saves.errors.insert(name.clone(), cause.clone())
            }
            Notice::SaveWritten { name, error: None } => _ = self.saves.errors.remove(name),
            Notice::Reloaded(path) => self.reloaded.push(path.clone()),
            Notice::PlayerLost(player) => self.lose(*player),
        }
    }

    /// A player who leaves lets go of everything.
    fn lose(&mut self, player: usize) {
        self.is_lost[player] = true;
        if let Some(input) = std::iter::once(&mut self.input).chain(&mut self.guests).nth(player) {
            input.step(&input.changes_to(&Input::default()));
        }
    }

    #[inline]
    pub(super) fn end_tick(&mut self) {
        self.ticks += 1;
        self.time += self.tick.dt();
    }
}
