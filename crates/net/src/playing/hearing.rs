//! What a match does with all that arrives, and with machines that come and go.

use std::time::Duration;

use super::{Match, PATIENCE_WITH_INIT, Remote, Side};
use crate::audit::Audit;
use crate::comeback::Comeback;
use crate::gate::Verdict;
use crate::inputs::Sample;
use crate::inquest::Inquest;
use crate::latecomers::Seat;
use crate::link::PATIENCE;
use crate::message::{Failure, Message, printable};

/// A machine that runs is heard many times in this long.
const MOMENT: Duration = Duration::from_millis(200);

impl Match {
    pub(super) fn hear_all(&mut self) {
        match &mut self.side {
            Side::Host(latecomers) => latecomers.gate.receive(&mut self.links),
            Side::Guest { .. } => _ = self.links.receive(),
        }
        (0..self.remotes.len()).for_each(|index| self.hear(index));
        // An inquest knows its link by its index.
        if self.is_host() && self.inquest.is_none() {
            self.forget_lost();
            self.let_in();
        }
    }

    fn hear(&mut self, index: usize) {
        // What a latecomer has not run yet takes least room where it is.
        while (self.inputs.is_playing() || !self.inputs.is_full())
            && let Some(message) = self.links.all[index].next_message()
        {
            self.take(index, message);
        }
        let patience = if self.remotes[index].is_ready { PATIENCE } else { PATIENCE_WITH_INIT };
        let now = self.links.now();
        if self.links.all[index].is_closed() || self.links.all[index].silence(now) <= patience {
            return;
        }
        self.lose(index, "does not answer");
        if let Side::Guest { dial, comeback } = &mut self.side
            && self.done.is_none()
        {
            *comeback = Some(Box::new(Comeback::new((**dial).clone(), now)));
        }
    }

    fn take(&mut self, index: usize, message: Message) {
        let is_from_host = !self.is_host();
        match message {
            Message::Asset { path, crc } => self.audit(index, |audit| audit.add_asset(&path, crc)),
            Message::Checksum { tick, checksum } => self.audit(index, |audit| audit.add_theirs(tick, checksum)),
            Message::State(state) if let Some(inquest) = self.inquest.as_mut().filter(|it| it.link == index) => {
                inquest.theirs = Some(state);
            }
            // The host is asking another guest, and will tell this one the outcome.
            Message::State(_) => {}
            Message::Ready => self.remotes[index].is_ready = true,
            Message::Done => self.remotes[index].is_done = true,
            Message::Input(sample) => self.take_input(index, sample),
            Message::CaughtUp if !is_from_host && let Some(seat) = self.remotes[index].seat => {
                log::info!("player {seat} is back");
                self.remotes[index].is_playing = true;
                self.inputs.set_absent(seat, false);
                self.links.all[index].tell(&Message::Resume);
            }
            Message::Resume if is_from_host && let Some(seat) = self.seat => self.inputs.take_seat(seat),
            Message::Bye(Some(failure)) if is_from_host => {
                self.links.failure.get_or_insert(failure);
                self.lose(index, "has ended the match");
            }
            Message::Bye(Some(failure)) => self.lose(index, &format!("has left: {}", printable(&failure.cause))),
            _ => self.lose(index, "has left"),
        }
    }

    /// The host passes each input on, so no guest has one that the host lacks.
    fn take_input(&mut self, index: usize, sample: Sample) {
        let sender = &self.remotes[index];
        let is_genuine = !self.is_host() || (sender.is_playing && sender.seat == Some(sample.player));
        if !is_genuine || self.inputs.receive(&sample).is_err() {
            return self.lose(index, "sends input that makes no sense");
        }
        self.publish(&Message::Input(sample), Some(index));
    }

    pub(super) fn audit(&mut self, index: usize, add: impl FnOnce(&mut Audit) -> Result<(), Failure>) {
        if !self.remotes[index].is_playing {
            return;
        }
        match add(&mut self.remotes[index].audit) {
            Ok(()) => {}
            Err(failure) if failure.tick.is_some() && self.inputs.is_playing() => {
                self.inquest.get_or_insert(Inquest::new(index, failure, self.links.now()));
            }
            Err(failure) => _ = self.links.failure.get_or_insert(failure),
        }
    }

    /// A guest that loses the host loses everybody.
    fn lose(&mut self, index: usize, what: &str) {
        self.remotes[index].audit.close();
        self.links.all[index].close(&mut self.links.endpoint);
        let Some(seat) = self.remotes[index].seat else { return log::info!("a spectator {what}") };
        if self.done.is_none() {
            log::warn!("player {seat} {what}");
        }
        for player in if self.is_host() { seat..seat + 1 } else { 0..self.players } {
            self.inputs.set_absent(player, true);
        }
    }

    fn forget_lost(&mut self) {
        while let Some(index) = self.remotes.iter().position(|remote| remote.audit.is_spent()) {
            self.remotes.remove(index);
            self.links.all.remove(index);
        }
    }

    fn let_in(&mut self) {
        let now = self.links.now();
        let Side::Host(latecomers) = &mut self.side else { return };
        if self.done.is_some() {
            latecomers.gate.admit(|_| Verdict::<()>::Refuse("the match is over"));
            return;
        }
        loop {
            let present = || self.remotes.iter().zip(&self.links.all).filter(|(_, link)| !link.is_closed());
            let state_of = |seat| match present().find(|(remote, _)| remote.seat == Some(seat)) {
                Some((_, link)) if link.silence(now) > MOMENT => Seat::Silent,
                Some(_) => Seat::Taken,
                None => Seat::Free,
            };
            let spectators = present().filter(|(remote, _)| remote.seat.is_none()).count();
            let Some((link, seat)) = latecomers.admit(state_of, spectators, self.inputs.confirmed_ticks()) else {
                return;
            };
            self.links.all.push(link);
            self.remotes.push(Remote::new(seat, seat, false));
        }
    }
}
