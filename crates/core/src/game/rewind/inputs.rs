//! The inputs of live ticks, to run them again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::input::Change;
use crate::replay::{TickEvent, TickInput};

#[derive(Default)]
pub(in crate::game) struct InputLog {
    changes: Vec<Logged<Change>>,
    events: Vec<Logged<TickEvent>>,
    /// For each file that was saved, the tick that was last told of it. It outlives the undoing of that tick.
    reloads: BTreeMap<PathBuf, u64>,
    /// The mail of an undone future. The world will not send it again.
    undone_mail: Vec<TickEvent>,
}

struct Logged<T> {
    tick: u64,
    item: T,
}

impl InputLog {
    /// Notes the `input` of a new `tick`, after adding to it the reloads and the mail that only an undone future got.
    pub(in crate::game) fn add(&mut self, tick: u64, input: &mut TickInput) {
        let fresh = input.events.extract_if(.., |event| matches!(event, TickEvent::Reloaded(_)));
        let paths = fresh.filter_map(|event| if let TickEvent::Reloaded(path) = event { Some(path) } else { None });
        self.note_reloads(tick, paths);
        for (path, told) in self.reloads.iter_mut().filter(|(_, told)| **told >= tick) {
            *told = tick;
            input.events.push(TickEvent::Reloaded(path.clone()));
        }
        input.events.splice(..0, self.undone_mail.drain(..));
        self.changes.extend(input.changes.iter().map(|&item| Logged { tick, item }));
        self.events.extend(input.events.iter().cloned().map(|item| Logged { tick, item }));
    }

    /// Those files were saved before `tick`, which has not run yet.
    pub(in crate::game) fn note_reloads(&mut self, tick: u64, paths: impl IntoIterator<Item = PathBuf>) {
        self.reloads.extend(paths.into_iter().map(|path| (path, tick)));
    }

    /// Whether a file was saved after `tick` ran. That tick cannot be run again as it was, since it would load the new file.
    pub(in crate::game) fn has_reload_after(&self, tick: u64) -> bool {
        self.reloads.values().any(|&told| told > tick)
    }

    pub(in crate::game) fn read(&self, tick: u64, input: &mut TickInput) {
        input.clear();
        input.changes.extend(of_tick(&self.changes, tick));
        input.events.extend(of_tick(&self.events, tick).cloned());
    }

    pub(super) fn forget_after(&mut self, ticks: u64) {
        self.changes.truncate(first_of(&self.changes, ticks));
        let undone = self.events.drain(first_of(&self.events, ticks)..).map(|logged| logged.item);
        self.undone_mail.splice(..0, undone.filter(|event| matches!(event, TickEvent::Mail { .. })));
    }
}

fn first_of<T>(log: &[Logged<T>], tick: u64) -> usize {
    log.partition_point(|logged| logged.tick < tick)
}

fn of_tick<T>(log: &[Logged<T>], tick: u64) -> impl Iterator<Item = &T> {
    log[first_of(log, tick)..first_of(log, tick + 1)].iter().map(|logged| &logged.item)
}
