//! What a run keeps in order to go back: some snapshots, and every input since the first.

mod budget;
mod inputs;
mod snapshots;

use self::budget::Budget;
pub(super) use self::inputs::InputLog;
pub(super) use self::snapshots::Snapshots;
use super::Config;
use super::app::AppFactory;
use super::replay::Bookmark;
use super::simulation::GameState;
use crate::error::Error;

/// A run as it was between two ticks.
pub(super) struct Snapshot<A: ?Sized> {
    pub(super) game: GameState<A>,
    /// The place in the replay, if there is one.
    pub(super) bookmark: Option<Bookmark>,
    pub(super) sound: u64,
}

impl<A: ?Sized> Snapshot<A> {
    /// How many ticks had run.
    pub(super) fn ticks(&self) -> u64 {
        self.game.state.ticks
    }

    pub(super) fn copy(&self, factory: AppFactory<A>) -> Result<Self, Error> {
        let game = GameState { app: factory.copy(&self.game.app, "seek")?, state: self.game.state.clone() };
        Ok(Self { game, bookmark: self.bookmark, sound: self.sound })
    }
}

pub(super) struct RewindBuffer<A: ?Sized> {
    pub(super) snapshots: Snapshots<Snapshot<A>>,
    /// The inputs of the ticks that no replay holds.
    pub(super) inputs: InputLog,
    /// Where a rewind has come to. The game may be further back, if it could only land on a snapshot.
    pub(super) rewound_to: Option<u64>,
    budget: Budget,
}

impl<A: ?Sized> RewindBuffer<A> {
    /// A replay gives the first `replay_ticks`.
    pub(super) fn new(config: &Config, replay_ticks: u64) -> Self {
        let snapshots = Snapshots::new(config.snapshots, replay_ticks);
        let budget = Budget::new(config.snapshot_memory, config.snapshots);
        Self { snapshots, inputs: InputLog::default(), rewound_to: None, budget }
    }

    pub(super) fn keep(&mut self, snapshot: Snapshot<A>) {
        let ticks = snapshot.ticks();
        self.snapshots.insert(ticks, snapshot);
        self.snapshots.set_most(self.budget.allowed(self.snapshots.len()), ticks);
    }

    /// The ticks after the first `ticks` will be new ones.
    pub(super) fn forget_after(&mut self, ticks: u64) {
        self.snapshots.forget_after(ticks);
        self.inputs.forget_after(ticks);
    }
}
