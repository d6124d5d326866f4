//! Runs ticks on guessed input, takes back those that guessed wrong, and commits those that are confirmed.

use std::collections::VecDeque;
use std::time::Duration;

use crate::audio::Jump;
use crate::error::Error;
use crate::input::{PackedInput, Sender};
use crate::net::{Session, Step};
use crate::platform::Instant;
use crate::replay::{Fingerprint, Notice, TickInput};
use crate::runtime::app::Game;
use crate::runtime::driver::Driver;
use crate::runtime::effects::Effect;
use crate::runtime::feed;
use crate::runtime::snapshot::Snapshot;

/// After this long with no tick, the player is told.
const STALLED_AFTER: Duration = Duration::from_millis(500);

pub(in crate::runtime::driver) struct Rollback<A: ?Sized> {
    session: Session,
    sender: Sender,
    /// The ticks that have run and may yet be taken back, oldest first.
    guesses: VecDeque<Guess<A>>,
    /// The last tick has been confirmed.
    is_done: bool,
    /// A confirmed tick has called `quit`. The match still has to end on every machine.
    quits: bool,
    /// A confirmed tick has failed. The other machines need this one's input to get that far, so it stays for now.
    failure: Option<Error>,
    last_tick: Instant,
}

struct Guess<A: ?Sized> {
    before: Snapshot<A>,
    input: TickInput,
    /// All but its sounds, which cannot wait.
    effects: Vec<Effect>,
    checksum: Option<u64>,
    /// It may come from a wrong guess, so it waits too.
    failure: Option<Error>,
}

pub(super) enum Ending {
    Agreed { quits: bool },
    Failed(Error),
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<A: ?Sized> Guess<A> {
    fn is_last(&self) -> bool {
        self.failure.is_some() || self.effects.iter().any(|effect| matches!(effect, Effect::Quit | Effect::Restart(_)))
    }
}

impl<A: Game + ?Sized> Rollback<A> {
    /// After `init`.
    pub(super) fn new(session: Session, driver: &mut Driver<A>) -> Self {
        let quits = std::mem::take(&mut driver.outputs.has_quit);
        let (guesses, last_tick) = (VecDeque::new(), Instant::now());
        let mut rollback =
            Self { session, sender: Sender::default(), guesses, is_done: quits, quits, failure: None, last_tick };
        driver.feed.detach(&driver.ctx.state);
        rollback.share_assets(driver);
        rollback.session.announce_ready();
        rollback
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.last_tick.elapsed() > STALLED_AFTER
    }

    /// Tells whether a new tick has run. That takes `wants_tick`.
    pub(super) fn attend(&mut self, driver: &mut Driver<A>, wants_tick: bool) -> Result<bool, Ending> {
        self.exchange(driver, wants_tick).map_err(|ending| self.failure.take().map_or(ending, Ending::Failed))
    }

    fn exchange(&mut self, driver: &mut Driver<A>, wants_tick: bool) -> Result<bool, Ending> {
        self.session.receive()?;
        let before = driver.ticks();
        if wants_tick {
            self.advance(driver)?;
            self.confirm(driver)?;
        }
        if self.is_done || (self.guesses.is_empty() && driver.has_run_all_ticks()) {
            self.session.announce_done();
        }
        self.session.send();
        if self.session.is_over() {
            return Err(Ending::Agreed { quits: self.quits || driver.has_run_all_ticks() });
        }
        let has_ticked = driver.ticks() > before;
        if has_ticked {
            self.last_tick = Instant::now();
            // Only the player hears of a write that fails, since logic must be the same on every machine.
            if let Some(saves) = &mut driver.outputs.saves {
                saves.follow_up(driver.ctx.state.ticks, driver.ctx.state.rate, false);
            }
            driver.capture_frames()?;
        }
        Ok(has_ticked)
    }

    /// Leaves the game in its newest confirmed state.
    pub(super) fn abandon(mut self, driver: &mut Driver<A>) {
        if let Some(oldest) = self.guesses.pop_front() {
            driver.outputs.sound.hold(Jump::Rollback);
            driver.restore(oldest.before);
            driver.outputs.sound.release(&driver.ctx.state);
        }
    }

