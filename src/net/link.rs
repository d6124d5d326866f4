//! The connection between the host and one guest, as either end has it.

use std::mem::discriminant;
use std::net::SocketAddr;
use std::time::Duration;

use super::message::Routed;
use super::note::{Failure, Note};
use super::packet::{self, Data, Packet, Socket};
use super::stream::{Incoming, Outgoing, Segment};
use crate::platform::{self, Instant};

/// A packet goes out at least this often, with all that is not acknowledged.
const SEND_EVERY: Duration = Duration::from_millis(20);
/// Notes that do not fit into one packet go out this often.
const BACKLOG_EVERY: Duration = Duration::from_millis(100);
/// A machine that is silent for this long is lost.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
/// How long a machine that leaves tries to say so.
const FAREWELL: Duration = Duration::from_millis(600);

pub(super) struct Link {
    pub(super) address: SocketAddr,
    key: u64,
    is_at_host: bool,
    outgoing: Outgoing,
    incoming: Incoming,
    /// For the next packet.
    messages: Vec<Routed>,
    /// It has something that should not wait.
    is_urgent: bool,
    /// The other end is gone, or no longer heard.
    is_closed: bool,
    heard: Instant,
    sent: Instant,
    sent_backlog: Instant,
}

impl Link {
    pub(super) fn new(address: SocketAddr, key: u64, is_at_host: bool) -> Self {
        let (outgoing, incoming, messages) = Default::default();
        let now = Instant::now();
        let (heard, sent, sent_backlog) = (now, now, now);
        let (is_urgent, is_closed) = (true, false);
        Self { address, key, is_at_host, outgoing, incoming, messages, is_urgent, is_closed, heard, sent, sent_backlog }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn close(&mut self) {
        self.is_closed = true;
    }

    pub(super) fn silence(&self) -> Duration {
        self.heard.elapsed()
    }

    pub(super) fn tell(&mut self, note: &Note) {
        if !self.is_closed {
            self.outgoing.push_frame(&packet::encode(note));
        }
    }

    /// It goes with the next packet, unless a newer one of its kind takes its place.
    pub(super) fn post(&mut self, message: Routed) {
        let kind = |routed: &Routed| (routed.from, routed.to, discriminant(&routed.message));
        match self.messages.iter_mut().find(|waiting| kind(waiting) == kind(&message)) {
            Some(waiting) if waiting.message.is_newer_than(&message.message) => {}
            Some(waiting) => *waiting = message,
            None => self.messages.push(message),
        }
    }

    pub(super) fn hurry(&mut self) {
        self.is_urgent = true;
    }

    pub(super) fn owns(&self, from: SocketAddr, data: &Data) -> bool {
        from == self.address && data.key == self.key && data.is_from_host != self.is_at_host
    }

    /// Takes in a packet that it `owns`.
    pub(super) fn take(&mut self, data: &Data) {
        self.heard = Instant::now();
        self.outgoing.acknowledge(data.received);
        self.incoming.add(data.offset, &data.bytes);
    }

    /// The next note. A peer that sends nonsense has as good as said goodbye.
    pub(super) fn next_note(&mut self) -> Option<Note> {
        if self.is_closed {
            return None;
        }
        let frame = self.incoming.pop_frame().transpose()?;
        Some(frame.ok().and_then(|frame| packet::decode(&frame)).unwrap_or(Note::Bye(None)))
    }

    /// Sends what there is, if a packet is due.
    pub(super) fn send(&mut self, socket: &Socket) {
        if !self.is_closed && (self.is_urgent || self.sent.elapsed() >= SEND_EVERY) {
            self.send_now(socket);
        }
    }

    pub(super) fn send_now(&mut self, socket: &Socket) {
        (self.is_urgent, self.sent) = (false, Instant::now());
        let has_backlog_turn = self.sent_backlog.elapsed() >= BACKLOG_EVERY;
        if has_backlog_turn {
            self.sent_backlog = self.sent;
        }
        // The host's own go first, since it passes on no input that it lacks.
        self.messages.sort_by_key(|routed| routed.to);
        for Segment { offset, bytes } in self.outgoing.segments().take(if has_backlog_turn { usize::MAX } else { 1 }) {
            let (key, is_from_host, received) = (self.key, self.is_at_host, self.incoming.received());
            let messages = std::mem::take(&mut self.messages);
            let data = Data { key, is_from_host, received, offset, bytes, messages };
            data.split().into_iter().for_each(|part| socket.send(&Packet::Data(part), self.address));
        }
    }
}

/// A socket and all its links. Dropping it says goodbye, which takes a round trip.
pub(super) struct Links {
    pub(super) socket: Socket,
    pub(super) all: Vec<Link>,
    /// What the goodbye gives as its cause.
    pub(super) failure: Option<Failure>,
}

impl Links {
    pub(super) fn new(socket: Socket) -> Self {
        Self { socket, all: Vec::new(), failure: None }
    }

    pub(super) fn tell_all(&mut self, note: &Note) {
        self.all.iter_mut().for_each(|link| link.tell(note));
    }

    pub(super) fn send(&mut self) {
        self.all.iter_mut().for_each(|link| link.send(&self.socket));
    }

    /// Gives `data` to the link that owns it, and tells which that is.
    pub(super) fn deliver(&mut self, from: SocketAddr, data: &Data) -> Option<usize> {
        let index = self.all.iter().position(|link| link.owns(from, data))?;
        self.all[index].take(data);
        Some(index)
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        let bye = Note::Bye(self.failure.take());
        self.tell_all(&bye);
        let deadline = Instant::now() + FAREWELL;
        while self.all.iter().any(|link| !link.is_closed && !link.outgoing.is_delivered()) && Instant::now() < deadline
        {
            self.send();
            platform::sleep(Duration::from_millis(2));
            for (from, packet) in self.socket.receive() {
                if let Packet::Data(data) = packet {
                    self.deliver(from, &data);
                }
            }
        }
        // The other end may be waiting to hear that its own goodbye has arrived.
        self.all.iter_mut().for_each(|link| link.send_now(&self.socket));
    }
}
