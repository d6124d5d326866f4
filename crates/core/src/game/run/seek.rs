//! Going to another tick: back to a snapshot, and on from there in silence.

use super::Run;
use crate::audio::Jump;
use crate::error::Error;
use crate::game::app::Game;
use crate::game::effects::Effect;
use crate::game::replay::Replay;
use crate::game::saves::Occasion;
use crate::game::session::Session;

impl<A: Game + ?Sized> Run<A> {
    pub(in crate::game) fn can_go_back(&self) -> bool {
        self.rewind.is_some() && self.check.is_none()
    }

    /// Goes to the state after `goal` ticks. On the way forward it stops short if the game ends or asks to begin again,
    /// or if it `gives_up`. Sound is held until `end_rewind`.
    pub(in crate::game) fn seek(
        &mut self,
        session: &mut Session,
        goal: u64,
        gives_up: impl Fn() -> bool,
    ) -> Result<(), Error> {
        if goal == self.ticks() {
            return Ok(());
        }
        session.sound.hold(Jump::Seek, &self.ctx().state);
        // A film shows no tick that was skipped.
        let capture = session.capture.take();
        self.seek_goal = Some(goal);
        let arrived =
            if goal < self.ticks() { self.go_back(session, goal) } else { self.go_forward(session, goal, gives_up) };
        self.seek_goal = None;
        session.capture = capture;
        session.painter.renderer.wipe_targets();
        arrived.and(session.cut_film_to(self.ctx().time()))
    }

    /// Takes back that many more ticks, but never tick 0.
    pub(in crate::game) fn rewind(&mut self, session: &mut Session, ticks: u32) -> Result<(), Error> {
        let now = self.ticks();
        let is_held = session.time_controls.is_rewinding();
        let Some(rewind) = &mut self.rewind else { return Ok(()) };
        let goal = rewind.rewound_to.unwrap_or(now).saturating_sub(ticks.into());
        rewind.rewound_to = is_held.then_some(goal.max(1));
        if goal == 0 && is_held {
            session.time_controls.stop_at(0.0);
        }
        if goal.max(1) < now {
            self.seek(session, goal.max(1), || false)?;
        }
        // Across a reload it may have landed before tick 0, which no frame shows.
        if self.ticks() == 0 { self.play_tick(session) } else { Ok(()) }
    }

    /// Whether a rewind has landed before the tick that it is at, and waits there.
    pub(in crate::game) fn is_ahead_of_rewind(&self) -> bool {
        self.rewind.as_ref().and_then(|rewind| rewind.rewound_to).is_some_and(|goal| goal > self.ticks())
    }

    /// Time may run forward again. If it does, sound goes on from here.
    pub(in crate::game) fn end_rewind(&mut self, session: &mut Session) {
        if let Some(rewind) = &mut self.rewind {
            rewind.rewound_to = None;
        }
        if session.time_controls.is_playing() {
            session.sound.release(&self.ctx().state);
        }
    }

    /// Gathers the next tick's input, and keeps what it needs to come back to that tick.
    pub(super) fn gather_and_remember_input(&mut self, session: &mut Session) {
        let tick = self.ticks();
        let is_live = self.replay_ticks_left() == 0;
        if self.rewind.as_ref().is_some_and(|rewind| rewind.snapshots.wants(tick)) {
            self.keep_snapshot(session);
        }
        self.gather_input(session);
        if let Some(rewind) = self.rewind.as_mut().filter(|_| is_live) {
            rewind.inputs.add(tick, &mut self.input);
        }
    }

    fn go_forward(&mut self, session: &mut Session, goal: u64, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let goal = goal.min(session.config.launch.ticks.unwrap_or(goal));
        if !self.is_over(session) {
            self.restore_between(session, self.ticks() + 1, goal)?;
        }
        while self.ticks() < goal && !self.is_over(session) && !gives_up() && self.restart.is_none() {
            self.play_tick(session)?;
        }
        Ok(())
    }

    fn go_back(&mut self, session: &mut Session, goal: u64) -> Result<(), Error> {
        if self.check.is_some() {
            return Err(Error::invalid("cannot seek back under --check, whose second game has no snapshots"));
        }
        let from = self.ticks();
        let saves_before = self.ctx().state.saves.clone();
        if !self.restore_between(session, 0, goal)? {
            self.simulation.save_to("seek back")?;
            return Err(Error::invalid(format!("cannot seek back to tick {goal}: no snapshot is kept from before it")));
        }
        self.has_quit = false;
        self.restart = None;
        let goal = self.forget_future(from, goal);
        while self.ticks() < goal && !self.is_over(session) {
            if self.rewind.as_ref().is_some_and(|rewind| rewind.snapshots.wants_back(from, goal, self.ticks())) {
                self.keep_snapshot(session);
            }
            self.repeat_tick(session)?;
        }
        if let Some(saves) = &mut self.saves {
            let ctx = &self.simulation.ctx;
            for change in saves_before.changes_to(&ctx.state.saves, &ctx.save_reader) {
                saves.submit(change, Occasion::Rewind);
            }
        }
        Ok(())
    }

    /// The game has gone back `from` one tick to a snapshot before its `goal`. Gives the goal that it can reach, which
    /// is that snapshot if a file was reloaded since, and forgets the live ticks after it.
    fn forget_future(&mut self, from: u64, goal: u64) -> u64 {
        let landed = self.ticks();
        let Some(rewind) = &mut self.rewind else { return goal };
        rewind.inputs.note_reloads(from, self.simulation.ctx.assets.take_reloaded());
        let goal = if rewind.inputs.has_reload_after(landed) { landed } else { goal };
        self.replay.iter_mut().for_each(|replay| replay.give_way_after(goal));
        let kept = goal.max(self.replay.as_ref().map_or(0, Replay::ticks));
        rewind.forget_after(kept);
        if let Some(recorder) = &mut self.recorder {
            recorder.forget_after(kept);
        }
        goal
    }

    /// Runs a tick that has run before. Of its effects, only the sounds have been taken back.
    fn repeat_tick(&mut self, session: &mut Session) -> Result<(), Error> {
        if self.replay_ticks_left() > 0 {
            self.gather_replayed_input(session);
        } else if let Some(rewind) = &self.rewind {
            rewind.inputs.read(self.simulation.ticks(), &mut self.input);
            if let Some(replay) = &mut self.replay {
                replay.hand_over();
            }
        }
        self.step(session, |effect| matches!(effect, Effect::Sound(..)))
    }

    fn keep_snapshot(&mut self, session: &Session) {
        let snapshot = self.simulation.save().map(|game| self.snapshot(session, game));
        if let Some((rewind, snapshot)) = self.rewind.as_mut().zip(snapshot) {
            rewind.keep(snapshot);
        }
    }

    /// Restores the newest snapshot that has from `least` to `most` ticks, and tells whether there is one.
    fn restore_between(&mut self, session: &mut Session, least: u64, most: u64) -> Result<bool, Error> {
        let found = self.rewind.as_ref().and_then(|rewind| rewind.snapshots.at_or_before(most));
        let Some(found) = found.filter(|found| found.ticks() >= least) else { return Ok(false) };
        let snapshot = found.copy(self.simulation.factory)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.go_to(snapshot.ticks());
        }
        self.restore(session, snapshot);
        Ok(true)
    }
}
