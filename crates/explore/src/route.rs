//! Ways through a game. They form a tree: each leg sets out from a spot on an earlier one.

use std::sync::Arc;

use truetick_core::Vec2;
use truetick_core::host::sandbox::Controls;

/// A press costs as much as this many ticks, so that the cheaper of two routes is also the calmer.
const PRESS_COST: u64 = 6;

/// What the player does for some ticks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Move {
    pub(crate) ticks: u64,
    pub(crate) held: Controls,
    /// The mouse goes there at its start.
    pub(crate) cursor: Option<Vec2>,
    /// It is typed at its start.
    pub(crate) letter: Option<char>,
}

/// Moves that were played in one go.
#[derive(Default)]
pub(crate) struct Leg {
    /// The same in every search with the same seed. The leg that stands for the start has zero.
    pub(crate) id: u64,
    pub(crate) from: Option<Spot>,
    pub(crate) moves: Vec<Move>,
    /// The game's checksum at its end, unless it ended in a fault.
    pub(crate) checksum: Option<u64>,
    /// The controls that its player left alone.
    pub(crate) shunned: Controls,
}

/// A moment on a leg. The default is the start.
#[derive(Clone, Default)]
pub(crate) struct Spot {
    pub(crate) leg: Arc<Leg>,
    /// From the start of the leg.
    pub(crate) ticks: u64,
    /// That of the whole way here.
    pub(crate) cost: u64,
}

impl Move {
    /// How many things go down at its start, if the player held `before`.
    pub(crate) fn presses(&self, before: Controls) -> usize {
        self.held.without(before).len() + usize::from(self.letter.is_some())
    }

    /// What it costs, apart from its ticks.
    pub(crate) fn effort(&self, before: Controls) -> u64 {
        PRESS_COST * self.presses(before) as u64 + u64::from(self.cursor.is_some())
    }
}

impl Spot {
    pub(crate) fn id(&self) -> (u64, u64) {
        (self.leg.id, self.ticks)
    }

    /// It, and the spots on the way back to the start, which is left out.
    pub(crate) fn way_back(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |spot| spot.leg.from.as_ref()).filter(|spot| spot.leg.from.is_some())
    }

    /// All the moves from the start.
    pub(crate) fn route(&self) -> Vec<Move> {
        let spots = Vec::from_iter(self.way_back());
        spots.into_iter().rev().flat_map(|spot| first_ticks(&spot.leg.moves, spot.ticks)).collect()
    }
}

/// A long chain would otherwise be dropped by as long a recursion.
impl Drop for Leg {
    fn drop(&mut self) {
        let mut from = self.from.take();
        while let Some(mut leg) = from.and_then(|spot| Arc::into_inner(spot.leg)) {
            from = leg.from.take();
        }
    }
}

pub(crate) fn first_ticks(moves: &[Move], mut ticks: u64) -> impl Iterator<Item = Move> {
    moves.iter().map_while(move |next| {
        let kept = Move { ticks: next.ticks.min(ticks), ..*next };
        ticks -= kept.ticks;
        (kept.ticks > 0).then_some(kept)
    })
}

pub(crate) fn ticks(moves: &[Move]) -> u64 {
    moves.iter().map(|next| next.ticks).sum()
}

pub(crate) fn presses(moves: &[Move]) -> usize {
    with_before(moves).map(|(next, before)| next.presses(before)).sum()
}

pub(crate) fn cost(moves: &[Move]) -> u64 {
    with_before(moves).map(|(next, before)| next.ticks + next.effort(before)).sum()
}

fn with_before(moves: &[Move]) -> impl Iterator<Item = (&Move, Controls)> {
    moves.iter().zip([Controls::NONE].into_iter().chain(moves.iter().map(|before| before.held)))
}
