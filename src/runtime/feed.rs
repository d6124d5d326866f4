//! Where a tick's input comes from: a recording while it lasts, and otherwise the player and the machine.

mod replay;

pub(super) use replay::{Bookmark, Replay};

use super::saves::SaveWriter;
use super::state::State;
use super::{Config, Context};
use crate::input::{Change, Input, Latch};
use crate::replay::{Notice, TickInput};

pub(super) struct Feed {
    pub(super) latch: Latch,
    /// It stays after its last tick.
    pub(super) replay: Option<Replay>,
    /// What the player holds, while logic sees something else: in a replay, in a match, and after a seek.
    unseen: Option<Input>,
    /// With no window, a tick waits for what the last one began. That makes every run the same.
    is_patient: bool,
}

impl Feed {
    pub(super) fn new(config: &Config, replay: Option<Replay>) -> Self {
        let mut latch = Latch::default();
        latch.set_fullscreen(config.fullscreen);
        Self { latch, unseen: replay.is_some().then(Input::default), replay, is_patient: config.headless }
    }

    pub(super) fn replay_ticks_left(&self) -> u64 {
        self.replay.as_ref().map_or(0, Replay::ticks_left)
    }

    /// Logic, which has `state` now, is about to lose sight of the player.
    pub(super) fn detach(&mut self, state: &State) {
        self.unseen.get_or_insert(state.input);
    }

    /// Goes on with the player of an `earlier` run, whose logic had `state`.
    pub(super) fn take_player_from(&mut self, earlier: &mut Self, state: &State) {
        self.latch = std::mem::take(&mut earlier.latch);
        self.unseen = Some(earlier.unseen.unwrap_or(state.input));
    }

    /// What the player does in one more tick, which logic is not shown.
    pub(super) fn take_unseen(&mut self, rate: u32, changes: &mut Vec<Change>) -> &Input {
        let unseen = self.unseen.get_or_insert_default();
        self.latch.take(unseen, rate, changes);
        unseen.step(changes);
        unseen
    }

    /// Puts into `input` all that reaches the next tick from outside.
    #[inline]
    pub(super) fn next(&mut self, ctx: &mut Context, saves: Option<&mut SaveWriter>, input: &mut TickInput) {
        let saves = saves.filter(|saves| saves.is_expecting());
        let is_loading = !ctx.state.loads.get_mut().pending().is_empty();
        let has_news = saves.is_some() || is_loading || ctx.assets.is_watched() || !input.notices.is_empty();
        // Most ticks have nothing but the latch, and an empty one takes ten nanoseconds in all.
        if has_news || self.unseen.is_some() {
            self.next_in_full(ctx, saves, input);
        } else {
            self.latch.take(&ctx.state.input, ctx.state.rate, &mut input.changes);
        }
    }

    fn next_in_full(&mut self, ctx: &mut Context, mut saves: Option<&mut SaveWriter>, input: &mut TickInput) {
        input.clear();
        if let Some(replay) = self.replay.as_ref().filter(|replay| !replay.has_handed_over()) {
            saves.iter_mut().for_each(|saves| saves.forget_outcomes());
            if replay.ticks_left() == 0 && ctx.save_reader.has_read_any() {
                ctx.messages.tell("The replay has ended. You can play on, but nothing is saved.".into());
            }
        }
        if let Some(replay) = self.replay.as_mut().filter(|replay| replay.ticks_left() > 0) {
            replay.next(input);
            if !replay.times_loads() {
                notice_loads(ctx, true, &mut input.notices);
            }
            self.take_unseen(ctx.state.rate, &mut Vec::new());
        } else {
            self.take_live(&ctx.state, input);
            notice_loads(ctx, self.is_patient, &mut input.notices);
            if let Some(saves) = saves {
                notice_writes(ctx, saves, self.is_patient, &mut input.notices);
            }
            input.notices.extend(ctx.assets.take_reloaded().into_iter().map(Notice::Reloaded));
        }
        finish_loads(ctx, &input.notices);
    }

    /// If logic has lost sight of the player, these are the changes that show the player again.
    fn take_live(&mut self, state: &State, input: &mut TickInput) {
        if self.unseen.is_none() {
            return self.latch.take(&state.input, state.rate, &mut input.changes);
        }
        let player = *self.take_unseen(state.rate, &mut input.changes);
        self.unseen = None;
        input.changes.retain(|change| matches!(change, Change::Text(_) | Change::Wheel(_) | Change::CloseRequest));
        input.changes.extend(state.input.changes_to(&player));
        self.replay.iter_mut().for_each(Replay::hand_over);
        // The replay of a match has ended, and only player 0 goes on.
        input.notices.extend((1..=state.guests.len()).map(Notice::PlayerLost));
    }
}

/// Waits for those that `notices` tell of.
pub(super) fn finish_loads(ctx: &mut Context, notices: &[Notice]) {
    for notice in notices {
        if let Notice::Loaded(id) = notice {
            ctx.load_jobs.get_mut().finish(*id);
        }
    }
}

/// Those that are done, or all if it `is_patient`.
pub(super) fn notice_loads(ctx: &mut Context, is_patient: bool, notices: &mut Vec<Notice>) {
    let (pending, jobs) = (ctx.state.loads.get_mut().pending(), ctx.load_jobs.get_mut());
    notices.extend(pending.iter().copied().filter(|&id| is_patient || jobs.is_done(id)).map(Notice::Loaded));
}

/// Only those that change what logic knows.
fn notice_writes(ctx: &Context, saves: &mut SaveWriter, is_patient: bool, notices: &mut Vec<Notice>) {
    for (name, error) in saves.follow_up(ctx.state.ticks, ctx.state.rate, is_patient) {
        if error.as_ref() != ctx.state.saves.errors.get(&name) {
            notices.push(Notice::SaveWritten { name, error });
        }
    }
}
