//! Where a tick's input comes from: a recording while it lasts, and otherwise the player.

mod replay;

pub(super) use replay::Replay;

use super::Context;
use crate::input::Latch;
use crate::replay::{Notice, TickInput};

pub(super) struct Feed {
    pub(super) latch: Latch,
    /// It stays after its last tick.
    pub(super) replay: Option<Replay>,
}

impl Feed {
    pub(super) fn new(replay: Option<Replay>) -> Self {
        Self { latch: Latch::default(), replay }
    }

    pub(super) fn replay_ticks_left(&self) -> u64 {
        self.replay.as_ref().map_or(0, Replay::ticks_left)
    }

    /// Puts into `input` all that reaches the next tick from outside.
    #[inline]
    pub(super) fn next(&mut self, ctx: &Context, input: &mut TickInput) {
        if !input.notices.is_empty() {
            input.notices.clear();
        }
        match &mut self.replay {
            Some(replay) if !replay.has_handed_over() => replay.next(&mut self.latch, &ctx.state, input),
            _ => self.latch.take(&ctx.state.input, ctx.state.rate, &mut input.changes),
        }
        if ctx.assets.is_watched() {
            input.notices.extend(ctx.assets.take_reloaded().into_iter().map(Notice::Reloaded));
        }
    }
}
