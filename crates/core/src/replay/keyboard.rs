//! Holds the keys and the text back from a recording until logic has asked about them.
//!
//! A key is kept by whole strokes: once logic has seen it down, both its press and its release are written. Left out,
//! a stroke changes no answer that logic got, since each of those was "no".

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::encode::Encoder;
use super::record::TickInput;
use crate::input::{ANY_KEY, Change, Note, PLAYERS, Witness, is_key};

pub(super) struct Keyboard {
    witness: &'static Witness,
    /// The codes of keys that are never held back.
    public: Vec<u16>,
    /// How many ticks have begun.
    ticks: u64,
    is_in_tick: bool,
    /// By player, key and the tick of the press: the strokes that are held back.
    strokes: BTreeMap<(usize, u16, u64), Stroke>,
    /// By tick and player.
    texts: BTreeMap<(u64, usize), Vec<char>>,
    /// By tick and player: the keys that went down and are held back, unless a stand-in for them has been written.
    presses: BTreeMap<(u64, usize), Vec<u16>>,
    /// It is empty, and kept for its memory.
    notes: Vec<Note>,
}

#[derive(Clone, Copy)]
struct Stroke {
    press: Change,
    /// With its tick.
    release: Option<(u64, Change)>,
}

impl Keyboard {
    pub(super) fn new(witness: &'static Witness, public: Vec<u16>) -> Self {
        witness.set_recording(true);
        let (strokes, texts, presses) = Default::default();
        Self { witness, public, ticks: 0, is_in_tick: false, strokes, texts, presses, notes: Vec::new() }
    }

    pub(super) fn begin_tick(&mut self, input: &TickInput, records: &mut Encoder) {
        // `render` may have asked about the last tick.
        self.write_seen(records);
        let mut shown = input.clone();
        for player in 0..PLAYERS {
            shown.changes_of(player).retain(|&change| !self.hold_back(player, change));
        }
        records.begin_tick(&shown);
        self.ticks += 1;
        self.is_in_tick = true;
    }

    pub(super) fn end_tick(&mut self, records: &mut Encoder) {
        self.write_seen(records);
        self.is_in_tick = false;
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How many ticks have ended, unless one is running.
    pub(super) fn whole_ticks(&self) -> Option<u64> {
        (!self.is_in_tick).then_some(self.ticks)
    }

    /// The ticks after the first `ticks` have been taken back.
    pub(super) fn keep_only(&mut self, ticks: u64) {
        self.ticks = ticks;
        self.is_in_tick = false;
        self.strokes.retain(|&(.., pressed), stroke| {
            stroke.release.take_if(|(released, _)| *released >= ticks);
            pressed < ticks
        });
        self.texts.retain(|&(tick, _), _| tick < ticks);
        self.presses.retain(|&(tick, _), _| tick < ticks);
    }

    /// Writes all that logic has learned since the last call.
    pub(super) fn write_seen(&mut self, records: &mut Encoder) {
        let mut notes = std::mem::take(&mut self.notes);
        self.witness.take_seen(self.ticks, &mut notes);
        // Usually all that is down has been written.
        if self.strokes.is_empty() && self.texts.is_empty() && self.presses.is_empty() {
            notes.clear();
        }
        for ((tick, player), seen) in notes.drain(..) {
            let mut changes = Vec::new();
            for code in seen.keys() {
                let Some((pressed, stroke)) = self.take_stroke(player, code, tick) else { continue };
                changes.push((pressed, stroke.press));
                changes.extend(stroke.release);
            }
            if seen.text {
                let letters = self.texts.remove(&(tick, player)).unwrap_or_default();
                changes.extend(letters.into_iter().map(|letter| (tick, Change::Text(letter))));
            }
            if seen.any_key && self.presses.remove(&(tick, player)).is_some() {
                changes.extend([true, false].map(|down| (tick, Change::button(ANY_KEY, down))));
            }
            for (tick, change) in changes {
                if self.is_in_tick && tick + 1 == self.ticks {
                    records.add(player, change);
                } else {
                    records.earlier(tick, player, change);
                }
            }
        }
        self.notes = notes;
    }

    /// Tells whether `change` has been held back.
    fn hold_back(&mut self, player: usize, change: Change) -> bool {
        match change {
            Change::Text(letter) => self.texts.entry((self.ticks, player)).or_default().push(letter),
            Change::Button { code, .. } if !is_key(code) || self.public.contains(&code) => return false,
            Change::Button { code, down: true, .. } => {
                self.strokes.insert((player, code, self.ticks), Stroke { press: change, release: None });
                self.presses.entry((self.ticks, player)).or_default().push(code);
            }
            Change::Button { code, down: false, .. } => {
                let newest = self.strokes.range_mut((player, code, 0)..=(player, code, self.ticks)).next_back();
                let Some((_, Stroke { release: release @ None, .. })) = newest else { return false };
                *release = Some((self.ticks, change));
            }
            _ => return false,
        }
        true
    }

    /// The stroke that lasts through `tick` with the tick of its press, if it is held back.
    fn take_stroke(&mut self, player: usize, code: u16, tick: u64) -> Option<(u64, Stroke)> {
        let (&(.., pressed), &stroke) = self.strokes.range((player, code, 0)..=(player, code, tick)).next_back()?;
        if stroke.release.is_some_and(|(released, _)| released < tick) {
            return None;
        }
        self.strokes.remove(&(player, code, pressed));
        if let Entry::Occupied(mut keys) = self.presses.entry((pressed, player)) {
            keys.get_mut().retain(|&other| other != code);
            if keys.get().is_empty() {
                keys.remove();
            }
        }
        Some((pressed, stroke))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.witness.set_recording(false);
    }
}
