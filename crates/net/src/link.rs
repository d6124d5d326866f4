//! The connection between the host and one guest, as either end has it.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use truetick_core::host::platform::IS_BROWSER;

use crate::handshake::Cipher;
use crate::message::{Failure, Message};
use crate::packet::{self, Packet};
use crate::stream::{Incoming, Outgoing, Segment};
use crate::transport::{Peer, Socket, Transport};

/// A packet goes out at least this often, with all that is not acknowledged.
const SEND_EVERY: Duration = Duration::from_millis(20);
/// That may take this many packets. It is enough for the busy input of four players over a slow line.
const USUAL_PACKETS: usize = 2;
/// What does not fit into those goes out this often.
const BACKLOG_EVERY: Duration = Duration::from_millis(100);
/// A link that is silent for longer has a machine that is busy or gone, which may be this one.
pub(crate) const LULL: Duration = Duration::from_secs(1);
/// A machine that is silent for this long is lost.
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);
/// How long a machine that leaves tries to say so.
const FAREWELL: Duration = Duration::from_millis(600);
/// The ping is averaged over about this many packets.
const AVERAGED_PINGS: u32 = 16;
/// A flood cannot hold a frame up for longer than it takes to read this many datagrams.
const MOST_AT_ONCE: usize = 4096;

/// A socket, with its clock.
pub(crate) struct Endpoint {
    pub(crate) socket: Box<dyn Socket>,
    pub(crate) transport: Arc<dyn Transport>,
}

/// What a link encrypts.
#[derive(Serialize, Deserialize)]
struct Data {
    /// The sender's clock, in milliseconds that wrap round.
    clock: u16,
    /// The newest clock that the sender has heard, and the time for which it has held that.
    echo: Option<u16>,
    /// How much of the other side's stream has arrived.
    received: u64,
    /// Where `bytes` lie in the sender's stream.
    offset: u64,
    bytes: Vec<u8>,
}

pub(crate) struct Link {
    peer: Peer,
    cipher: Cipher,
    outgoing: Outgoing,
    incoming: Incoming,
    /// The count and the clock of the newest datagram that has come.
    newest: Option<(u64, u16)>,
    ping: Option<Duration>,
    /// It has something that should not wait.
    is_urgent: bool,
    /// The other end is gone, or no longer heard.
    is_closed: bool,
    heard_at: Duration,
    sent_at: Duration,
    sent_backlog_at: Duration,
}

impl Endpoint {
    pub(crate) fn now(&self) -> Duration {
        self.transport.now()
    }

    pub(crate) fn send(&mut self, packet: &Packet, to: Peer) {
        self.socket.send(&packet.to_datagram(), to);
    }
}

