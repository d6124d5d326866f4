//! What a machine and the server tell each other, as JSON over a WebSocket.
//!
//! A machine asks for `?host=ROOM` or `?join=ROOM`. The server gives each guest a number, and the host has `HOST`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) const HOST: u64 = 0;
/// The server repeats `Opened` several times in this long. Either end gives the other up after as much silence.
pub(crate) const PATIENCE: Duration = Duration::from_secs(25);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum ToServer {
    /// All that a guest sends goes to the host.
    Relay { to: u64, parcel: Parcel },
    /// From the host: that guest has shown the code.
    Trust { guest: u64 },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum FromServer {
    Opened,
    /// The server closes the connection after it.
    Refused {
        cause: String,
        is_taken: bool,
    },
    Relayed {
        from: u64,
        parcel: Parcel,
    },
    /// Both ends are to look for a way to each other.
    Connect {
        peer: u64,
        ice: Ice,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Parcel {
    /// One of the handshake's.
    Datagram(Vec<u8>),
    /// One of WebRTC's, as JSON.
    Signal(String),
}

/// The STUN and TURN servers to use.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ice {
    pub(crate) urls: Vec<String>,
    pub(crate) username: Option<String>,
    pub(crate) credential: Option<String>,
}

pub(crate) fn to_json(message: &impl Serialize) -> String {
    // These types hold nothing that JSON refuses.
    serde_json::to_string(message).unwrap_or_default()
}
