//! The network that the core's loop is given.

use std::sync::Arc;
use std::time::Duration;

use truetick_core::host::network::{self, Network, Offer};
use truetick_core::{Config, Error};

use crate::lobby::Lobby;
use crate::transport::{Transport, Udp};

/// The methods that this crate adds to [`Config`].
pub trait NetConfig {
    /// The sockets and the clock that matches use, in place of the system's.
    #[must_use]
    fn transport(self, transport: impl Transport) -> Self;
}

impl NetConfig for Config {
    fn transport(self, transport: impl Transport) -> Self {
        self.network(Over(Arc::new(transport)))
    }
}

/// Matches over the system's UDP, by its clock. The runtime uses this unless a game names another.
pub fn udp() -> impl Network {
    Over(Arc::new(Udp::new()))
}

#[derive(Debug)]
struct Over(Arc<dyn Transport>);

impl Network for Over {
    fn host(&self, address: &str, players: usize, seed: u64, offer: Offer) -> Result<Box<dyn network::Lobby>, Error> {
        Ok(Box::new(Lobby::host(Arc::clone(&self.0), address, players, seed, offer)?))
    }

    fn join(&self, address: &str, offer: Offer) -> Result<Box<dyn network::Lobby>, Error> {
        Ok(Box::new(Lobby::join(Arc::clone(&self.0), address, offer)?))
    }

    fn wait(&self, time: Duration) {
        self.0.wait(time);
    }
}
