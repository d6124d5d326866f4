//! A match, from the agreement to the last goodbye.

mod hearing;

use std::time::Duration;

use truetick_core::host::network::{Agreement, PackedInput, Peers, Step, Timing};
use truetick_core::{Connection, Error};

use crate::audit::Audit;
use crate::comeback::Comeback;
use crate::guest::{Dial, Guest};
use crate::host::Host;
use crate::inputs::InputQueue;
use crate::inquest::Inquest;
use crate::latecomers::Latecomers;
use crate::link::{LULL, Link, Links, PATIENCE};
use crate::message::{Failure, Message};

/// A machine is silent during its `init`.
const PATIENCE_WITH_INIT: Duration = Duration::from_secs(60);
/// Longer than it takes to lose a silent machine and tell the others.
const LONGEST_STANDSTILL: Duration = PATIENCE.saturating_mul(2);
/// A machine that is catching up runs this many ticks in the time of one.
const CATCH_UP_TICKS: usize = 64;
/// A spectator keeps about this many ticks in hand, so that a late packet does not stop its picture.
const SPECTATORS_CUSHION: f64 = 3.0;
/// It runs this much faster for each tick over that.
const SPEEDUP_PER_TICK: f64 = 0.02;
const HOST: usize = 0;

pub(crate) struct Match {
    links: Links,
    /// There is one for each link.
    remotes: Vec<Remote>,
    side: Side,
    /// A spectator has none.
    seat: Option<usize>,
    players: usize,
    timing: Timing,
    inputs: InputQueue,
    /// While this machine catches up, how many ticks the match had when it came.
    missed_ticks: Option<u64>,
    shared_checksums: u64,
    /// Once there is one, no more ticks run.
    inquest: Option<Inquest>,
    has_begun: bool,
    /// Since when no tick has been confirmed, though every machine answers.
    standstill: Option<Duration>,
    /// When this machine confirmed the last tick.
    done: Option<Duration>,
}

enum Side {
    Host(Box<Latecomers>),
    Guest { dial: Box<Dial>, comeback: Option<Box<Comeback>> },
}

/// The machine at the other end of a link.
struct Remote {
    seat: Option<usize>,
    /// Whether its input counts. One that only watches, or is catching up, checks itself and cannot end the match.
    is_playing: bool,
    audit: Audit,
    is_ready: bool,
    is_done: bool,
}

impl Remote {
    /// `guest` is the seat of whichever end is not the host.
    fn new(seat: Option<usize>, guest: Option<usize>, is_playing: bool) -> Self {
        Self { seat, is_playing, audit: Audit::new(guest), is_ready: false, is_done: false }
    }
}

impl Match {
    pub(crate) fn at_host(host: Host, agreement: &Agreement, timing: Timing) -> Self {
        let remotes = (1..agreement.greetings.len()).map(|seat| Remote::new(Some(seat), Some(seat), true)).collect();
        let side = Side::Host(Box::new(Latecomers::new(host.gate, agreement.clone())));
        Self::new(host.links, remotes, side, agreement, timing, None)
    }

    pub(crate) fn at_guest(guest: Guest, agreement: &Agreement, timing: Timing) -> Self {
        let remotes = vec![Remote::new(Some(HOST), agreement.player, true)];
        let side = Side::Guest { dial: Box::new(guest.dial), comeback: None };
        Self::new(guest.links, remotes, side, agreement, timing, guest.missed_ticks)
    }

    fn new(
        links: Links,
        remotes: Vec<Remote>,
        side: Side,
        agreement: &Agreement,
        timing: Timing,
        missed_ticks: Option<u64>,
    ) -> Self {
        let (seat, players) = (agreement.player, agreement.greetings.len());
        Self {
            links,
            remotes,
            side,
            seat,
            players,
            timing,
            inputs: InputQueue::new(seat.filter(|_| missed_ticks.is_none()), players, timing),
            missed_ticks,
            shared_checksums: 0,
            inquest: None,
            has_begun: false,
            standstill: None,
            done: None,
        }
    }

    fn is_host(&self) -> bool {
        self.seat == Some(HOST)
    }

    /// The machines that are not lost.
    fn present(&self) -> impl Iterator<Item = (&Remote, &Link)> {
        self.remotes.iter().zip(&self.links.all).filter(|(_, link)| !link.is_closed())
    }

    /// Tells every machine but the one at the link `except`, and all that come later.
    fn publish(&mut self, message: &Message, except: Option<usize>) {
        if let Side::Host(latecomers) = &mut self.side {
            latecomers.remember(message);
        }
        for (_, link) in self.links.all.iter_mut().enumerate().filter(|&(index, _)| Some(index) != except) {
            link.tell(message);
        }
    }

    /// Machines that all answer can still wait for each other for ever, as when one of them runs no ticks.
    fn check_standstill(&mut self) -> Result<(), Failure> {
        let patience = if self.has_begun { LONGEST_STANDSTILL } else { LONGEST_STANDSTILL + PATIENCE_WITH_INIT };
        let now = self.now();
        if now <= *self.standstill.get_or_insert(now) + patience {
            return Ok(());
        }
        let (tick, secs) = (self.confirmed_ticks(), patience.as_secs());
        let cause =
            format!("the match is stuck at tick {tick}: the machines answer, but no input has come for {secs} s");
        Err(self.links.failure.get_or_insert(Failure::new(cause)).clone())
    }

