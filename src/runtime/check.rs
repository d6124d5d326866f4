//! `--check`: runs each tick three times, to find what would break a replay or a match.

use super::app::{Game, Maker};
use super::state::State;
use super::{Config, Context};
use crate::error::Error;
use crate::replay::TickInput;

const OUTSIDE: &str = "run twice from one snapshot, it gave two checksums. Look for state that the snapshot leaves out \
    or shares (a static, an Rc<Cell>), the wall clock, random numbers that are not ctx.rng(), or a new HashMap's order";
const BESIDE: &str = "a second game with the same input has another checksum. Look for the order of a HashMap or a \
    HashSet, the wall clock, an address, or a field that the snapshot leaves out";

/// A second game from `App::init`, of which no snapshot is ever taken.
pub(super) struct Twin<A: ?Sized> {
    app: Box<A>,
    state: State,
}

/// The checksums that the real tick must match.
pub(super) struct Rehearsal {
    before_snapshot: Option<u64>,
    of_twin: Option<u64>,
}

impl<A: Game + ?Sized> Twin<A> {
    /// It borrows `ctx`, and leaves it as it was.
    pub(super) fn start(config: &Config, maker: Maker<A>, ctx: &mut Context) -> Result<Self, Error> {
        let mut state = State::new(config);
        let app = unheard(ctx, &mut state, maker.init).map_err(Error::from_app)?;
        Ok(Self { app, state })
    }

    /// Runs the next tick on `app` and on the twin, and then puts a snapshot from before it in the place of `app`.
    pub(super) fn rehearse(
        &mut self,
        app: &mut Box<A>,
        maker: Maker<A>,
        ctx: &mut Context,
        input: &TickInput,
    ) -> Result<Rehearsal, Error> {
        let copy = maker.copy(app, "run with --check")?;
        let mut original = std::mem::replace(app, copy);
        let mut state = ctx.state.clone();
        // If the tick fails, the real one says so.
        let mut run = |app: &mut A, state: &mut State| {
            unheard(ctx, state, |ctx| {
                ctx.state.begin_tick(input);
                let _ = app.update(ctx);
                ctx.state.end_tick();
            });
            app.checksum()
        };
        Ok(Rehearsal { before_snapshot: run(&mut original, &mut state), of_twin: run(&mut self.app, &mut self.state) })
    }
}

impl Rehearsal {
    pub(super) fn compare(&self, tick: u64, checksum: Option<u64>) -> Result<(), Error> {
        let differs = |cause: &str| Err(Error::Desync { tick, cause: cause.into() });
        match checksum {
            None => Err(Error::invalid("to run with --check, the game needs App::checksum")),
            _ if checksum != self.before_snapshot => differs(OUTSIDE),
            _ if checksum != self.of_twin => differs(BESIDE),
            _ => Ok(()),
        }
    }
}

/// Does `work` on `state` in place of the run's own, and drops all that it asks of the world.
fn unheard<T>(ctx: &mut Context, state: &mut State, work: impl FnOnce(&mut Context) -> T) -> T {
    std::mem::swap(&mut ctx.state, state);
    let done = work(ctx);
    std::mem::swap(&mut ctx.state, state);
    ctx.outbox.get_mut().clear();
    done
}
