//! The side of the lobby that joins.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use truetick_core::Error;
use truetick_core::host::network::{Agreement, Offer, PLAYERS};
use truetick_core::host::platform;

use crate::link::{Link, Links};
use crate::message::Message;
use crate::packet::{Endpoint, PROTOCOL, Packet};
use crate::transport::Transport;

const KNOCK_EVERY: Duration = Duration::from_millis(100);
/// The host may not have started yet, or be in its `init`.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct Guest {
    /// It has one link, once the host has answered.
    pub(super) links: Links,
    host: SocketAddr,
    offer: Offer,
    nonce: u64,
    opened: Duration,
    next_knock: Duration,
    status: String,
}

impl Guest {
    pub(super) fn open(transport: Arc<dyn Transport>, mut host: SocketAddr, offer: Offer) -> Result<Self, Error> {
        let (loopback, any): (IpAddr, IpAddr) = match host {
            SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
            SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
        };
        // It is the address that a host on this machine was given.
        if host.ip() == any {
            host.set_ip(loopback);
        }
        let endpoint =
            Endpoint::bind(transport, SocketAddr::new(if host.ip().is_loopback() { loopback } else { any }, 0));
        let links = Links::new(endpoint.map_err(|cause| Error::network(format!("cannot join {host}: {cause}")))?);
        let (nonce, now) = (platform::random_seed(), links.now());
        Ok(Self { links, host, offer, nonce, opened: now, next_knock: now, status: format!("Joining {host}") })
    }

    pub(super) fn status(&self) -> String {
        self.status.clone()
    }

    pub(super) fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        for (from, packet) in self.links.endpoint.receive() {
            // An answer is known by the nonce, and all that follows by the key.
            if from.port() == self.host.port() {
                self.take(from, packet)?;
            }
        }
        let now = self.links.now();
        if self.links.all.is_empty() && now >= self.next_knock {
            self.next_knock = now + KNOCK_EVERY;
            self.links.endpoint.send(&Packet::Knock { protocol: PROTOCOL, nonce: self.nonce }, self.host);
        }
        self.links.send();
        let agreement = self.hear()?;
        if self.links.all.first().map_or(now.saturating_sub(self.opened), |link| link.silence(now)) > PATIENCE {
            return Err(self.refusal("it does not answer. Is it hosting, and is that UDP port open to it?"));
        }
        Ok(agreement)
    }

    fn take(&mut self, from: SocketAddr, packet: Packet) -> Result<(), Error> {
        let is_knocking = |nonce| nonce == self.nonce && self.links.all.is_empty();
        match packet {
            Packet::Refused { nonce, host_protocol } if is_knocking(nonce) => {
                return Err(match host_protocol {
                    PROTOCOL => self.refusal("its match has begun"),
                    other => self.refusal(&format!("it speaks protocol {other}, and this game {PROTOCOL}")),
                });
            }
            Packet::Admitted { nonce, key } if is_knocking(nonce) => {
                let mut link = Link::new(self.host, key, false, self.links.now());
                link.source = from;
                self.links.all.push(link);
                self.links.tell_all(&Message::Hello(self.offer.clone()));
            }
            Packet::Data(data) => _ = self.links.deliver(from, &data),
            _ => {}
        }
        Ok(())
    }

    /// The messages after `Start` are left for the session.
    fn hear(&mut self) -> Result<Option<Agreement>, Error> {
        while let Some(message) = self.links.all.first_mut().and_then(Link::next_message) {
            match message {
                Message::Seated { taken, players } => {
                    self.status = format!("Joined {}: {taken} of {players} players", self.host);
                }
                Message::Start(agreement) if is_sound(&agreement) => return Ok(Some(agreement)),
                Message::Bye(Some(failure)) => return Err(failure.into()),
                _ => return Err(self.refusal("it has stopped hosting")),
            }
        }
        Ok(None)
    }

    fn refusal(&self, cause: &str) -> Error {
        Error::network(format!("cannot join {}: {cause}", self.host))
    }
}

fn is_sound(agreement: &Agreement) -> bool {
    agreement.greetings.len() <= PLAYERS && (1..agreement.greetings.len()).contains(&agreement.player)
}