    /// The steps of a machine that is not playing. A player who has caught up asks for its seat.
    fn follow(&mut self) -> Vec<Step> {
        let is_hurried = self.inputs.is_far_behind() || self.seat.is_some();
        let steps = self.inputs.follow(if is_hurried { CATCH_UP_TICKS } else { 1 }, self.missed_ticks.is_some());
        let has_caught_up = |missed: &mut u64| self.inputs.confirmed_ticks() >= *missed && !self.inputs.is_far_behind();
        if self.missed_ticks.take_if(has_caught_up).is_some() && self.seat.is_some() {
            self.links.tell_all(&Message::CaughtUp);
        }
        steps
    }

    fn is_calling_again(&self) -> bool {
        matches!(&self.side, Side::Guest { comeback: Some(_), .. })
    }
}

impl Peers for Match {
    fn now(&self) -> Duration {
        self.links.now()
    }

    fn receive(&mut self, state_after: &dyn Fn(u64) -> Option<String>) -> Result<(), Error> {
        if self.present().all(|(remote, _)| !remote.is_playing)
            || self.present().any(|(remote, link)| remote.is_playing && link.silence(self.now()) > LULL)
        {
            self.standstill = None;
        }
        self.hear_all();
        if !self.has_begun && self.present().all(|(remote, _)| remote.is_ready || !remote.is_playing) {
            (self.has_begun, self.standstill) = (true, None);
            if self.is_host() {
                self.publish(&Message::Ready, None);
            }
        }
        let is_host = self.is_host();
        if let Some(inquest) = self.inquest.as_mut().filter(|_| self.links.failure.is_none()) {
            let now = self.links.now();
            self.links.failure = inquest.pursue(&mut self.links.all[inquest.link], is_host, now, state_after);
        }
        let has_nothing_to_watch = !self.is_playing() && self.present().count() == 0 && self.inputs.known_ticks() == 0;
        if has_nothing_to_watch && self.done.is_none() && !self.is_calling_again() {
            self.links.failure.get_or_insert(Failure::new("the host has left"));
        }
        self.links.failure.clone().map_or(Ok(()), |failure| Err(failure.into()))
    }

    fn send(&mut self) {
        self.links.send();
    }

    fn advance(&mut self, sample: &mut dyn FnMut() -> PackedInput) -> Result<Vec<Step>, Error> {
        self.check_standstill()?;
        if !self.has_begun || self.inquest.is_some() {
            return Ok(Vec::new());
        }
        let confirmed = self.confirmed_ticks();
        let (steps, sent) = if self.is_playing() { self.inputs.advance(sample) } else { (self.follow(), Vec::new()) };
        for sample in sent {
            self.publish(&Message::Input(sample), None);
        }
        if self.confirmed_ticks() > confirmed {
            self.standstill = None;
        }
        Ok(steps)
    }

    fn confirmed_ticks(&self) -> u64 {
        self.inputs.confirmed_ticks()
    }

    fn compared_ticks(&self) -> u64 {
        let players = self.remotes.iter().filter(|remote| remote.is_playing);
        players.filter_map(|remote| remote.audit.next_tick()).min().unwrap_or(u64::MAX)
    }

    fn pace(&self) -> f64 {
        if self.is_playing() {
            return self.inputs.pacing.pace();
        }
        (1.0 + SPEEDUP_PER_TICK * (self.inputs.known_ticks() as f64 - SPECTATORS_CUSHION)).min(1.25)
    }

    fn connection(&self) -> Connection {
        let pings = self.present().filter(|(remote, _)| remote.is_playing).map(|(_, link)| link.ping());
        Connection {
            ping: pings.max().unwrap_or_default(),
            rollback: self.inputs.guessed_ticks() as u32,
            input_delay: self.inputs.pacing.delay() as u32,
        }
    }

    fn status(&self) -> Option<String> {
        if self.is_calling_again() {
            return Some("The host does not answer. Calling it again".into());
        }
        let percent = 100 * self.confirmed_ticks() / self.missed_ticks?.max(1);
        Some(format!("Catching up: {}%", percent.min(100)))
    }

    fn is_playing(&self) -> bool {
        self.inputs.is_playing()
    }

    fn take_comeback(&mut self) -> Option<(Box<dyn Peers>, Agreement)> {
        let now = self.now();
        let Side::Guest { comeback, .. } = &mut self.side else { return None };
        comeback.take_if(|comeback| comeback.has_given_up(now));
        let (guest, agreement) = comeback.as_mut()?.poll(now)?;
        Some((Box::new(Self::at_guest(guest, &agreement, self.timing)), agreement))
    }

    fn share_asset(&mut self, path: String, crc: u32) {
        (0..self.remotes.len()).for_each(|index| self.audit(index, |audit| audit.add_asset(&path, crc)));
        self.publish(&Message::Asset { path, crc }, None);
    }

    fn share_checksum(&mut self, checksum: Option<u64>) {
        let tick = self.shared_checksums;
        self.shared_checksums += 1;
        (0..self.remotes.len()).for_each(|index| self.audit(index, |audit| audit.add_ours(tick, checksum)));
        if self.is_playing() {
            self.links.tell_all(&Message::Checksum { tick, checksum });
        }
    }

    fn announce_ready(&mut self) {
        if !self.is_host() {
            self.links.tell_all(&Message::Ready);
        }
    }

    fn announce_done(&mut self) {
        if self.done.is_none() && !self.is_host() {
            self.links.tell_all(&Message::Done);
        }
        self.done.get_or_insert(self.links.now());
    }

    /// A guest waits for the host to leave.
    fn is_over(&self) -> bool {
        let is_unneeded = self.present().all(|(remote, _)| remote.is_done);
        let has_failed = self.links.failure.is_some() || self.inquest.is_some();
        !has_failed && self.done.is_some_and(|since| is_unneeded || self.now() > since + PATIENCE)
    }
}
