//! Runs ticks on guessed input, takes back those that guessed wrong, and commits those that are confirmed.

use std::collections::VecDeque;
use std::time::Duration;

use super::app::Game;
use super::effects::Effect;
use super::network::{Peers, Step};
use super::rewind::Snapshot;
use super::run::Run;
use super::saves::Occasion;
use super::session::Session;
use super::state::State;
use crate::audio::Jump;
use crate::error::Error;
use crate::input::{Input, Key, PackedInput, PadButton, Sender};
use crate::replay::{Fingerprint, TickEvent, TickInput};

/// After this long with no tick, the player is told.
const STALLED_AFTER: Duration = Duration::from_millis(500);
/// A machine that holds its checksums back cannot make this one keep more games than this.
const MOST_UNCOMPARED: usize = 64;

pub(super) struct Rollback<A: ?Sized> {
    pub(super) peers: Box<dyn Peers>,
    sender: Sender,
    /// The ticks that have run and may yet be taken back, oldest first.
    guesses: VecDeque<Guess<A>>,
    /// The game after each of the confirmed ticks that may yet turn out to differ, with the number of ticks that it has.
    uncompared: VecDeque<(u64, Box<A>)>,
    /// The last tick has been confirmed.
    is_done: bool,
    /// A confirmed tick has called `quit`. The match still has to end on every machine.
    quits: bool,
    /// A confirmed tick has failed. The other machines need this one's input to get that far, so it stays for now.
    failure: Option<Error>,
    /// When the newest tick ran, by the network's clock.
    last_tick_at: Duration,
}

struct Guess<A: ?Sized> {
    before: Snapshot<A>,
    input: TickInput,
    /// All its effects but the sounds, which cannot wait.
    effects: Vec<Effect>,
    checksum: Option<u64>,
    /// It may come from a wrong guess, so it waits too.
    failure: Option<Error>,
}

pub(super) enum Ending {
    Agreed {
        quits: bool,
    },
    /// The player has stopped watching.
    Left,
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
    /// `run` has had its `init`, and no tick.
    pub(super) fn new(peers: Box<dyn Peers>, run: &mut Run<A>, session: &mut Session) -> Self {
        let quits = std::mem::take(&mut run.has_quit);
        session.live_input.detach(&run.ctx().state);
        let mut rollback = Self {
            last_tick_at: peers.now(),
            peers,
            sender: Sender::default(),
            guesses: VecDeque::new(),
            uncompared: VecDeque::new(),
            is_done: quits,
            quits,
            failure: None,
        };
        rollback.share_assets(run);
        rollback.peers.announce_ready();
        rollback
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.peers.now() > self.last_tick_at + STALLED_AFTER
    }

    /// Sends and receives, and tells whether a new tick has run. That takes `wants_tick`.
    pub(super) fn update(&mut self, run: &mut Run<A>, session: &mut Session, wants_tick: bool) -> Result<bool, Ending> {
        self.exchange(run, session, wants_tick).map_err(|ending| self.failure.take().map_or(ending, Ending::Failed))
    }

    fn exchange(&mut self, run: &mut Run<A>, session: &mut Session, wants_tick: bool) -> Result<bool, Ending> {
        self.receive(run)?;
        let ticks_before = run.ticks();
        if wants_tick {
            self.advance(run, session)?;
            self.confirm(run, session)?;
        }
        let is_at_last_tick = session.is_last_tick(run.ticks());
        if self.is_done || (self.guesses.is_empty() && is_at_last_tick) {
            self.peers.announce_done();
        }
        self.peers.send();
        if self.peers.is_over() {
            return Err(Ending::Agreed { quits: self.quits || is_at_last_tick });
        }
        let has_ticked = run.ticks() > ticks_before;
        if has_ticked {
            self.last_tick_at = self.peers.now();
            // Only the player hears of a write that fails, since logic must be the same on every machine.
            if let Some(saves) = &mut run.saves {
                let state = &run.simulation.ctx.state;
                saves.follow_up(state.ticks, state.rate, false);
            }
            session.capture_tick(&run.simulation, 0)?;
        }
        Ok(has_ticked)
    }

    fn receive(&mut self, run: &Run<A>) -> Result<(), Error> {
        let state_after = |tick: u64| {
            let confirmed = self.uncompared.iter().map(|(ticks, game)| (*ticks, &**game));
            let guessed = self.guesses.iter().map(|guess| (guess.before.ticks(), &*guess.before.game.app));
            let mut games = confirmed.chain(guessed).chain([(run.ticks(), &*run.simulation.app)]);
            let (_, game) = games.find(|&(ticks, _)| ticks == tick + 1)?;
            Some(game.tree().ok()??.to_string())
        };
        self.peers.receive(&state_after)?;
        let compared = self.peers.compared_ticks();
        self.uncompared.retain(|&(ticks, _)| ticks > compared);
        self.uncompared.truncate(MOST_UNCOMPARED);
        Ok(())
    }

    /// Leaves the game in its newest confirmed state.
    pub(super) fn abandon(mut self, run: &mut Run<A>, session: &mut Session) {
        self.take_back(run, session, 0);
        session.sound.release(&run.ctx().state);
    }

