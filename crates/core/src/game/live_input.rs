//! What the player at this machine does, whether or not logic sees it.

use super::state::State;
use crate::input::{Change, Input, Latch};

#[derive(Default)]
pub(super) struct LiveInput {
    pub(super) latch: Latch,
    /// What the player holds while logic sees something else: in a replay, in a match, and after a seek or a restart.
    detached: Option<Input>,
}

impl LiveInput {
    /// Logic, which has `state` now, is about to lose sight of the player.
    pub(super) fn detach(&mut self, state: &State) {
        self.detached.get_or_insert(state.input);
    }

    #[inline]
    pub(super) fn is_detached(&self) -> bool {
        self.detached.is_some()
    }

    /// What the player does in one more tick, which logic is not shown.
    pub(super) fn poll_detached(&mut self, state: &State, changes: &mut Vec<Change>) -> &Input {
        let input = self.detached.get_or_insert_default();
        self.latch.take(input, || state.time..state.next_tick_end(), changes);
        input.step(state.time, changes);
        input
    }

    /// Puts into `changes` what the tick after `state` sees. If logic has lost sight of the player, they show the
    /// player again.
    #[inline]
    pub(super) fn poll(&mut self, state: &State, changes: &mut Vec<Change>) {
        if self.is_detached() {
            self.attach(state, changes)
        } else {
            self.latch.take(&state.input, || state.time..state.next_tick_end(), changes)
        }
    }

    #[cold]
    fn attach(&mut self, state: &State, changes: &mut Vec<Change>) {
        let player = *self.poll_detached(state, changes);
        self.detached = None;
        // A button that has changed just now keeps its time.
        changes.retain(|change| match *change {
            Change::Button { code, down, .. } => state.input.holds(code) != down,
            _ => matches!(change, Change::Text(_) | Change::Wheel(_) | Change::CloseRequest),
        });
        let mut shown = state.input;
        shown.step(state.time, changes);
        changes.extend(shown.changes_to(&player));
    }

    /// The player of a fork of the game that has `state`. It holds what logic sees held, and its waiting events are
    /// those that logic would have seen next.
    pub(super) fn fork(&self, state: &State) -> Self {
        let latch = if self.is_detached() { Latch::holding(&state.input) } else { self.latch.clone() };
        Self { latch, detached: None }
    }
}
