//! `--check`: runs each tick three times, to find what would break a replay or a match.

use super::app::Game;
use super::simulation::{GameState, Simulation};
use crate::error::Error;
use crate::replay::TickInput;

const OUTSIDE: &str = "run twice from one snapshot, it gave two checksums. Look for state that the snapshot leaves out \
    or shares (a static, an Rc<Cell>), the wall clock, random numbers that are not ctx.rng(), or a new HashMap's order";
const BESIDE: &str = "a second game with the same input has another checksum. Look for the order of a HashMap or a \
    HashSet, the wall clock, an address, or a field that the snapshot leaves out";

pub(super) struct DeterminismCheck<A: ?Sized> {
    /// A second game from `App::init`, of which no snapshot is ever taken. It is away only while it runs a tick.
    second: Option<GameState<A>>,
}

/// What the real tick's checksum must be.
pub(super) struct ExpectedChecksums {
    before_snapshot: Option<u64>,
    of_second_game: Option<u64>,
}

impl<A: Game + ?Sized> DeterminismCheck<A> {
    pub(super) fn start(simulation: &mut Simulation<A>) -> Result<Self, Error> {
        Ok(Self { second: Some(simulation.init_another().map_err(Error::from_app)?) })
    }

    /// Runs the next tick on both games, and leaves `simulation` at a snapshot from before it.
    pub(super) fn rehearse(
        &mut self,
        simulation: &mut Simulation<A>,
        input: &TickInput,
    ) -> Result<ExpectedChecksums, Error> {
        let snapshot = simulation.save_to("run with --check")?;
        let before_snapshot = step_without_effects(simulation, input);
        if let Some(second) = self.second.take() {
            simulation.replace(second);
        }
        let of_second_game = step_without_effects(simulation, input);
        self.second = Some(simulation.replace(snapshot));
        Ok(ExpectedChecksums { before_snapshot, of_second_game })
    }
}

impl ExpectedChecksums {
    pub(super) fn compare(&self, tick: u64, checksum: Option<u64>) -> Result<(), Error> {
        let differs = |cause: &str| Err(Error::Desync { tick, cause: cause.into() });
        match checksum {
            None => Err(Error::invalid("to run with --check, the game needs App::checksum")),
            _ if checksum != self.before_snapshot => differs(OUTSIDE),
            _ if checksum != self.of_second_game => differs(BESIDE),
            _ => Ok(()),
        }
    }
}

/// Gives the checksum after that tick. If the tick fails, the real one says so.
fn step_without_effects<A: Game + ?Sized>(simulation: &mut Simulation<A>, input: &TickInput) -> Option<u64> {
    let _ = simulation.step(input);
    simulation.take_effects();
    simulation.app.checksum()
}
