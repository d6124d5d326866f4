//! What logic has asked about the keyboard. Keys spell what is typed, so nothing else of it leaves the machine.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::button::{ANY_KEY, Buttons, PADS};
use super::controls::{Controls, WORDS};

/// A note looks this far back for one of the same tick to join. A second note of a tick does no harm.
const NEAR: usize = 8;

/// Takes note of the questions put to every copy of a run's inputs, however long the game keeps one.
pub(crate) struct Witness {
    notes: Mutex<Notes>,
    /// By its code, whether a key has been asked about, up or down. Most questions need no more, and so take no lock.
    asked: [AtomicBool; ANY_KEY as usize + 1],
    /// Only for a program that plays the game: the controls that logic has asked about, as each player has them.
    interests: Option<[[AtomicU64; WORDS]; PADS]>,
}

#[derive(Default)]
struct Notes {
    /// It is `None` unless the run is being recorded.
    seen: Option<Vec<Note>>,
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

/// A tick and a player, with what was seen of them.
pub(crate) type Note = ((u64, usize), Seen);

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
        Self::leak(None)
    }

    /// One that also notes the interests of logic.
    pub(crate) fn with_interests() -> &'static Self {
        Self::leak(Some(Default::default()))
    }

    fn leak(interests: Option<[[AtomicU64; WORDS]; PADS]>) -> &'static Self {
        Box::leak(Box::new(Self { notes: Mutex::default(), asked: [const { AtomicBool::new(false) }; _], interests }))
    }

    /// What logic has asked about that player since the last call.
    pub(super) fn take_interests(&self, player: usize) -> Controls {
        let Some(interests) = &self.interests else { return Controls::NONE };
        // One thread runs the game, so this needs no swap.
        let taken = Controls(interests[player].each_ref().map(|word| word.load(Ordering::Relaxed)));
        interests[player].iter().for_each(|word| word.store(0, Ordering::Relaxed));
        taken
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn set_recording(&self, is_recording: bool) {
        self.notes().seen = is_recording.then(Vec::new);
    }

    /// Moves what has been seen of the first `ticks` to `taken`, in order.
    pub(crate) fn take_seen(&self, ticks: u64, taken: &mut Vec<Note>) {
        if let Some(seen) = &mut self.notes().seen {
            taken.extend(seen.extract_if(.., |((tick, _), _)| *tick < ticks));
        }
        taken.sort_by_key(|&(place, _)| place);
    }

    /// The keys that logic is likely to ask about at `tick`, or `None` if it has listed all of them `lately`.
    pub(super) fn wanted(&self, tick: u64, lately: u64) -> Option<Buttons> {
        let mut asked = Buttons::default();
        (0..).zip(&self.asked).for_each(|(code, is_asked)| asked.set(code, is_asked.load(Ordering::Relaxed)));
        self.notes().listed_at.is_none_or(|listed| listed + lately < tick).then_some(asked)
    }
}

impl Seen {
    pub(crate) fn keys(&self) -> impl Iterator<Item = u16> {
        self.keys.codes()
    }
}

impl Origin {
    #[inline]
    pub(super) fn notes_interests(self) -> bool {
        self.witness.interests.is_some()
    }

    /// Logic has asked about the control with that `number`.
    #[inline]
    pub(super) fn note_interest(self, number: u16) {
        let words = self.witness.interests.as_ref().map(|players| &players[self.player]);
        if let Some(word) = words.and_then(|words| words.get(usize::from(number / 64))) {
            word.store(word.load(Ordering::Relaxed) | 1 << (number % 64), Ordering::Relaxed);
        }
    }

    #[inline]
    pub(super) fn note_key(self, code: u16, is_seen: bool) {
        self.witness.asked[usize::from(code)].store(true, Ordering::Relaxed);
        if is_seen {
            self.note(|seen| seen.keys.set(code, true));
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
        let Some(seen) = &mut notes.seen else { return };
        let place = (self.tick, self.player);
        match seen.iter_mut().rev().take(NEAR).find(|(other, _)| *other == place) {
            Some((_, known)) => learn(known),
            None => learn(&mut seen.push_mut((place, Seen::default())).1),
        }
    }
}
