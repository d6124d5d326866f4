//! The connection between the host and one guest, as either end has it.

use std::net::SocketAddr;
use std::time::Duration;

use super::message::{Failure, Message};
use super::packet::{self, Data, Endpoint, Packet};
use super::stream::{Incoming, Outgoing, Segment};

/// A packet goes out at least this often, with all that is not acknowledged.
const SEND_EVERY: Duration = Duration::from_millis(20);
/// That may take this many packets. It is enough for the busy input of four players over a slow line.
const USUAL_PACKETS: usize = 2;
/// What does not fit into those goes out this often.
const BACKLOG_EVERY: Duration = Duration::from_millis(100);
/// A machine that is silent for this long is lost.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
/// How long a machine that leaves tries to say so.
const FAREWELL: Duration = Duration::from_millis(600);

pub(super) struct Link {
    pub(super) address: SocketAddr,
    /// Where its packets come from. A host that has several addresses may answer from another than it is sent to.
    pub(super) source: SocketAddr,
    key: u64,
    is_at_host: bool,
    outgoing: Outgoing,
    incoming: Incoming,
    /// It has something that should not wait.
    is_urgent: bool,
    /// The other end is gone, or no longer heard.
    is_closed: bool,
    heard_at: Duration,
    sent_at: Duration,
    sent_backlog_at: Duration,
}

impl Link {
    pub(super) fn new(address: SocketAddr, key: u64, is_at_host: bool, now: Duration) -> Self {
        Self {
            address,
            source: address,
            key,
            is_at_host,
            outgoing: Outgoing::default(),
            incoming: Incoming::default(),
            is_urgent: true,
            is_closed: false,
            heard_at: now,
            sent_at: now,
            sent_backlog_at: now,
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Acknowledges what has arrived, and then neither sends nor hears any more.
    pub(super) fn close(&mut self, endpoint: &mut Endpoint) {
        self.send_now(endpoint);
        self.is_closed = true;
    }

    pub(super) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at)
    }

    pub(super) fn tell(&mut self, message: &Message) {
        if !self.is_closed {
            self.outgoing.push_frame(&packet::encode(message));
            self.is_urgent |= matches!(message, Message::Input(_) | Message::Start(_));
        }
    }

    /// The next message. A peer that sends nonsense has as good as said goodbye.
    pub(super) fn next_message(&mut self) -> Option<Message> {
        if self.is_closed {
            return None;
        }
        let frame = self.incoming.pop_frame().transpose()?;
        Some(frame.ok().and_then(|frame| packet::decode(&frame)).unwrap_or(Message::Bye(None)))
    }

    fn owns(&self, from: SocketAddr, data: &Data) -> bool {
        from == self.source && data.key == self.key && data.is_from_host != self.is_at_host
    }

    fn send_if_due(&mut self, endpoint: &mut Endpoint) {
        if !self.is_closed && (self.is_urgent || endpoint.now() >= self.sent_at + SEND_EVERY) {
            self.send_now(endpoint);
        }
    }

    fn send_now(&mut self, endpoint: &mut Endpoint) {
        self.is_urgent = false;
        self.sent_at = endpoint.now();
        let mut packets = USUAL_PACKETS;
        if self.sent_at >= self.sent_backlog_at + BACKLOG_EVERY {
            self.sent_backlog_at = self.sent_at;
            packets = usize::MAX;
        }
        let received = self.incoming.received();
        for Segment { offset, bytes } in self.outgoing.segments().take(packets) {
            let data = Data { key: self.key, is_from_host: self.is_at_host, received, offset, bytes };
            endpoint.send(&Packet::Data(data), self.address);
        }
    }
}

/// An endpoint and all its links. Dropping it says goodbye, which takes a round trip.
pub(super) struct Links {
    pub(super) endpoint: Endpoint,
    pub(super) all: Vec<Link>,
    /// What the goodbye gives as its cause.
    pub(super) failure: Option<Failure>,
}

impl Links {
    pub(super) fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, all: Vec::new(), failure: None }
    }

    pub(super) fn now(&self) -> Duration {
        self.endpoint.now()
    }

    pub(super) fn tell_all(&mut self, message: &Message) {
        for link in &mut self.all {
            link.tell(message);
        }
    }

    pub(super) fn send(&mut self) {
        for link in &mut self.all {
            link.send_if_due(&mut self.endpoint);
        }
    }

    /// Gives `data` to the link that owns it, and tells whether there is one.
    pub(super) fn deliver(&mut self, from: SocketAddr, data: &Data) -> bool {
        let Some(link) = self.all.iter_mut().find(|link| link.owns(from, data)) else { return false };
        link.heard_at = self.endpoint.now();
        link.outgoing.acknowledge(data.received);
        link.incoming.add(data.offset, &data.bytes);
        true
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        let bye = Message::Bye(self.failure.take());
        self.tell_all(&bye);
        let deadline = self.now() + FAREWELL;
        while self.all.iter().any(|link| !link.is_closed && !link.outgoing.is_delivered()) && self.now() < deadline {
            self.send();
            self.endpoint.transport.wait(Duration::from_millis(2));
            for (from, packet) in self.endpoint.receive() {
                if let Packet::Data(data) = packet {
                    self.deliver(from, &data);
                }
            }
        }
        // The other end may be waiting to hear that its own goodbye has arrived.
        for link in &mut self.all {
            link.send_now(&mut self.endpoint);
        }
    }
}
