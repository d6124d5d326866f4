//! A socket whose datagrams go through the server until their peer is trusted, and then over a line.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind};
use std::time::Duration;

use truetick_core::host::platform;
use truetick_net::{Peer, Socket};

use super::line::Line;
use super::place::{Place, Role};
use super::signalling::Signalling;
use crate::signal::{FromServer, HOST, Parcel, ToServer};

/// A host that has lost its server tries again this often, so that players can still come back.
const REOPEN_EVERY: Duration = Duration::from_secs(2);
/// A peer that nothing is sent to for this long is forgotten. A match sends to its peers many times a second.
const UNUSED_AFTER: Duration = Duration::from_secs(90);
/// The most characters of a server's words that are shown.
const LONGEST_CAUSE: usize = 200;

pub(super) struct Room {
    place: Place,
    address: String,
    role: Role,
    server: Server,
    has_opened: bool,
    failure: Option<io::Error>,
    trusted: BTreeMap<u64, Trusted>,
    inbox: VecDeque<(Vec<u8>, Peer)>,
}

enum Server {
    Connected(Signalling),
    Lost { since: Duration },
}

struct Trusted {
    /// It comes once the server has said where to look for a way.
    line: Option<Line>,
    used_at: Duration,
}

impl Room {
    pub(super) fn open(place: Place, room: &str, role: Role) -> Self {
        let address = place.room_address(room, role);
        let server = Server::Connected(Signalling::open(address.clone()));
        let (trusted, inbox) = Default::default();
        Self { place, address, role, server, has_opened: false, failure: None, trusted, inbox }
    }

    fn update(&mut self) {
        let now = platform::now();
        if matches!(self.server, Server::Lost { since } if self.role == Role::Host && now > since + REOPEN_EVERY) {
            self.server = Server::Connected(Signalling::open(self.address.clone()));
        }
        while let Server::Connected(signalling) = &mut self.server
            && let Some(event) = signalling.receive()
        {
            self.take(event, now);
        }
        for (&number, trusted) in &mut self.trusted {
            let datagrams = trusted.line.iter_mut().flat_map(Line::receive);
            self.inbox.extend(datagrams.map(|datagram| (datagram, peer_of(number))));
        }
    }

    fn take(&mut self, event: FromServer, now: Duration) {
        match event {
            FromServer::Opened => self.has_opened = true,
            FromServer::Refused { cause, is_taken } => {
                self.server = Server::Lost { since: now };
                let cause: String = cause.chars().filter(|letter| !letter.is_control()).take(LONGEST_CAUSE).collect();
                let is_needed = match self.role {
                    Role::Host => !self.has_opened,
                    Role::Guest => !self.line(HOST).is_some_and(Line::is_connected),
                };
                let kind = if is_taken { ErrorKind::AlreadyExists } else { ErrorKind::Other };
                self.failure = is_needed.then(|| io::Error::new(kind, cause));
            }
            FromServer::Relayed { from, parcel: Parcel::Datagram(datagram) } => {
                self.inbox.push_back((datagram, peer_of(from)))
            }
            // A stranger's signals never reach WebRTC.
            FromServer::Relayed { from, parcel: Parcel::Signal(json) } => {
                if let Some(line) = self.line(from) {
                    line.take_signal(&json);
                }
            }
            FromServer::Connect { peer, ice } => {
                if let (Some(trusted), Server::Connected(signalling)) = (self.trusted.get_mut(&peer), &self.server) {
                    let offers = self.role == Role::Host;
                    trusted.line.get_or_insert_with(|| Line::open(peer, offers, ice, signalling.requests.clone()));
                }
            }
        }
    }

    fn line(&self, number: u64) -> Option<&Line> {
        self.trusted.get(&number)?.line.as_ref()
    }

    fn tell_server(&self, request: ToServer) {
        if let Server::Connected(signalling) = &self.server {
            signalling.send(request);
        }
    }
}

impl Socket for Room {
    fn is_open(&mut self) -> io::Result<bool> {
        self.update();
        self.failure.take().map_or(Ok(self.has_opened), Err)
    }

    fn invitation(&self, code: &str) -> String {
        self.place.invitation(code)
    }

    fn trust(&mut self, peer: Peer) {
        let (now, number) = (platform::now(), number_of(peer));
        self.trusted.retain(|_, trusted| now < trusted.used_at + UNUSED_AFTER);
        self.trusted.insert(number, Trusted { line: None, used_at: now });
        if self.role == Role::Host {
            self.tell_server(ToServer::Trust { guest: number });
        }
    }

    fn send(&mut self, datagram: &[u8], to: Peer) {
        let Some(trusted) = self.trusted.get_mut(&number_of(to)) else {
            return self.tell_server(ToServer::Relay { to: number_of(to), parcel: Parcel::Datagram(datagram.into()) });
        };
        trusted.used_at = platform::now();
        if let Some(line) = &mut trusted.line {
            line.send(datagram);
        }
    }

    fn receive(&mut self) -> Option<(Vec<u8>, Peer)> {
        if self.inbox.is_empty() {
            self.update();
        }
        self.inbox.pop_front()
    }
}

impl Drop for Trusted {
    fn drop(&mut self) {
        if let Some(line) = self.line.take() {
            line.hang_up();
        }
    }
}

fn peer_of(number: u64) -> Peer {
    if number == HOST { Peer::Host } else { Peer::Id(number.into()) }
}

fn number_of(peer: Peer) -> u64 {
    if let Peer::Id(number) = peer { number as u64 } else { HOST }
}
