//! A match, from the agreement to the last goodbye.

use std::time::Duration;

use super::audit::Audit;
use super::link::{Links, PATIENCE};
use super::lobby::Lobby;
use super::message::{Message, Routed};
use super::note::{Agreement, Failure, Note, printable};
use super::packet::{PROTOCOL, Packet};
use super::predictor::{Predictor, Step};
use crate::error::Error;
use crate::input::PackedInput;
use crate::platform::Instant;

/// A machine is silent during its `init`.
const PATIENCE_WITH_INIT: Duration = Duration::from_secs(60);
/// Longer than it takes to lose a silent machine and tell the others.
const LONGEST_STANDSTILL: Duration = PATIENCE.saturating_mul(2);
/// A link that is silent for longer has a machine that is busy or gone, which may be this one.
const LULL: Duration = Duration::from_secs(1);
const HOST: usize = 0;

pub(crate) struct Session {
    links: Links,
    /// For each link.
    peers: Vec<Peer>,
    predictor: Predictor,
    player: usize,
    players: usize,
    has_begun: bool,
    /// Since when no tick has been confirmed, though every machine answers.
    standstill: Option<Instant>,
    /// When this machine confirmed the last tick.
    done: Option<Instant>,
}

struct Peer {
    player: usize,
    audit: Audit,
    is_ready: bool,
    is_done: bool,
}

impl Session {
    pub(crate) fn new(lobby: Lobby, agreement: &Agreement, tick_rate: u32) -> Result<Self, Error> {
        let (player, players) = (agreement.player, agreement.greetings.len());
        let links = lobby.into_links().ok_or_else(|| Error::network("the match has no host"))?;
        let peer = |other: usize| Peer {
            player: other,
            audit: Audit::new(other.max(player)),
            is_ready: false,
            is_done: false,
        };
        let peers = if player == HOST { (1..players).map(peer).collect() } else { vec![peer(HOST)] };
        let predictor = Predictor::new(player, players, tick_rate)?;
        Ok(Self { links, peers, predictor, player, players, has_begun: false, standstill: None, done: None })
    }

    /// Takes in all that has arrived. It fails if the machines disagree.
    pub(crate) fn receive(&mut self) -> Result<(), Error> {
        if self.links.all.iter().any(|link| !link.is_closed() && link.silence() > LULL) {
            self.standstill = None;
        }
        for (from, packet) in self.links.socket.receive() {
            match packet {
                Packet::Knock { nonce, .. } if self.player == HOST => {
                    self.links.socket.send(&Packet::Refused { nonce, host_protocol: PROTOCOL }, from);
                }
                Packet::Data(data) => {
                    if let Some(index) = self.links.deliver(from, &data) {
                        self.route(index, data.messages);
                    }
                }
                _ => {}
            }
        }
        (0..self.peers.len()).for_each(|index| self.hear(index));
        if !self.has_begun && self.is_every_peer(|peer| peer.is_ready) {
            (self.has_begun, self.standstill) = (true, None);
            if self.player == HOST {
                self.links.tell_all(&Note::Ready);
            }
        }
        self.links.failure.clone().map_or(Ok(()), |failure| Err(failure.into()))
    }

    pub(crate) fn send(&mut self) {
        for message in self.predictor.take_messages() {
            let index = if self.player == HOST { message.to - 1 } else { 0 };
            self.links.all[index].post(message);
        }
        self.links.send();
    }

    /// The steps that lead to one more tick. There are none, or only those that mend the past, if it has to wait.
    pub(crate) fn advance(&mut self, sample: impl FnOnce() -> PackedInput) -> Result<Vec<Step>, Error> {
        self.check_standstill()?;
        if !self.has_begun {
            return Ok(Vec::new());
        }
        let confirmed = self.confirmed_ticks();
        let steps = self.predictor.advance(|| {
            self.links.all.iter_mut().for_each(|link| link.hurry());
            sample()
        })?;
        if self.confirmed_ticks() > confirmed {
            self.standstill = None;
        }
        Ok(steps)
    }

    pub(crate) fn confirmed_ticks(&self) -> u64 {
        self.predictor.confirmed_ticks()
    }

    /// The speed at which the game should run.
    pub(crate) fn pace(&self) -> f64 {
        self.predictor.pace()
    }

    pub(crate) fn share_asset(&mut self, path: String, crc: u32) {
        (0..self.peers.len()).for_each(|index| self.audit(index, |audit| audit.add_asset(&path, crc)));
        self.links.tell_all(&Note::Asset { path, crc });
    }

    /// Of the next confirmed tick.
    pub(crate) fn share_checksum(&mut self, checksum: Option<u64>) {
        (0..self.peers.len()).for_each(|index| self.audit(index, |audit| audit.add_ours(checksum)));
        self.links.tell_all(&Note::Checksum(checksum));
    }

