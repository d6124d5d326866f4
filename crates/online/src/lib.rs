//! Matches between homes and browsers, over WebRTC.
//!
//! Two machines behind routers cannot simply call each other. They meet in a *room* of a signalling server, which
//! `truetick serve` runs. The server carries their handshake, which tells it nothing of the code. Only once a guest has
//! shown the code do the two learn each other's addresses, and look for a direct way.
//!
//! With the feature `online`, the runtime plays over `Online` by itself. A game needs this crate only to name a server.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// What a machine and the server tell each other.
#[cfg(any(feature = "client", feature = "server"))]
mod signal;

#[cfg(feature = "client")]
mod client;
#[cfg(feature = "server")]
pub mod server;

#[cfg(feature = "client")]
pub use client::{Online, OnlineConfig};
