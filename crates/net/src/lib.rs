//! What a match sends its packets through, and tells the time by.
//!
//! By default that is UDP and the system's clock. A test gives [`Config::transport`](NetConfig::transport) a
//! [`Transport`] of its own, so that its machines play in memory, on one thread, and the same way every time. A game
//! can do the same to carry its packets another way.
//!
//! This one loses every packet, and its time passes only when a machine waits. So the guest gives up at once, after 30
//! of its seconds:
//!
//! ```
//! use std::net::SocketAddr;
//! use std::sync::Mutex;
//! use std::time::Duration;
//! # mod truetick { pub mod net { pub use ::truetick_net::*; } pub mod prelude { pub use {truetick_core::prelude::*, truetick_net::NetConfig}; } }
//! use truetick::net::{Socket, Transport};
//! use truetick::prelude::*;
//!
//! #[derive(Debug, Default)]
//! struct Unplugged(Mutex<Duration>);
//!
//! struct DeadSocket(SocketAddr);
//!
//! impl Transport for Unplugged {
//!     fn bind(&self, address: SocketAddr) -> std::io::Result<Box<dyn Socket>> {
//!         Ok(Box::new(DeadSocket(address)))
//!     }
//!     fn now(&self) -> Duration {
//!         *self.0.lock().unwrap()
//!     }
//!     fn wait(&self, time: Duration) {
//!         *self.0.lock().unwrap() += time;
//!     }
//! }
//!
//! impl Socket for DeadSocket {
//!     fn address(&self) -> SocketAddr {
//!         self.0
//!     }
//!     fn send(&mut self, _: &[u8], _: SocketAddr) {}
//!     fn receive(&mut self) -> Option<(Vec<u8>, SocketAddr)> {
//!         None
//!     }
//! }
//! # struct Game;
//! # impl App for Game {
//! #     fn init(_: &mut Context) -> AppResult<Self> { Ok(Self) }
//! #     fn update(&mut self, _: &mut Context) -> AppResult { Ok(()) }
//! #     fn render(&self, _: &mut Frame, _: Alpha) {}
//! # }
//!
//! let config = Config::new("Duel").transport(Unplugged::default()).with_args_from(["--join", "192.0.2.1:7000"]);
//! assert!(Headless::<Game>::new(config).unwrap_err().to_string().contains("does not answer"));
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// Every machine talks to the host alone, which passes input on. So only the host needs an open port, and its word on
// when a player was lost holds for all. Each part below uses only those above it.

// The sockets and the clock.
mod transport;

// Frames and checks a datagram.
mod packet;

// Bytes that arrive whole and in order.
mod stream;

// Every player's inputs, and which ticks to run and to take back.
mod inputs;

// What machines tell each other.
mod message;

// The connection between the host and one guest.
mod link;

// Seats the machines, if they have the same terms.
mod lobby;

// Compares assets and checksums.
mod audit;
// Names the field in which two machines differ.
mod inquest;

// Joins them for the length of a match.
mod playing;

// Opens lobbies for the core's loop.
mod network;

pub use network::{NetConfig, udp};
pub use transport::{Socket, Transport};
