//! The datagrams that come before there are keys: a signature, a `Packet`, and a CRC-32 of both.

use bincode::Options;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::handshake::Challenge;

const SIGNATURE: &[u8; 4] = b"TTCK";
/// Goes up with each change to what is sent. `Knock` and `Refused` stay as they are, so that any two can tell.
pub(crate) const PROTOCOL: u32 = 6;

/// Each answer of the host's repeats the guest's `nonce`, so only a machine on the path can forge one.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Packet {
    /// From a machine that wants to join.
    Knock {
        protocol: u32,
        nonce: u64,
    },
    Refused {
        nonce: u64,
        host_protocol: u32,
    },
    /// The `cookie` works only from the address that knocked, so it shows that the guest receives there.
    Answered {
        nonce: u64,
        cookie: u64,
    },
    Guess {
        nonce: u64,
        cookie: u64,
        guess: Vec<u8>,
    },
    Challenge {
        nonce: u64,
        challenge: Challenge,
    },
    Proof {
        nonce: u64,
        proof: Vec<u8>,
    },
}

impl Packet {
    pub(crate) fn to_datagram(&self) -> Vec<u8> {
        let mut datagram = [SIGNATURE, &encode(self)[..]].concat();
        datagram.extend(crc32fast::hash(&datagram).to_le_bytes());
        datagram
    }

    pub(crate) fn from_datagram(datagram: &[u8]) -> Option<Self> {
        let (checked, crc) = datagram.split_last_chunk()?;
        let body = checked.strip_prefix(SIGNATURE)?;
        if crc32fast::hash(checked) == u32::from_le_bytes(*crc) { decode(body) } else { None }
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    // Our types hold nothing that bincode refuses.
    bincode::options().serialize(value).unwrap_or_default()
}

/// It takes memory only in proportion to `bytes`.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}
