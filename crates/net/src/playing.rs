//! A match, from the agreement to the last goodbye.

use std::time::Duration;

use truetick_core::Error;
use truetick_core::host::network::{Agreement, PackedInput, Peers, Step};

use super::audit::Audit;
use super::inputs::{InputQueue, Sample};
use super::inquest::Inquest;
use super::link::{Links, PATIENCE};
use super::message::{Failure, Message, printable};
use super::packet::{PROTOCOL, Packet};

/// A machine is silent during its `init`.
const PATIENCE_WITH_INIT: Duration = Duration::from_secs(60);
/// Longer than it takes to lose a silent machine and tell the others.
const LONGEST_STANDSTILL: Duration = PATIENCE.saturating_mul(2);
/// A link that is silent for longer has a machine that is busy or gone, which may be this one.
const LULL: Duration = Duration::from_secs(1);
const HOST: usize = 0;

pub(crate) struct Match {
    /// At the host, link `n` leads to player `n + 1`.
    links: Links,
    /// There is one for each link.
    peers: Vec<Peer>,
    inputs: InputQueue,
    /// Once there is one, no more ticks run.
    inquest: Option<Inquest>,
    player: usize,
    players: usize,
    has_begun: bool,
    /// Since when no tick has been confirmed, though every machine answers.
    standstill: Option<Duration>,
    /// When this machine confirmed the last tick.
    done: Option<Duration>,
}

struct Peer {
    player: usize,
    audit: Audit,
    is_ready: bool,
    is_done: bool,
}

impl Match {
    pub(crate) fn new(links: Links, agreement: &Agreement, tick_rate: u32) -> Self {
        let (player, players) = (agreement.player, agreement.greetings.len());
        let peer = |other: usize| Peer {
            player: other,
            audit: Audit::new(other.max(player)),
            is_ready: false,
            is_done: false,
        };
        let peers = if player == HOST { (1..players).map(peer).collect() } else { vec![peer(HOST)] };
        let inputs = InputQueue::new(player, players, tick_rate);
        Self { links, peers, inputs, inquest: None, player, players, has_begun: false, standstill: None, done: None }
    }

    /// Machines that all answer can still wait for each other for ever, as after a forged acknowledgement.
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

    /// Those that are lost do not count.
    fn is_every_peer(&self, test: impl Fn(&Peer) -> bool) -> bool {
        self.peers.iter().zip(&self.links.all).all(|(peer, link)| link.is_closed() || test(peer))
    }

    /// Takes an input that came over a link. The host passes it on, so no guest has one that the host lacks.
    fn take_input(&mut self, index: usize, sample: Sample) {
        let sender = self.peers[index].player;
        let is_genuine = sender == HOST || sample.player == sender;
        if !is_genuine || self.inputs.receive(&sample).is_err() {
            return self.lose(index, "sends input that makes no sense");
        }
        let message = Message::Input(sample);
        for (_, link) in self.links.all.iter_mut().enumerate().filter(|&(other, _)| other != index) {
            link.tell(&message);
        }
    }

    fn hear(&mut self, index: usize) {
        let is_host = self.peers[index].player == HOST;
        while let Some(message) = self.links.all[index].next_message() {
            match message {
                Message::Asset { path, crc } => self.audit(index, |audit| audit.add_asset(&path, crc)),
                Message::Checksum(checksum) => self.audit(index, |audit| audit.add_theirs(checksum)),
                Message::State(state) if let Some(inquest) = self.inquest.as_mut().filter(|it| it.link == index) => {
                    inquest.theirs = Some(state);
                }
                // The host is asking another guest, and will tell this one the outcome.
                Message::State(_) => {}
                Message::Ready => self.peers[index].is_ready = true,
                Message::Done => self.peers[index].is_done = true,
                Message::Input(sample) => self.take_input(index, sample),
                Message::Bye(Some(failure)) if is_host => {
                    self.links.failure.get_or_insert(failure);
                    self.lose(index, "has ended the match");
                }
                Message::Bye(Some(failure)) => self.lose(index, &format!("has left: {}", printable(&failure.cause))),
                _ => self.lose(index, "has left"),
            }
        }
        let patience = if self.peers[index].is_ready { PATIENCE } else { PATIENCE_WITH_INIT };
        if !self.links.all[index].is_closed() && self.links.all[index].silence(self.now()) > patience {
            self.lose(index, "does not answer");
        }
    }

