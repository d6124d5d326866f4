//! Going to another tick: back to a snapshot, and on from there in silence.

use super::Driver;
use crate::audio::Jump;
use crate::error::Error;
use crate::runtime::app::Game;
use crate::runtime::effects::Effect;
use crate::runtime::feed::{self, Replay};
use crate::runtime::saves::Occasion;
use crate::runtime::snapshot::Snapshot;

impl<A: Game + ?Sized> Driver<A> {
    /// Whether it keeps snapshots.
    pub(in crate::runtime) fn can_go_back(&self) -> bool {
        self.past.is_some() && self.network.is_none() && self.twin.is_none()
    }

    /// Goes to the state after `goal` ticks, or stops short if the game ends or it `gives_up` on the way forward.
    ///
    /// Sound is held until `end_rewind`.
    pub(in crate::runtime) fn seek(&mut self, goal: u64, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        if self.network.is_some() {
            return Err(Error::invalid("cannot seek in a match; record it, and seek in the replay"));
        }
        if goal == self.ticks() {
            return Ok(());
        }
        self.outputs.sound.hold(Jump::Seek);
        // A GIF shows no tick that was skipped.
        let capture = self.capture.take();
        let arrived = if goal < self.ticks() { self.go_back(goal) } else { self.go_forward(goal, gives_up) };
        self.capture = capture;
        self.capture.iter_mut().for_each(|capture| capture.go_to(self.ctx.time()));
        self.painter.gpu.wipe_targets();
        arrived
    }

    /// Takes back that many more ticks, but never tick 0.
    pub(super) fn rewind(&mut self, ticks: u32) -> Result<(), Error> {
        let (now, is_held) = (self.ticks(), self.time_controls.is_rewinding());
        let Some(past) = self.past.as_mut().filter(|_| self.network.is_none()) else { return Ok(()) };
        let goal = past.rewound_to.unwrap_or(now).saturating_sub(ticks.into());
        past.rewound_to = is_held.then_some(goal.max(1));
        if goal == 0 && is_held {
            self.time_controls.stop_at(0.0);
        }
        if goal.max(1) < now {
            self.seek(goal.max(1), || false)?;
        }
        // Across a reload it may have landed before tick 0, which no frame shows.
        if self.ticks() == 0 { self.tick() } else { Ok(()) }
    }

    /// Whether a rewind has landed before the tick that it is at, and waits there.
    pub(super) fn is_ahead_of_rewind(&self) -> bool {
        self.past.as_ref().and_then(|past| past.rewound_to).is_some_and(|goal| goal > self.ticks())
    }

    /// Time may run forward again. If it does, sound goes on from here.
    pub(in crate::runtime) fn end_rewind(&mut self) {
        self.past.iter_mut().for_each(|past| past.rewound_to = None);
        if self.time_controls.is_playing() {
            self.outputs.sound.release(&self.ctx.state);
        }
    }

    /// Takes the next tick's input from the feed, and keeps what it needs to come back to that tick.
    pub(super) fn feed_and_remember(&mut self) {
        let (tick, is_live) = (self.ticks(), self.replay_ticks_left() == 0);
        if self.past.as_ref().is_some_and(|past| past.snapshots.wants(tick)) {
            self.keep_snapshot();
        }
        self.feed.next(&mut self.ctx, self.outputs.saves.as_mut(), &mut self.input);
        if let Some(past) = self.past.as_mut().filter(|_| is_live) {
            past.inputs.add(tick, &mut self.input);
        }
    }

    fn go_forward(&mut self, goal: u64, gives_up: impl Fn() -> bool) -> Result<(), Error> {
        let goal = goal.min(self.config.ticks.unwrap_or(goal));
        if !self.is_over() {
            self.restore_between(self.ticks() + 1, goal)?;
        }
        while self.ticks() < goal && !self.is_over() && !gives_up() && self.outputs.restart.is_none() {
            self.tick()?;
        }
        if self.outputs.restart.is_some() { self.follow_restart() } else { Ok(()) }
    }