    fn advance(&mut self, driver: &mut Driver<A>) -> Result<(), Error> {
        let state = &driver.ctx.state;
        let steps = self.session.advance(|| {
            let input = driver.feed.take_unseen(state.rate, &mut Vec::new());
            // Before tick 0 has run, logic has asked about nothing.
            let origin = state.input.origin.filter(|_| state.ticks > 0);
            self.sender.pack(input, state.has_text_input, origin, state.rate)
        })?;
        for step in steps {
            match step {
                Step::Back { tick } => self.take_back(driver, tick),
                // Past the game's end, input still flows, so that the other machines can confirm that end.
                Step::Run { .. } if self.has_ended(driver) => {}
                Step::Run { inputs } => self.guess(driver, &inputs)?,
            }
        }
        driver.outputs.sound.release(&driver.ctx.state);
        driver.time_controls.set_pace(self.session.pace());
        self.share_assets(driver);
        Ok(())
    }

    fn has_ended(&self, driver: &Driver<A>) -> bool {
        self.is_done || driver.has_run_all_ticks() || self.guesses.back().is_some_and(Guess::is_last)
    }

    fn take_back(&mut self, driver: &mut Driver<A>, tick: u64) {
        let first_wrong = self.guesses.partition_point(|guess| guess.before.state.ticks < tick);
        if let Some(guess) = self.guesses.drain(first_wrong..).next() {
            driver.outputs.sound.hold(Jump::Rollback);
            driver.restore(guess.before);
        }
    }

    fn guess(&mut self, driver: &mut Driver<A>, inputs: &[PackedInput]) -> Result<(), Error> {
        let before = driver.snapshot_of(driver.maker.copy(&driver.app, "play over a network")?);
        let mut input = TickInput::default();
        for (player, (packed, held)) in inputs.iter().zip(before.state.inputs()).enumerate() {
            match (before.state.is_lost[player], packed.is_lost()) {
                (false, false) => *input.changes_of(player) = packed.changes_from(held),
                (false, true) => input.notices.push(Notice::PlayerLost(player)),
                (true, _) => {}
            }
        }
        feed::notice_loads(&mut driver.ctx, true, &mut input.notices);
        feed::finish_loads(&mut driver.ctx, &input.notices);

        driver.input = input;
        let commit_sounds = |driver: &mut Driver<A>| {
            for sound in driver.ctx.outbox.get_mut().extract_if(.., |effect| matches!(effect, Effect::Sound(_))) {
                driver.outputs.commit(sound, &driver.ctx.state, &mut driver.feed.latch);
            }
        };
        let failure = driver.update(commit_sounds).err();
        let (input, effects) = (std::mem::take(&mut driver.input), driver.ctx.outbox.take());
        self.guesses.push_back(Guess { before, input, effects, checksum: driver.app.checksum(), failure });
        Ok(())
    }

    /// Records and commits the ticks whose inputs have all arrived.
    fn confirm(&mut self, driver: &mut Driver<A>) -> Result<(), Error> {
        let confirmed = self.session.confirmed_ticks();
        while let Some(guess) = self.guesses.pop_front_if(|guess| guess.before.state.ticks < confirmed) {
            self.is_done |= guess.is_last();
            driver.outputs.has_failed = guess.failure.is_some();
            driver.tape.as_mut().map_or(Ok(()), |tape| tape.begin_tick(&guess.input, None))?;
            if guess.failure.is_some() {
                self.failure = guess.failure;
                break;
            }
            driver.tape.as_mut().map_or(Ok(()), |tape| tape.end_tick(guess.checksum.map(Fingerprint::of), None))?;
            self.session.share_checksum(guess.checksum);
            for effect in guess.effects {
                match effect {
                    Effect::Quit => self.quits = true,
                    other => driver.outputs.commit(other, &driver.ctx.state, &mut driver.feed.latch),
                }
            }
        }
        Ok(())
    }

    fn share_assets(&mut self, driver: &mut Driver<A>) {
        for (path, crc) in driver.tape.iter_mut().flat_map(|tape| tape.take_unshared_assets()) {
            self.session.share_asset(path, crc);
        }
    }
}
