//! The network that the core's loop is given.

use std::sync::Arc;
use std::time::Duration;

use truetick_core::host::network::{Agreement, Lobby, Network, Offer, Peers, Players, Timing};
use truetick_core::{Config, Error, LobbyView};

use crate::guest::{Dial, Guest};
use crate::host::Host;
use crate::message::Hello;
use crate::playing::Match;
use crate::transport::Transport;

/// The methods that this crate adds to [`Config`].
///
/// ```
/// # use {truetick_core::*, truetick_net::*};
/// fn over(sockets: impl Transport) -> Config {
///     Config::new("Sumo").transport(sockets)
/// }
/// ```
pub trait NetConfig {
    /// The sockets and the clock that matches use, in place of the system's.
    #[must_use]
    fn transport(self, transport: impl Transport) -> Self;
}

impl NetConfig for Config {
    fn transport(self, transport: impl Transport) -> Self {
        self.network(over(transport))
    }
}

/// Matches over that `transport`, for a runtime to lend its loop.
pub fn over(transport: impl Transport) -> impl Network {
    Over(Arc::new(transport))
}

#[derive(Debug)]
struct Over(Arc<dyn Transport>);

impl Network for Over {
    fn host(&self, address: &str, players: Players, seed: u64, offer: Offer) -> Result<Box<dyn Lobby>, Error> {
        Ok(Box::new(Host::open(Arc::clone(&self.0), address, players, seed, offer)?))
    }

    fn join(&self, invitation: &str, is_spectator: bool, offer: Offer) -> Result<Box<dyn Lobby>, Error> {
        Ok(Box::new(Dial::new(Arc::clone(&self.0), invitation, Hello { offer, is_spectator, seat: None })?.call()?))
    }

    fn wait(&self, time: Duration) {
        self.0.wait(time);
    }
}

impl Lobby for Host {
    fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        self.poll()
    }

    fn view(&self) -> LobbyView {
        self.view()
    }

    fn start(&mut self) {
        self.start();
    }

    fn into_match(self: Box<Self>, agreement: &Agreement, timing: Timing) -> Box<dyn Peers> {
        Box::new(Match::at_host(*self, agreement, timing))
    }
}

impl Lobby for Guest {
    fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        self.poll()
    }

    fn view(&self) -> LobbyView {
        self.view()
    }

    fn start(&mut self) {}

    fn into_match(self: Box<Self>, agreement: &Agreement, timing: Timing) -> Box<dyn Peers> {
        Box::new(Match::at_guest(*self, agreement, timing))
    }
}
