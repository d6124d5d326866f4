//! Datagrams: a signature, a `Packet`, and a CRC-32 of both.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};

use bincode::Options;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::message::Routed;

const SIGNATURE: &[u8; 4] = b"TTCK";
/// Goes up with each change to what is sent. `Knock` and `Refused` stay as they are, so that any two can tell.
pub(super) const PROTOCOL: u32 = 1;
const LARGEST: usize = 1 << 16;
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
    pub(super) messages: Vec<Routed>,
}

pub(super) struct Socket {
    udp: UdpSocket,
    buffer: Vec<u8>,
}

impl Socket {
    pub(super) fn bind(address: SocketAddr) -> io::Result<Self> {
        let udp = UdpSocket::bind(address)?;
        udp.set_nonblocking(true)?;
        Ok(Self { udp, buffer: vec![0; LARGEST] })
    }

    pub(super) fn address(&self) -> io::Result<SocketAddr> {
        self.udp.local_addr()
    }

    /// A packet that cannot be sent is as one that was lost.
    pub(super) fn send(&self, packet: &Packet, to: SocketAddr) {
        let mut datagram = [SIGNATURE, &encode(packet)[..]].concat();
        datagram.extend(crc32fast::hash(&datagram).to_le_bytes());
        let _ = self.udp.send_to(&datagram, to);
    }

    /// Those that are waiting and whole, each after its sender.
    pub(super) fn receive(&mut self) -> Vec<(SocketAddr, Packet)> {
        let mut packets = Vec::new();
        for _ in 0..MOST_AT_ONCE {
            match self.udp.recv_from(&mut self.buffer) {
                Ok((length, from)) => packets.extend(open(&self.buffer[..length]).map(|packet| (from, packet))),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier packet found nobody.
                Err(_) => {}
            }
        }
        packets
    }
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
