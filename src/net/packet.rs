//! Datagrams: a signature, a `Packet`, and a CRC-32 of both.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};

use bincode::Options;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::message::Routed;

const SIGNATURE: &[u8; 4] = b"TTCK";
/// Goes up with each change to what is sent. `Knock` and `Refused` stay as they are, so that any two can tell.
pub(super) const PROTOCOL: u32 = 2;
const LARGEST: usize = 1 << 16;
/// What every path carries in one piece: 1,280 bytes, less the headers of IPv6 and UDP.
const LONGEST_WHOLE: usize = 1232;
/// Of that, what is left for the bytes and the messages of a `Data`.
const ROOM: usize = LONGEST_WHOLE - 48;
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

impl Data {
    /// Moves the messages that do not fit to further packets, in order. One that fits in none goes alone.
    pub(super) fn split(mut self) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut used = self.bytes.len();
        for message in std::mem::take(&mut self.messages) {
            let size = encoded_len(&message);
            if used > 0 && used + size > ROOM {
                let next = Self { bytes: Vec::new(), messages: Vec::new(), ..self };
                parts.push(std::mem::replace(&mut self, next));
                used = 0;
            }
            used += size;
            self.messages.push(message);
        }
        parts.push(self);
        parts
    }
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
        let _ = self.udp.send_to(&seal(packet), to);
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

fn encoded_len(value: &impl Serialize) -> usize {
    bincode::options().serialized_size(value).unwrap_or_default() as usize
}

/// It takes memory only in proportion to `bytes`.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    bincode::options().deserialize(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::super::message::{Inputs, Message};
    use super::*;

    /// With the longest header, and a message from each player in turn.
    fn data(bytes: usize, sizes: &[usize]) -> Data {
        let routed = |(from, &size)| {
            let inputs = Inputs { first: 0, last: 0, packed: vec![0; size] };
            Routed { from, to: 0, message: Message::Inputs { inputs, ack: 0 } }
        };
        let messages = sizes.iter().enumerate().map(routed).collect();
        let (key, received, offset) = (u64::MAX, u64::MAX, u64::MAX);
        Data { key, is_from_host: true, received, offset, bytes: vec![0; bytes], messages }
    }

    fn senders(parts: &[Data]) -> Vec<Vec<usize>> {
        parts.iter().map(|part| part.messages.iter().map(|routed| routed.from).collect()).collect()
    }

    #[test]
    fn split_packets_hold_everything_once_and_travel_whole() {
        for size in 0..1170 {
            let parts = data(512, &[size; 3]).split();
            assert_eq!(senders(&parts).concat(), [0, 1, 2]);
            assert_eq!(parts.iter().map(|part| part.bytes.len()).sum::<usize>(), 512);
            assert!(parts.into_iter().all(|part| seal(&Packet::Data(part)).len() <= LONGEST_WHOLE), "{size}");
        }
    }

    #[test]
    fn only_what_does_not_fit_takes_another_packet() {
        assert_eq!(senders(&data(512, &[200; 3]).split()), [vec![0, 1, 2]]);
        assert_eq!(senders(&data(512, &[300; 3]).split()), [vec![0, 1], vec![2]]);
        assert_eq!(senders(&data(0, &[3000, 10]).split()), [vec![0], vec![1]]);
    }
}