    fn go_back(&mut self, goal: u64) -> Result<(), Error> {
        let (now, saves) = (self.ticks(), self.ctx.state.saves.clone());
        if self.twin.is_some() {
            return Err(Error::invalid("cannot seek back under --check, whose second game has no snapshots"));
        }
        if !self.restore_between(0, goal)? {
            self.maker.copy(&self.app, "seek back")?;
            return Err(Error::invalid(format!("cannot seek back to tick {goal}: no snapshot is kept from before it")));
        }
        (self.outputs.has_quit, self.outputs.restart) = (false, None);
        let (landed, replay_ticks) = (self.ticks(), self.feed.replay.as_ref().map_or(0, Replay::ticks));
        let Some(past) = &mut self.past else { return Ok(()) };
        past.inputs.note_reloads(now, self.ctx.assets.take_reloaded());
        let goal = if past.inputs.has_reload_after(landed) { landed } else { goal };
        past.forget_after(goal.max(replay_ticks));
        self.tape.iter_mut().for_each(|tape| tape.forget_after(goal.max(replay_ticks)));

        while self.ticks() < goal && !self.is_over() {
            if self.past.as_ref().is_some_and(|past| past.snapshots.wants_back(now, goal, self.ticks())) {
                self.keep_snapshot();
            }
            self.tick_again()?;
        }
        if let Some(writer) = &mut self.outputs.saves {
            for change in saves.changes_to(&self.ctx.state.saves, &self.ctx.save_reader) {
                writer.submit(change, Occasion::Rewind);
            }
        }
        Ok(())
    }

    /// Runs a tick that has run before.
    fn tick_again(&mut self) -> Result<(), Error> {
        let tick = self.ticks();
        match self.past.as_ref().filter(|_| self.feed.replay_ticks_left() == 0) {
            Some(past) => {
                past.inputs.read(tick, &mut self.input);
                feed::finish_loads(&mut self.ctx, &self.input.notices);
                self.feed.replay.iter_mut().for_each(Replay::hand_over);
            }
            None => self.feed.next(&mut self.ctx, None, &mut self.input),
        }
        self.run_tick(|driver| {
            driver.ctx.outbox.get_mut().retain(|effect| matches!(effect, Effect::Sound(_)));
            driver.commit();
        })
    }

    fn keep_snapshot(&mut self) {
        let Some(snapshot) = (self.maker.snapshot)(&self.app).map(|app| self.snapshot_of(app)) else { return };
        if let Some(past) = &mut self.past {
            past.keep(snapshot);
        }
    }

    /// Restores the newest snapshot that has from `least` to `most` ticks, and tells whether there is one.
    fn restore_between(&mut self, least: u64, most: u64) -> Result<bool, Error> {
        let found = self.past.as_ref().and_then(|past| past.snapshots.at_or_before(most));
        let Some(Snapshot { app, state, bookmark, sound }) = found.filter(|found| found.state.ticks >= least) else {
            return Ok(false);
        };
        let app = self.maker.copy(app, "seek")?;
        let snapshot = Snapshot { app, state: state.clone(), bookmark: *bookmark, sound: sound.clone() };
        self.tape.iter_mut().for_each(|tape| tape.go_to(snapshot.state.ticks));
        self.restore(snapshot);
        Ok(true)
    }

    /// `app` is a copy of the game as it is now.
    pub(super) fn snapshot_of(&self, app: Box<A>) -> Snapshot<A> {
        let bookmark = self.feed.replay.as_ref().map(Replay::bookmark);
        Snapshot { app, state: self.ctx.state.clone(), bookmark, sound: self.outputs.sound.mark() }
    }

    pub(super) fn restore(&mut self, snapshot: Snapshot<A>) {
        self.feed.detach(&self.ctx.state);
        (self.app, self.ctx.state) = (snapshot.app, snapshot.state);
        if let Some((replay, bookmark)) = self.feed.replay.as_mut().zip(snapshot.bookmark) {
            replay.go_to(bookmark);
        }
        self.outputs.sound.return_to(&snapshot.sound);
    }
}
