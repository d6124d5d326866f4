//! A game on a worker's thread: it plays moves, and tells why it has stopped.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use truetick_core::host::sandbox::Sandbox;

use crate::panics::catch;
use crate::route::{Move, Spot};
use crate::rules::{Fault, Rules, Stop};

/// What the caller's thread can see of a worker, also while that hangs.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Pulse {
    /// It goes up before and after each tick, so it is odd while one runs.
    pub(crate) beats: AtomicU64,
    /// How many ticks the game had run before that one.
    pub(crate) tick: AtomicU64,
    /// The place of its job in the round.
    pub(crate) job: AtomicUsize,
    /// The leg that it is playing.
    pub(crate) leg: Mutex<(Spot, Vec<Move>)>,
    pub(crate) is_abandoned: AtomicBool,
}

pub(crate) struct Player {
    pub(crate) sandbox: Sandbox,
    pub(crate) rules: Arc<Rules>,
    pub(crate) pulse: Arc<Pulse>,
}

impl Player {
    /// Sets the controls for `next`, and runs no tick.
    pub(crate) fn begin(&mut self, next: &Move) {
        if let Some(cursor) = next.cursor {
            self.sandbox.latch().move_cursor(Some(cursor));
        }
        if let Some(letter) = next.letter {
            self.sandbox.latch().type_text(letter.encode_utf8(&mut [0; 4]));
        }
        self.sandbox.hold(next.held);
    }

    /// Plays `next` until something stops it. `watch` looks at the game after each tick that nothing else has stopped.
    #[inline]
    pub(crate) fn play(&mut self, next: &Move, mut watch: impl FnMut(&mut Sandbox) -> Option<Stop>) -> Option<Stop> {
        self.begin(next);
        let Self { sandbox, rules, pulse } = self;
        let mut beats = pulse.beats.load(Ordering::Relaxed) | 1;
        let played = catch(|| {
            (0..next.ticks).find_map(|_| {
                pulse.tick.store(sandbox.ticks(), Ordering::Relaxed);
                pulse.beats.store(beats, Ordering::Relaxed);
                beats += 2;
                match sandbox.step() {
                    Err(error) => Some(error.into()),
                    Ok(ending) => rules.judge(sandbox.game()).or(ending.map(Stop::Ended)).or_else(|| watch(sandbox)),
                }
            })
        });
        pulse.beats.store(beats - 1, Ordering::Relaxed);
        played.unwrap_or_else(|panic| Some(panic.into()))
    }

    /// How many ticks the game has begun since it had run `start`. One that has panicked counts.
    pub(crate) fn ticks_since(&self, start: u64) -> u64 {
        self.pulse.tick.load(Ordering::Relaxed) + 1 - start
    }
}

/// It is a fault, too, if the state cannot be read.
pub(crate) fn look_for_nan(sandbox: &Sandbox) -> Option<Stop> {
    sandbox.path_of_nan().map_or_else(|error| Some(error.into()), |path| Some(Fault::of_nan(&path?).into()))
}
