//! Before a match: the machines find each other, and agree.

mod guest;
mod host;

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use truetick_core::Error;
use truetick_core::host::network::{self, Agreement, Offer, Peers};
use truetick_core::host::platform;

use self::guest::Guest;
use self::host::Host;
use super::playing::Match;
use super::transport::Transport;

pub(crate) enum Lobby {
    Host(Host),
    /// The host's name is being looked up, which can take seconds.
    LookingUp {
        name: String,
        found: Receiver<Result<SocketAddr, Error>>,
        offer: Offer,
        transport: Arc<dyn Transport>,
    },
    Guest(Guest),
}

impl Lobby {
    pub(crate) fn host(
        transport: Arc<dyn Transport>,
        address: &str,
        players: usize,
        seed: u64,
        offer: Offer,
    ) -> Result<Self, Error> {
        Host::open(transport, resolve(address)?, players, seed, offer).map(Self::Host)
    }

    pub(crate) fn join(transport: Arc<dyn Transport>, address: &str, offer: Offer) -> Result<Self, Error> {
        if let Ok(address) = address.parse() {
            return Guest::open(transport, address, offer).map(Self::Guest);
        }
        let ((answer, found), name) = (channel(), address.to_owned());
        let look_up = move || _ = answer.send(resolve(&name));
        platform::spawn("lookup", look_up)
            .map_err(|cause| Error::network(format!("cannot find {address}: {cause}")))?;
        Ok(Self::LookingUp { name: address.to_owned(), found, offer, transport })
    }
}

impl network::Lobby for Lobby {
    fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        match self {
            Self::Host(host) => Ok(host.poll()),
            Self::Guest(guest) => guest.poll(),
            Self::LookingUp { found, offer, transport, .. } => {
                if let Ok(address) = found.try_recv() {
                    *self = Self::Guest(Guest::open(Arc::clone(transport), address?, offer.clone())?);
                }
                Ok(None)
            }
        }
    }

    fn status(&self) -> String {
        match self {
            Self::Host(host) => host.status(),
            Self::LookingUp { name, .. } => format!("Looking for {name}"),
            Self::Guest(guest) => guest.status(),
        }
    }

    fn into_match(self: Box<Self>, agreement: &Agreement, tick_rate: u32) -> Result<Box<dyn Peers>, Error> {
        let links = match *self {
            Self::Host(host) => host.links,
            Self::Guest(guest) => guest.links,
            Self::LookingUp { .. } => return Err(Error::network("the match has no host")),
        };
        Ok(Box::new(Match::new(links, agreement, tick_rate)))
    }
}

/// Of several, IPv4 is taken, since that is what `0.0.0.0` hosts on.
fn resolve(address: &str) -> Result<SocketAddr, Error> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::network(format!("cannot use the address {address:?}: {cause}; write it as 192.168.1.5:7000"))
    };
    let found = address.to_socket_addrs().map_err(|cause| refuse(&cause))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| refuse(&"no machine has that name"))
}