    fn audit(&mut self, index: usize, add: impl FnOnce(&mut Audit) -> Result<(), Failure>) {
        match add(&mut self.peers[index].audit) {
            Ok(()) => {}
            Err(failure) if failure.tick.is_some() => {
                self.inquest.get_or_insert(Inquest::new(index, failure, self.links.now()));
            }
            Err(failure) => _ = self.links.failure.get_or_insert(failure),
        }
    }

    /// A guest that loses the host loses everybody.
    fn lose(&mut self, index: usize, what: &str) {
        let player = self.peers[index].player;
        if self.done.is_none() {
            log::warn!("player {player} {what}");
        }
        self.peers[index].audit.close();
        self.links.all[index].close(&mut self.links.endpoint);
        let lost = if player == HOST { 0..self.players } else { player..player + 1 };
        for sample in lost.filter_map(|player| self.inputs.lose(player)) {
            self.links.tell_all(&Message::Input(sample));
        }
    }
}

impl Peers for Match {
    fn now(&self) -> Duration {
        self.links.now()
    }

    fn receive(&mut self, state_after: &dyn Fn(u64) -> Option<String>) -> Result<(), Error> {
        if self.links.all.iter().any(|link| !link.is_closed() && link.silence(self.now()) > LULL) {
            self.standstill = None;
        }
        for (from, packet) in self.links.endpoint.receive() {
            match packet {
                Packet::Knock { nonce, .. } if self.player == HOST => {
                    self.links.endpoint.send(&Packet::Refused { nonce, host_protocol: PROTOCOL }, from);
                }
                Packet::Data(data) => _ = self.links.deliver(from, &data),
                _ => {}
            }
        }
        (0..self.peers.len()).for_each(|index| self.hear(index));
        if !self.has_begun && self.is_every_peer(|peer| peer.is_ready) {
            (self.has_begun, self.standstill) = (true, None);
            if self.player == HOST {
                self.links.tell_all(&Message::Ready);
            }
        }
        if let Some(inquest) = self.inquest.as_mut().filter(|_| self.links.failure.is_none()) {
            let now = self.links.now();
            self.links.failure =
                inquest.pursue(&mut self.links.all[inquest.link], self.player == HOST, now, state_after);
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
        let (steps, sent) = self.inputs.advance(sample);
        if let Some(sample) = sent {
            self.links.tell_all(&Message::Input(sample));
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
        self.peers.iter().filter_map(|peer| peer.audit.next_tick()).min().unwrap_or(u64::MAX)
    }

    fn pace(&self) -> f64 {
        self.inputs.pace()
    }

    fn share_asset(&mut self, path: String, crc: u32) {
        (0..self.peers.len()).for_each(|index| self.audit(index, |audit| audit.add_asset(&path, crc)));
        self.links.tell_all(&Message::Asset { path, crc });
    }

    fn share_checksum(&mut self, checksum: Option<u64>) {
        (0..self.peers.len()).for_each(|index| self.audit(index, |audit| audit.add_ours(checksum)));
        self.links.tell_all(&Message::Checksum(checksum));
    }

    fn announce_ready(&mut self) {
        if self.player != HOST {
            self.links.tell_all(&Message::Ready);
        }
    }

    fn announce_done(&mut self) {
        if self.done.is_none() && self.player != HOST {
            self.links.tell_all(&Message::Done);
        }
        self.done.get_or_insert(self.links.now());
    }

    /// A guest waits for the host to leave.
    fn is_over(&self) -> bool {
        let is_unneeded = self.is_every_peer(|peer| peer.is_done);
        let has_failed = self.links.failure.is_some() || self.inquest.is_some();
        !has_failed && self.done.is_some_and(|since| is_unneeded || self.now() > since + PATIENCE)
    }
}
