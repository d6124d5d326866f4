//! Where a tick's input comes from: a recording while it lasts, and otherwise the player and the machine.

mod replay;

pub(super) use replay::Replay;

use super::saves::SaveWriter;
use super::{Config, Context};
use crate::input::Latch;
use crate::replay::{Notice, TickInput};

pub(super) struct Feed {
    pub(super) latch: Latch,
    /// It stays after its last tick.
    pub(super) replay: Option<Replay>,
    /// With no window, a tick waits for what the last one began. That makes every run the same.
    is_patient: bool,
}

impl Feed {
    pub(super) fn new(config: &Config, replay: Option<Replay>) -> Self {
        let mut latch = Latch::default();
        latch.set_fullscreen(config.fullscreen);
        Self { latch, replay, is_patient: config.headless }
    }

    pub(super) fn replay_ticks_left(&self) -> u64 {
        self.replay.as_ref().map_or(0, Replay::ticks_left)
    }

    /// Puts into `input` all that reaches the next tick from outside.
    #[inline]
    pub(super) fn next(&mut self, ctx: &mut Context, saves: Option<&mut SaveWriter>, input: &mut TickInput) {
        let saves = saves.filter(|saves| saves.is_expecting());
        let is_loading = !ctx.state.loads.get_mut().pending().is_empty();
        let has_news = saves.is_some() || is_loading || ctx.assets.is_watched() || !input.notices.is_empty();
        // Most ticks have nothing but the latch, and an empty one takes ten nanoseconds in all.
        if has_news || self.replay.is_some() {
            self.next_in_full(ctx, saves, input);
        } else {
            self.latch.take(&ctx.state.input, ctx.state.rate, &mut input.changes);
        }
    }

    fn next_in_full(&mut self, ctx: &mut Context, saves: Option<&mut SaveWriter>, input: &mut TickInput) {
        input.notices.clear();
        match &mut self.replay {
            Some(replay) if !replay.has_handed_over() => {
                replay.next(&mut self.latch, &ctx.state, input);
                if !replay.times_loads() {
                    notice_loads(ctx, true, &mut input.notices);
                }
            }
            _ => {
                self.latch.take(&ctx.state.input, ctx.state.rate, &mut input.changes);
                notice_loads(ctx, self.is_patient, &mut input.notices);
                if let Some(saves) = saves {
                    notice_writes(ctx, saves, self.is_patient, &mut input.notices);
                }
                input.notices.extend(ctx.assets.take_reloaded().into_iter().map(Notice::Reloaded));
            }
        }
        for notice in &input.notices {
            if let Notice::Loaded(id) = notice {
                ctx.load_jobs.get_mut().finish(*id);
            }
        }
    }
}

fn notice_loads(ctx: &mut Context, is_patient: bool, notices: &mut Vec<Notice>) {
    let (pending, jobs) = (ctx.state.loads.get_mut().pending(), ctx.load_jobs.get_mut());
    notices.extend(pending.iter().copied().filter(|&id| is_patient || jobs.is_done(id)).map(Notice::Loaded));
}

/// Only those that change what logic knows.
fn notice_writes(ctx: &Context, saves: &mut SaveWriter, is_patient: bool, notices: &mut Vec<Notice>) {
    for (name, outcome) in saves.take_outcomes(is_patient) {
        let error = outcome.err().map(|cause| cause.to_string());
        if error.as_deref() != ctx.save_error(&name) {
            notices.push(Notice::SaveWritten { name, error });
        }
    }
}
