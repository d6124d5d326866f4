//! Where a new tick's input comes from: the replay while it lasts, and otherwise the player and the machine.

use super::Run;
use crate::game::app::Game;
use crate::game::dev;
use crate::game::run_recorder::RunRecorder;
use crate::game::saves::SaveWriter;
use crate::game::session::Session;
use crate::replay::TickEvent;

impl<A: Game + ?Sized> Run<A> {
    /// Puts into `self.input` all that reaches the next tick from outside.
    #[inline]
    pub(super) fn gather_input(&mut self, session: &mut Session) {
        let ctx = &mut self.simulation.ctx;
        let may_have_events = self.saves.as_ref().is_some_and(SaveWriter::is_expecting)
            || !ctx.state.loads.get_mut().pending().is_empty()
            || ctx.assets.is_watched()
            || session.may_have_mail()
            || !self.input.events.is_empty();
        // Most ticks have nothing but the player's input.
        if may_have_events || session.live_input.is_detached() {
            self.gather_input_in_full(session);
        } else {
            session.live_input.poll(&ctx.state, &mut self.input.changes);
        }
    }

    fn gather_input_in_full(&mut self, session: &mut Session) {
        self.input.clear();
        let is_replaying = self.playing_replay().is_some();
        if let Some(saves) = self.saves.as_mut().filter(|_| is_replaying) {
            saves.forget_outcomes();
        }
        if self.replay_ticks_left() > 0 {
            self.gather_replayed_input(session);
        } else {
            self.gather_live_input(session);
        }
    }

    pub(super) fn gather_replayed_input(&mut self, session: &mut Session) {
        let Some(replay) = &mut self.replay else { return };
        let ctx = &mut self.simulation.ctx;
        replay.next(&mut self.input);
        if !replay.times_loads() {
            self.input.events.extend(ctx.finished_loads(true));
        }
        session.live_input.poll_detached(&ctx.state, &mut Vec::new());
    }

    fn gather_live_input(&mut self, session: &mut Session) {
        let ctx = &mut self.simulation.ctx;
        let events = &mut self.input.events;
        if session.live_input.is_detached() {
            // After the replay of a match, only player 0 goes on.
            events.extend((1..=ctx.state.guests.len()).map(TickEvent::PlayerLost));
        }
        if let Some(replay) = self.replay.as_mut().filter(|replay| !replay.has_handed_over()) {
            if session.config.launch.replay.is_some() && ctx.save_reader.has_read_any() {
                ctx.messages.tell("The replay has ended. You can play on, but nothing is saved.".into());
            }
            self.recorder.iter().for_each(RunRecorder::flush);
            dev::forget_past(&session.config);
            replay.hand_over();
        }
        session.live_input.poll(&ctx.state, &mut self.input.changes);

        // With no window, a tick waits for what the last one began. That makes every run the same.
        let waits_for_io = session.config.launch.headless;
        events.extend(ctx.finished_loads(waits_for_io));
        if let Some(saves) = self.saves.as_mut().filter(|saves| saves.is_expecting()) {
            let outcomes = saves.follow_up(ctx.state.ticks, ctx.state.rate, waits_for_io);
            let news = outcomes.into_iter().filter(|(name, error)| error.as_ref() != ctx.state.saves.errors.get(name));
            events.extend(news.map(|(name, error)| TickEvent::SaveWritten { name, error }));
        }
        events.extend(ctx.assets.take_reloaded().into_iter().map(TickEvent::Reloaded));
        let mail = session.mail();
        if !mail.is_empty() {
            events.push(TickEvent::Mail { player: 0, bytes: mail.drain(..).collect() });
        }
    }
}
