//! Rollback play: invitations, encryption, lobbies, and every player's input on every machine.
//!
//! A match sends its packets through a [`Transport`], which is [`Udp`] by default. A game gives
//! [`Config::transport`](NetConfig::transport) one of its own to use a store's sockets. A test does so to play in memory,
//! on one thread, and the same way every time. Whatever the transport, the packets are encrypted.
//!
//! This one loses every packet, and its time passes only when a machine waits. So the guest gives up at once, after 30
//! of its seconds:
//!
//! ```
//! use std::sync::Mutex;
//! use std::time::Duration;
//! # mod truetick { pub mod net { pub use ::truetick_net::*; } pub mod prelude { pub use {truetick_core::prelude::*, truetick_net::NetConfig}; } }
//! use truetick::net::{Peer, Socket, Transport};
//! use truetick::prelude::*;
//!
//! #[derive(Debug, Default)]
//! struct Unplugged(Mutex<Duration>);
//!
//! struct DeadSocket;
//!
//! impl Transport for Unplugged {
//!     fn listen(&self, _address: &str, _room: &str) -> std::io::Result<Box<dyn Socket>> {
//!         Ok(Box::new(DeadSocket))
//!     }
//!     fn connect(&self, _address: &str, _room: &str) -> std::io::Result<Box<dyn Socket>> {
//!         Ok(Box::new(DeadSocket))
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
//!     fn invitation(&self, code: &str) -> String {
//!         format!("nowhere/{code}")
//!     }
//!     fn send(&mut self, _: &[u8], _: Peer) {}
//!     fn receive(&mut self) -> Option<(Vec<u8>, Peer)> {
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
//! let config = Config::new("Duel").transport(Unplugged::default()).with_args_from(["--join", "nowhere/K7QD2MXW9RTB"]);
//! assert!(Headless::<Game>::new(config).unwrap_err().to_string().contains("does not answer"));
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// Every machine talks to the host alone, which passes input on. So only the host has to be reachable, and its word on
// when a player was lost holds for all. Each part below uses only those above it.

// The sockets and the clock.
mod transport;
mod udp;

// An address with a code.
mod invitation;

// Turns a shared code into keys, and encrypts with them.
mod handshake;

// The datagrams of the handshake.
mod packet;

// Bytes that arrive whole and in order.
mod stream;

// The input delay and the speed that suit the line.
mod pacing;

// Every player's inputs, and which ticks to run and to take back.
mod inputs;

// What machines tell each other.
mod message;

// The connection between the host and one guest.
mod link;

// Lets in the machines that have the code and the same game.
mod gate;

// The two sides of a lobby.
mod guest;
mod host;

// The two sides of joining a match that has begun.
mod comeback;
mod latecomers;

// Compares assets and checksums.
mod audit;
// Names the field in which two machines differ.
mod inquest;

// Joins them for the length of a match.
mod playing;

// Opens lobbies for the core's loop.
mod network;

pub use network::{NetConfig, over};
pub use transport::{LONGEST_DATAGRAM, Peer, Socket, Transport};
pub use udp::Udp;