    fn advance(&mut self, run: &mut Run<A>, session: &mut Session) -> Result<(), Ending> {
        let state = &run.ctx().state;
        if !self.peers.is_playing() && gives_up(session.live_input.poll_detached(state, &mut Vec::new())) {
            return Err(Ending::Left);
        }
        let steps = self.peers.advance(&mut || {
            let input = session.live_input.poll_detached(state, &mut Vec::new());
            // Before tick 0 has run, logic has asked about nothing.
            let origin = state.input.origin.filter(|_| state.ticks > 0);
            self.sender.pack(input, state.has_text_input.get(), origin, state.rate).with_mail(session.mail())
        })?;
        for step in steps {
            match step {
                Step::Back { tick } => self.take_back(run, session, tick),
                // Past the game's end, input still flows, so that the other machines can confirm that end.
                Step::Run { .. } if self.has_ended() || session.is_last_tick(run.ticks()) => {}
                Step::Run { inputs, is_missed } => self.guess(run, session, &inputs, is_missed)?,
            }
        }
        session.sound.release(&run.ctx().state);
        session.time_controls.set_pace(self.peers.pace());
        self.share_assets(run);
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.is_done || self.guesses.back().is_some_and(Guess::is_last)
    }

    /// Takes back the guesses from `tick` on.
    fn take_back(&mut self, run: &mut Run<A>, session: &mut Session, tick: u64) {
        let first_wrong = self.guesses.partition_point(|guess| guess.before.ticks() < tick);
        if let Some(guess) = self.guesses.drain(first_wrong..).next() {
            session.sound.hold(Jump::Rollback, &run.ctx().state);
            run.restore(session, guess.before);
        }
    }

    fn guess(
        &mut self,
        run: &mut Run<A>,
        session: &mut Session,
        inputs: &[PackedInput],
        is_missed: bool,
    ) -> Result<(), Error> {
        if is_missed {
            session.sound.hold(Jump::Seek, &run.ctx().state);
        }
        let before = run.snapshot(session, run.simulation.save_to("play over a network")?);
        let mut input = unpack(inputs, &before.game.state);
        input.events.extend(run.simulation.ctx.finished_loads(true));
        let failure = run.simulation.step(&input).err();
        let mut effects = run.simulation.take_effects();
        for sound in effects.extract_if(.., |effect| matches!(effect, Effect::Sound(..))) {
            run.commit(session, sound, Occasion::Play);
        }
        effects.retain(|effect| !is_missed || !effect.is_momentary());
        self.guesses.push_back(Guess { before, input, effects, checksum: run.simulation.app.checksum()?, failure });
        Ok(())
    }

    /// Records and commits the ticks whose inputs have all arrived.
    fn confirm(&mut self, run: &mut Run<A>, session: &mut Session) -> Result<(), Error> {
        let confirmed = self.peers.confirmed_ticks();
        while let Some(guess) = self.guesses.pop_front_if(|guess| guess.before.ticks() < confirmed) {
            self.is_done |= guess.is_last();
            self.uncompared.push_back((guess.before.ticks(), guess.before.game.app));
            if let Some(recorder) = &mut run.recorder {
                recorder.begin_tick(&guess.input, None)?;
            }
            if guess.failure.is_some() {
                self.failure = guess.failure;
                if let Some((recorder, error)) = run.recorder.as_mut().zip(self.failure.as_ref()) {
                    recorder.note_error(error);
                }
                break;
            }
            if let Some(recorder) = &mut run.recorder {
                recorder.end_tick(guess.checksum.map(Fingerprint::of), None)?;
            }
            self.peers.share_checksum(guess.checksum);
            for effect in guess.effects {
                match effect {
                    Effect::Quit => self.quits = true,
                    other => run.commit(session, other, Occasion::Play),
                }
            }
        }
        Ok(())
    }

    fn share_assets(&mut self, run: &mut Run<A>) {
        let Some(recorder) = &mut run.recorder else { return };
        for (path, crc) in recorder.take_unshared_assets() {
            self.peers.share_asset(path, crc);
        }
    }
}

/// Whether a player who waits or watches has had enough.
pub(super) fn gives_up(input: &Input) -> bool {
    input.pressed(Key::Escape) || input.pressed(PadButton::Select)
}

/// What leads from the state `before` to each player's packed input.
fn unpack(inputs: &[PackedInput], before: &State) -> TickInput {
    let mut input = TickInput::default();
    for (player, (packed, held)) in inputs.iter().zip(before.inputs()).enumerate() {
        match (before.is_lost[player], packed.is_lost()) {
            (false, true) => input.events.push(TickEvent::PlayerLost(player)),
            (true, false) => input.events.push(TickEvent::PlayerBack(player)),
            _ => {}
        }
        if !packed.is_lost() {
            *input.changes_of(player) = packed.changes_from(held, before.time, before.next_tick_end());
            let bytes = packed.mail();
            input.events.extend((!bytes.is_empty()).then_some(TickEvent::Mail { player, bytes }));
        }
    }
    input
}
