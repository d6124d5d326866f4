//! Datagrams: a signature, a `Packet`, and a CRC-32 of both.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bincode::Options;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::transport::{Socket, Transport};

const SIGNATURE: &[u8; 4] = b"TTCK";
/// Goes up with each change to what is sent. `Knock` and `Refused` stay as they are, so that any two can tell.
pub(super) const PROTOCOL: u32 = 5;
/// The most bytes of a stream in one packet. Every path carries 1,232 in one piece: 1,280, less the headers of IPv6 and UDP.
pub(super) const ROOM: usize = 1232 - 48;
/// A flood cannot hold a frame up for longer than it takes to read this many.
const MOST_AT_ONCE: usize = 4096;

#[derive(Serialize, Deserialize)]
pub(super) enum Packet {
    /// From a machine that wants to join. The answer repeats its `nonce`.
    Knock {
        protocol: u32,
        nonce: u64,
    },
    Refused {
        nonce: u64,
        host_protocol: u32,
    },
    /// The `key` works only from the address that knocked, and nobody who has not seen it can guess it.
    Admitted {
        nonce: u64,
        key: u64,
    },
    Data(Data),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Data {
    pub(super) key: u64,
    /// So that a packet that comes back to its sender is not taken for an answer.
    pub(super) is_from_host: bool,
    /// How much of the other side's stream has arrived.
    pub(super) received: u64,
    /// Where `bytes` lie in the sender's stream.
    pub(super) offset: u64,
    pub(super) bytes: Vec<u8>,
}

/// A socket that carries packets, with its clock.
pub(super) struct Endpoint {
    socket: Box<dyn Socket>,
    pub(super) transport: Arc<dyn Transport>,
}

impl Endpoint {
    pub(super) fn bind(transport: Arc<dyn Transport>, address: SocketAddr) -> io::Result<Self> {
        Ok(Self { socket: transport.bind(address)?, transport })
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.socket.address()
    }

    pub(super) fn now(&self) -> Duration {
        self.transport.now()
    }

    pub(super) fn send(&mut self, packet: &Packet, to: SocketAddr) {
        self.socket.send(&seal(packet), to);
    }

    /// The packets that are waiting and whole, each with its sender.
    pub(super) fn receive(&mut self) -> Vec<(SocketAddr, Packet)> {
        let datagrams = std::iter::from_fn(|| self.socket.receive()).take(MOST_AT_ONCE);
        datagrams.filter_map(|(datagram, from)| Some((from, open(&datagram)?))).collect()
    }
}

fn seal(packet: &Packet) -> Vec<u8> {
    let mut datagram = [SIGNATURE, &encode(packet)[..]].concat();
    datagram.extend(crc32fast::hash(&datagram).to_le_bytes());
    datagram
}

fn open(datagram: &[u8]) -> Option<Packet> {
    let (checked, crc) = datagram.split_last_chunk()?;
    let body = checked.strip_prefix(SIGNATURE)?;
    if crc32fast::hash(checked) == u32::from_le_bytes(*crc) { decode(body) } else { None }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    // Our types hold nothing that bincode refuses.
    bincode::options().serialize(value).unwrap_or_default()
}

/// It takes memory only in proportion to `bytes`.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fullest_packet_travels_in_one_piece() {
        let most = u64::MAX;
        let data = Data { key: most, is_from_host: true, received: most, offset: most, bytes: vec![0; ROOM] };
        assert!(seal(&Packet::Data(data)).len() <= 1232);
    }
}
