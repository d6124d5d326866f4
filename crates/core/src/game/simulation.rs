//! A game with its context. It takes a tick's input, and gives that tick's effects.
//!
//! Playing, seeking, checking and rollback all run their ticks here. They differ only in where the input comes from,
//! and in what they do with the effects.

use super::Context;
use super::app::{AppFactory, Game};
use super::effects::Effect;
use super::state::State;
use crate::error::{AppResult, Error};
use crate::replay::{TickEvent, TickInput};

pub(super) struct Simulation<A: ?Sized> {
    pub(super) app: Box<A>,
    pub(super) ctx: Context,
    pub(super) factory: AppFactory<A>,
    /// It is set while `update` runs, so that it stays set after a panic.
    has_failed: bool,
}

/// All that ticks change. From it, the same inputs give the same ticks again.
pub(super) struct GameState<A: ?Sized> {
    pub(super) app: Box<A>,
    pub(super) state: State,
}

impl<A: Game + ?Sized> Simulation<A> {
    /// `app` has come from an `init` with `ctx`, whose effects are still to be taken.
    pub(super) fn new(app: Box<A>, ctx: Context, factory: AppFactory<A>) -> Self {
        Self { app, ctx, factory, has_failed: false }
    }

    /// Runs one tick. Its effects wait for `take_effects`, also if it fails or panics.
    #[inline]
    pub(super) fn step(&mut self, input: &TickInput) -> Result<(), Error> {
        for event in &input.events {
            if let TickEvent::Loaded(id) = event {
                self.ctx.load_jobs.get_mut().finish(*id);
            }
        }
        self.ctx.state.begin_tick(input);
        self.has_failed = true;
        let updated = self.app.update(&mut self.ctx);
        self.has_failed = updated.is_err();
        self.ctx.drop_unkept_text_input();
        self.ctx.state.end_tick();
        updated.map_err(Error::from_app)
    }

    #[inline]
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(self.ctx.outbox.get_mut())
    }

    /// Takes the emptied list of effects back, so that the next tick need not allocate one.
    #[inline]
    pub(super) fn recycle(&mut self, emptied: Vec<Effect>) {
        *self.ctx.outbox.get_mut() = emptied;
    }

    #[inline]
    pub(super) fn has_effects(&mut self) -> bool {
        !self.ctx.outbox.get_mut().is_empty()
    }

    /// Whether the newest tick has failed or panicked, so that the game may be in a broken state.
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// How many ticks have run.
    #[inline]
    pub(super) fn ticks(&self) -> u64 {
        self.ctx.state.ticks
    }

    /// It is `None` if the game has no snapshots.
    pub(super) fn save(&self) -> Option<GameState<A>> {
        Some(GameState { app: (self.factory.snapshot)(&self.app)?, state: self.ctx.state.clone() })
    }

    /// As `save`, where it must be had in order `to` do something.
    pub(super) fn save_to(&self, to: &str) -> Result<GameState<A>, Error> {
        Ok(GameState { app: self.factory.copy(&self.app, to)?, state: self.ctx.state.clone() })
    }

    /// Goes to `other`, and gives the state that it has left.
    pub(super) fn replace(&mut self, other: GameState<A>) -> GameState<A> {
        self.has_failed = false;
        let app = std::mem::replace(&mut self.app, other.app);
        GameState { app, state: std::mem::replace(&mut self.ctx.state, other.state) }
    }

    /// Runs the game's own `init` once more, and drops its effects. The simulation stays as it is.
    pub(super) fn init_another(&mut self) -> AppResult<GameState<A>> {
        let fresh = State::new(&self.ctx.setup);
        let own = std::mem::replace(&mut self.ctx.state, fresh);
        let app = (self.factory.init)(&mut self.ctx);
        self.take_effects();
        let state = std::mem::replace(&mut self.ctx.state, own);
        Ok(GameState { app: app?, state })
    }

    pub(super) fn fork(&self) -> Result<Self, Error> {
        Ok(Self::new(self.factory.copy(&self.app, "fork")?, self.ctx.fork(), self.factory))
    }
}