impl Link {
    pub(crate) fn new(peer: Peer, cipher: Cipher, now: Duration) -> Self {
        Self {
            peer,
            cipher,
            outgoing: Outgoing::default(),
            incoming: Incoming::default(),
            newest: None,
            ping: None,
            is_urgent: true,
            is_closed: false,
            heard_at: now,
            sent_at: now,
            sent_backlog_at: now,
        }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Acknowledges what has arrived, and then neither sends nor hears any more.
    pub(crate) fn close(&mut self, endpoint: &mut Endpoint) {
        self.send_now(endpoint);
        self.is_closed = true;
    }

    pub(crate) fn has_heard(&self) -> bool {
        self.newest.is_some()
    }

    pub(crate) fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.heard_at)
    }

    pub(crate) fn ping(&self) -> Duration {
        self.ping.unwrap_or_default()
    }

    pub(crate) fn tell(&mut self, message: &Message) {
        self.tell_frames(&message.to_frame());
        self.is_urgent |= matches!(message, Message::Input(_) | Message::Start(_));
    }

    /// Sends messages that are encoded already.
    pub(crate) fn tell_frames(&mut self, frames: &[u8]) {
        if !self.is_closed {
            self.outgoing.push(frames);
        }
    }

    /// The next message. A peer that sends nonsense has as good as said goodbye.
    pub(crate) fn next_message(&mut self) -> Option<Message> {
        if self.is_closed {
            return None;
        }
        let frame = self.incoming.pop_frame().transpose()?;
        Some(frame.ok().and_then(|frame| packet::decode(&frame)).unwrap_or(Message::Bye(None)))
    }

    /// Tells whether the `datagram` was for this link.
    pub(crate) fn take(&mut self, from: Peer, datagram: &[u8], now: Duration) -> bool {
        let Some((plain, count)) = (from == self.peer).then(|| self.cipher.open(datagram)).flatten() else {
            return false;
        };
        let Some(data) = packet::decode::<Data>(&plain) else { return true };
        // An old datagram holds nothing that is wrong, but anybody can send it again: it is no sign of life.
        if self.newest.is_none_or(|(newest, _)| count > newest) {
            self.newest = Some((count, data.clock));
            self.heard_at = now;
            if let Some(echo) = data.echo {
                self.note_ping(millis(now).wrapping_sub(echo).cast_signed());
            }
        }
        self.outgoing.acknowledge(data.received);
        self.incoming.add(data.offset, &data.bytes);
        true
    }

    /// Rounding can make a trip of no time seem to take less.
    fn note_ping(&mut self, millis: i16) {
        let trip = Duration::from_millis(millis.try_into().unwrap_or(0));
        self.ping = Some(self.ping.map_or(trip, |ping| (ping * (AVERAGED_PINGS - 1) + trip) / AVERAGED_PINGS));
    }

    pub(crate) fn send_if_due(&mut self, endpoint: &mut Endpoint) {
        if !self.is_closed && (self.is_urgent || endpoint.now() >= self.sent_at + SEND_EVERY) {
            self.send_now(endpoint);
        }
    }

    fn send_now(&mut self, endpoint: &mut Endpoint) {
        let now = endpoint.now();
        self.is_urgent = false;
        self.sent_at = now;
        let mut packets = USUAL_PACKETS;
        if now >= self.sent_backlog_at + BACKLOG_EVERY {
            self.sent_backlog_at = now;
            packets = usize::MAX;
        }
        let echo = self.newest.map(|(_, clock)| clock.wrapping_add(millis(self.silence(now))));
        for Segment { offset, bytes } in self.outgoing.segments().take(packets) {
            let data = Data { clock: millis(now), echo, received: self.incoming.received(), offset, bytes };
            if let Some(datagram) = self.cipher.seal(&packet::encode(&data)) {
                endpoint.socket.send(&datagram, self.peer);
            }
        }
    }
}

fn millis(time: Duration) -> u16 {
    time.as_millis() as u16
}

/// An endpoint and its links. Dropping it says goodbye, which takes a round trip.
pub(crate) struct Links {
    pub(crate) endpoint: Endpoint,
    pub(crate) all: Vec<Link>,
    /// What the goodbye gives as its cause.
    pub(crate) failure: Option<Failure>,
}

impl Links {
    pub(crate) fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, all: Vec::new(), failure: None }
    }

    pub(crate) fn now(&self) -> Duration {
        self.endpoint.now()
    }

    pub(crate) fn tell_all(&mut self, message: &Message) {
        for link in &mut self.all {
            link.tell(message);
        }
    }

    pub(crate) fn send(&mut self) {
        for link in &mut self.all {
            link.send_if_due(&mut self.endpoint);
        }
    }

    /// Gives each link what has arrived for it, and returns the other datagrams.
    pub(crate) fn receive(&mut self) -> Vec<(Vec<u8>, Peer)> {
        let now = self.now();
        let arrived = std::iter::from_fn(|| self.endpoint.socket.receive()).take(MOST_AT_ONCE);
        arrived.filter(|(datagram, from)| !self.all.iter_mut().any(|link| link.take(*from, datagram, now))).collect()
    }

    fn is_goodbye_under_way(&self) -> bool {
        let now = self.now();
        self.all.iter().any(|link| !link.is_closed && !link.outgoing.is_delivered() && link.silence(now) < PATIENCE)
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        let bye = Message::Bye(self.failure.take());
        self.tell_all(&bye);
        // Nothing arrives in a page while it waits.
        let deadline = self.now() + if IS_BROWSER { Duration::ZERO } else { FAREWELL };
        while self.is_goodbye_under_way() && self.now() < deadline {
            self.send();
            self.endpoint.transport.wait(Duration::from_millis(2));
            self.receive();
        }
        // The other end may be waiting to hear that its own goodbye has arrived.
        for link in &mut self.all {
            link.send_now(&mut self.endpoint);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handshake::OVERHEAD;
    use crate::stream::SEGMENT;
    use crate::transport::LONGEST_DATAGRAM;

    #[test]
    fn the_fullest_packet_fits_a_datagram() {
        let data = Data {
            clock: u16::MAX,
            echo: Some(u16::MAX),
            received: u64::MAX,
            offset: u64::MAX,
            bytes: vec![0; SEGMENT],
        };
        assert!(packet::encode(&data).len() + OVERHEAD <= LONGEST_DATAGRAM);
    }
}
