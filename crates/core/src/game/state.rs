//! All that a tick reads and changes, beside the game itself.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;

use super::Rng;
use super::loading::Loads;
use super::mailbox::Mail;
use super::saves::Saves;
use super::setup::RunSetup;
use super::storage::Storage;
use crate::audio::{ActiveSounds, SoundId};
use crate::input::{Input, Origin, PLAYERS, Witness};
use crate::picture::Rect;
use crate::replay::{TickEvent, TickInput};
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
    /// This machine's input, or in a match player 0's.
    pub(super) input: Input,
    /// The inputs of a match's other players.
    pub(super) guests: Vec<Input>,
    pub(super) is_lost: [bool; PLAYERS],
    pub(super) rng: Rng,
    pub(super) newest_sound: Cell<SoundId>,
    pub(super) sounds: RefCell<Arc<ActiveSounds>>,
    pub(super) storage: RefCell<Storage>,
    pub(super) asks_before_close: bool,
    pub(super) has_text_input: Cell<bool>,
    /// The field of `keep_text_input`, and the tick that has last asked for it.
    pub(super) kept_text_input: Cell<Option<(Rect, u64)>>,
    pub(super) loads: RefCell<Loads>,
    pub(super) saves: Saves,
    pub(super) mail: Mail,
    /// The canonical paths of the assets that were replaced just before this tick.
    pub(super) reloaded: Vec<PathBuf>,
}

/// When something was asked for.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) tick: u64,
    pub(super) time: Time,
}

impl State {
    pub(super) fn new(setup: &RunSetup) -> Self {
        Self {
            ticks: 0,
            tick: Tick::new(0, setup.tick_rate),
            time: Time::ZERO,
            rate: setup.tick_rate,
            input: Input::default(),
            guests: setup.greetings.iter().flatten().skip(1).map(|_| Input::default()).collect(),
            is_lost: [false; PLAYERS],
            rng: Rng::new(setup.seed),
            newest_sound: Cell::default(),
            sounds: RefCell::default(),
            storage: RefCell::default(),
            asks_before_close: false,
            has_text_input: Cell::default(),
            kept_text_input: Cell::default(),
            loads: RefCell::default(),
            saves: Saves::default(),
            mail: Mail::default(),
            reloaded: Vec::new(),
        }
    }

    /// Between ticks it is the end of the newest, and during one that tick's start.
    pub(super) fn moment(&self) -> Moment {
        Moment { tick: self.tick.index(), time: self.time }
    }

    /// Between ticks, the game time at which the next will end.
    #[inline]
    pub(super) fn next_tick_end(&self) -> Time {
        self.time + Tick::new(self.ticks, self.rate).dt()
    }

    /// Has `witness` hear what logic asks of its input.
    pub(super) fn watch_input(&mut self, witness: Option<&'static Witness>) {
        for (player, input) in std::iter::once(&mut self.input).chain(&mut self.guests).enumerate() {
            input.origin = witness.map(|witness| Origin { witness, tick: self.ticks, player });
        }
    }

    /// The input of each player of a match, in order.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Input> {
        std::iter::once(&self.input).chain(&self.guests)
    }

    #[inline]
    pub(super) fn begin_tick(&mut self, input: &TickInput) {
        self.tick = Tick::new(self.ticks, self.rate);
        if let Some(origin) = self.input.origin {
            self.watch_input(Some(origin.witness));
        }
        self.input.step(self.time, &input.changes);
        self.guests.iter_mut().zip(&input.guests).for_each(|(guest, changes)| guest.step(self.time, changes));
        if !self.reloaded.is_empty() || !self.mail.arrived.is_empty() || !input.events.is_empty() {
            self.take_events(&input.events);
        }
    }

    #[cold]
    fn take_events(&mut self, events: &[TickEvent]) {
        self.reloaded.clear();
        self.mail.arrived.clear();
        for event in events.iter() {
            self.take_event(event);
        }
    }

    fn take_event(&mut self, event: &TickEvent) {
        match event {
            TickEvent::Loaded(id) => self.loads.get_mut().finish(*id),
            TickEvent::SaveWritten { name, error: Some(cause) } => {
                _ = self.saves.errors.insert(name.clone(), cause.clone())
            }
            TickEvent::SaveWritten { name, error: None } => _ = self.saves.errors.remove(name),
            TickEvent::Reloaded(path) => self.reloaded.push(path.clone()),
            TickEvent::Mail { player, bytes } => self.mail.take(*player, bytes),
            TickEvent::PlayerLost(player) => self.lose(*player),
            TickEvent::PlayerBack(player) => self.is_lost[*player] = false,
        }
    }

    /// A player who leaves lets go of everything.
    fn lose(&mut self, player: usize) {
        self.is_lost[player] = true;
        self.mail.forget_partial(player);
        if let Some(input) = std::iter::once(&mut self.input).chain(&mut self.guests).nth(player) {
            input.step(self.time, &input.changes_to(&Input::default()));
        }
    }

    #[inline]
    pub(super) fn end_tick(&mut self) {
        self.ticks += 1;
        self.time += self.tick.dt();
    }
}
