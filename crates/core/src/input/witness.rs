//! What logic has asked about the keyboard. Keys spell what is typed, so nothing else of it leaves the machine.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::button::Buttons;

/// Takes note of the questions put to every copy of a run's inputs, however long the game keeps one.
#[derive(Default)]
pub(crate) struct Witness(Mutex<Notes>);

#[derive(Default)]
struct Notes {
    /// By tick and player. It is `None` unless the run is being recorded.
    seen: Option<BTreeMap<(u64, usize), Seen>>,
    /// Every key that has been asked about, up or down.
    asked: Buttons,
    /// The newest tick in which logic listed the buttons that were pressed.
    listed_at: Option<u64>,
}

/// What logic has learned of one player in one tick. An answer that is "no" needs no record.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seen {
    pub(super) keys: Buttons,
    pub(crate) text: bool,
    /// That some key went down, though not which.
    pub(crate) any_key: bool,
}

/// Where an input comes from.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) witness: &'static Witness,
    pub(crate) tick: u64,
    pub(crate) player: usize,
}

impl Witness {
    /// An `Input` is `Copy`, and can outlive its run. So these few bytes are never freed.
    pub(crate) fn new() -> &'static Self {
        Box::leak(Box::default())
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn set_recording(&self, is_recording: bool) {
        self.notes().seen = is_recording.then(BTreeMap::new);
    }

    /// Takes what has been seen of the first `ticks`.
    pub(crate) fn take_seen(&self, ticks: u64) -> BTreeMap<(u64, usize), Seen> {
        let mut notes = self.notes();
        let Some(seen) = &mut notes.seen else { return BTreeMap::new() };
        let later = seen.split_off(&(ticks, 0));
        std::mem::replace(seen, later)
    }

    /// The keys that logic is likely to ask about at `tick`, or `None` if it has listed all of them `lately`.
    pub(super) fn wanted(&self, tick: u64, lately: u64) -> Option<Buttons> {
        let notes = self.notes();
        notes.listed_at.is_none_or(|listed| listed + lately < tick).then_some(notes.asked)
    }
}

impl Seen {
    pub(crate) fn keys(&self) -> impl Iterator<Item = u16> {
        self.keys.codes()
    }
}

impl Origin {
    #[cold]
    pub(super) fn note_key(self, code: u16, is_seen: bool) {
        let mut notes = self.witness.notes();
        notes.asked.set(code, true);
        if is_seen {
            self.note_in(&mut notes, |seen| seen.keys.set(code, true));
        }
    }

    /// Logic has looked at all of the keyboard, and found those `keys`.
    pub(super) fn note_listing(self, keys: Buttons) {
        let mut notes = self.witness.notes();
        notes.listed_at = notes.listed_at.max(Some(self.tick));
        if keys != Buttons::default() {
            self.note_in(&mut notes, |seen| seen.keys = seen.keys.with(keys));
        }
    }

    pub(super) fn note(self, learn: impl FnOnce(&mut Seen)) {
        self.note_in(&mut self.witness.notes(), learn);
    }

    fn note_in(self, notes: &mut Notes, learn: impl FnOnce(&mut Seen)) {
        if let Some(seen) = &mut notes.seen {
            learn(seen.entry((self.tick, self.player)).or_default());
        }
    }
}
