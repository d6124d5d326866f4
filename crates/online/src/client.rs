//! The transport that a game plays over.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod line;
mod place;
mod room;
mod signalling;

use std::io;

use truetick_core::Config;
use truetick_net::{NetConfig, Socket, Transport, Udp};

#[cfg(target_family = "wasm")]
use self::browser as system;
#[cfg(not(target_family = "wasm"))]
use self::desktop as system;
use self::place::{Place, Role};
use self::room::Room;

/// WebRTC for an address such as `wss://example.com` or a link, and on a desktop UDP for any other.
#[derive(Clone, Debug, Default)]
pub struct Online {
    server: Option<String>,
}

/// The methods that this crate adds to [`Config`].
///
/// ```
/// # use {truetick_core::*, truetick_online::*};
/// let config = Config::new("Sumo").server("wss://example.com");
/// ```
pub trait OnlineConfig {
    /// The game's signalling server, such as `"wss://example.com"`. An empty address or a bare code then means that one.
    ///
    /// A page uses no server but this and the one that it came from, whatever a link says.
    #[must_use]
    fn server(self, address: &str) -> Self;
}

impl OnlineConfig for Config {
    fn server(self, address: &str) -> Self {
        self.transport(Online { server: Some(address.into()) })
    }
}

impl Online {
    fn open(&self, address: &str, room: &str, role: Role) -> io::Result<Box<dyn Socket>> {
        match (Place::find(address, role, self.server.as_deref(), system::page().as_deref())?, role) {
            (Some(place), _) => Ok(Box::new(Room::open(place, room, role))),
            (None, Role::Host) => Udp.listen(address, room),
            (None, Role::Guest) => Udp.connect(address, room),
        }
    }
}

impl Transport for Online {
    fn listen(&self, address: &str, room: &str) -> io::Result<Box<dyn Socket>> {
        self.open(address, room, Role::Host)
    }

    fn connect(&self, address: &str, room: &str) -> io::Result<Box<dyn Socket>> {
        self.open(address, room, Role::Guest)
    }
}