    /// `init` has run, and its assets are shared.
    pub(crate) fn announce_ready(&mut self) {
        if self.player != HOST {
            self.links.tell_all(&Note::Ready);
        }
    }

    /// The last tick is confirmed. Only the first call does anything.
    pub(crate) fn announce_done(&mut self) {
        if self.done.is_none() && self.player != HOST {
            self.links.tell_all(&Note::Done);
        }
        self.done.get_or_insert_with(Instant::now);
    }

    /// Whether this machine is done, and no other needs it. A guest waits for the host to leave.
    pub(crate) fn is_over(&self) -> bool {
        let is_unneeded = self.is_every_peer(|peer| peer.is_done);
        self.links.failure.is_none() && self.done.is_some_and(|since| is_unneeded || since.elapsed() > PATIENCE)
    }

    /// Machines that all answer can still wait for each other for ever, as after a forged acknowledgement.
    fn check_standstill(&mut self) -> Result<(), Failure> {
        let patience = if self.has_begun { LONGEST_STANDSTILL } else { LONGEST_STANDSTILL + PATIENCE_WITH_INIT };
        if self.standstill.get_or_insert_with(Instant::now).elapsed() <= patience {
            return Ok(());
        }
        let (tick, secs) = (self.confirmed_ticks(), patience.as_secs());
        let cause =
            format!("the match is stuck at tick {tick}: the machines answer, but no input has come for {secs} s");
        Err(self.links.failure.get_or_insert(Failure::new(cause)).clone())
    }

    /// Of those that are not lost.
    fn is_every_peer(&self, test: impl Fn(&Peer) -> bool) -> bool {
        self.peers.iter().zip(&self.links.all).all(|(peer, link)| link.is_closed() || test(peer))
    }

    /// Takes the messages that came over a link for this machine, and at the host passes the others on.
    fn route(&mut self, index: usize, messages: Vec<Routed>) {
        let sender = self.peers[index].player;
        let is_genuine = |routed: &Routed| sender == HOST || routed.from == sender;
        let messages = messages.into_iter().filter(is_genuine).filter(|_| !self.links.all[index].is_closed());
        let (ours, others): (Vec<_>, Vec<_>) = messages.partition(|routed| routed.to == self.player);
        ours.into_iter().for_each(|routed| self.predictor.receive(routed.from, routed.message));
        for routed in others.into_iter().filter(|routed| self.player == HOST && routed.to < self.players) {
            // No guest may get an input that the host lacks, since the host's last one of a lost player holds.
            if let Message::Inputs { inputs, .. } = &routed.message
                && !self.predictor.has_input(sender, inputs.last)
            {
                continue;
            }
            let link = &mut self.links.all[routed.to - 1];
            link.post(routed);
            link.hurry();
        }
    }

    fn hear(&mut self, index: usize) {
        let is_host = self.peers[index].player == HOST;
        while let Some(note) = self.links.all[index].next_note() {
            match note {
                Note::Asset { path, crc } => self.audit(index, |audit| audit.add_asset(&path, crc)),
                Note::Checksum(checksum) => self.audit(index, |audit| audit.add_theirs(checksum)),
                Note::Ready => self.peers[index].is_ready = true,
                Note::Done => self.peers[index].is_done = true,
                Note::Lost { player, last_inputs } if is_host => self.predictor.lose(player, Some(&last_inputs)),
                Note::Bye(Some(failure)) if is_host => {
                    self.links.failure.get_or_insert(failure);
                    self.lose(index, "has ended the match");
                }
                Note::Bye(Some(failure)) => self.lose(index, &format!("has left: {}", printable(&failure.cause))),
                _ => self.lose(index, "has left"),
            }
        }
        let patience = if self.peers[index].is_ready { PATIENCE } else { PATIENCE_WITH_INIT };
        if !self.links.all[index].is_closed() && self.links.all[index].silence() > patience {
            self.lose(index, "does not answer");
        }
    }

    fn audit(&mut self, index: usize, add: impl FnOnce(&mut Audit) -> Result<(), Failure>) {
        if let Err(failure) = add(&mut self.peers[index].audit) {
            self.links.failure.get_or_insert(failure);
        }
    }

    /// A guest that loses the host loses everybody.
    fn lose(&mut self, index: usize, what: &str) {
        let player = self.peers[index].player;
        if self.done.is_none() {
            log::warn!("player {player} {what}");
        }
        self.peers[index].audit.close(self.predictor.received_ticks());
        self.links.all[index].send_now(&self.links.socket);
        self.links.all[index].close();
        if player == HOST {
            return (0..self.players).for_each(|player| self.predictor.lose(player, None));
        }
        if let Some(last_inputs) = self.predictor.last_inputs(player) {
            self.links.tell_all(&Note::Lost { player, last_inputs });
            self.predictor.lose(player, None);
        }
    }
}
