//! `--check`: runs each tick three times, to find what would break a replay or a match.

use super::app::Game;
use super::simulation::{GameState, Simulation};
use super::tree;
use crate::error::Error;
use crate::replay::TickInput;

const OUTSIDE: &str = "run twice from one snapshot, it gave two checksums. Look for state that the snapshot leaves out \
    or shares (a static, an Rc<Cell>), the wall clock, random numbers that are not ctx.rng(), or a new HashMap's order";
const BESIDE: &str = "a second game with the same input has another checksum. Look for the order of a HashMap or a \
    HashSet, the wall clock, an address, or a field that the snapshot leaves out";

pub(super) struct DeterminismCheck<A: ?Sized> {
    /// A second game from `App::init`, of which no snapshot is ever taken. It is away only while it runs a tick.
    second: Option<GameState<A>>,
    /// The game after it has run the newest tick for the first time, before it went back to its snapshot.
    rehearsed: Option<Box<A>>,
}

impl<A: Game + ?Sized> DeterminismCheck<A> {
    pub(super) fn start(simulation: &mut Simulation<A>) -> Result<Self, Error> {
        Ok(Self { second: Some(simulation.init_another().map_err(Error::from_app)?), rehearsed: None })
    }

    /// Runs the next tick on both games, and leaves `simulation` at a snapshot from before it.
    pub(super) fn rehearse(&mut self, simulation: &mut Simulation<A>, input: &TickInput) -> Result<(), Error> {
        let snapshot = simulation.save_to("run with --check")?;
        step_without_effects(simulation, input);
        self.rehearsed = self.second.take().map(|second| simulation.replace(second).app);
        step_without_effects(simulation, input);
        self.second = Some(simulation.replace(snapshot));
        Ok(())
    }

    /// The real `tick` has left `app` with that `checksum`.
    pub(super) fn compare(&mut self, tick: u64, app: &A, checksum: Option<u64>) -> Result<(), Error> {
        if checksum.is_none() {
            return Err(Error::invalid("to run with --check, the game needs App::state or App::checksum"));
        }
        let rehearsed = self.rehearsed.take();
        let others = [(rehearsed.as_deref(), OUTSIDE), (self.second.as_ref().map(|second| &*second.app), BESIDE)];
        for (other, advice) in others {
            if let Some(other) = other
                && other.checksum()? != checksum
            {
                let field = app.tree()?.zip(other.tree()?).and_then(|(one, other)| tree::difference(&one, &other));
                return Err(Error::desync(tick, field.map_or(advice.into(), |field| format!("{field}: {advice}"))));
            }
        }
        Ok(())
    }
}

/// If the tick fails, the real one says so.
fn step_without_effects<A: Game + ?Sized>(simulation: &mut Simulation<A>, input: &TickInput) {
    let _ = simulation.step(input);
    simulation.take_effects();
}
