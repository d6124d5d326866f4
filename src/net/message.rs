//! GGRS's messages, whose fields are private: what of them is sent, and mirrors through which they are read and made.

use serde::{Deserialize, Serialize};

/// A message on its way from one player to another.
#[derive(Serialize, Deserialize)]
pub(super) struct Routed {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) message: Message,
}

/// The lobby and the links do the work of GGRS's other messages.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Message {
    /// All that are not acknowledged. `ack` is the newest tick that the sender has of the receiver's.
    Inputs {
        inputs: Inputs,
        ack: i32,
    },
    Ack(i32),
    Ping {
        advantage: i16,
        sent_at: u64,
    },
    Pong {
        sent_at: u64,
    },
}

/// The inputs of the ticks from `first` to `last`. Each is its length and its XOR with the one before, and then runs of
/// equal bytes are packed.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Inputs {
    pub(super) first: i32,
    pub(super) last: i32,
    pub(super) packed: Vec<u8>,
}

impl Message {
    pub(super) fn is_newer_than(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Inputs { inputs: one, .. }, Self::Inputs { inputs: other, .. }) => one.last > other.last,
            _ => false,
        }
    }
}

impl Inputs {
    /// `before` is the input of the tick before `first`.
    pub(super) fn pack(first: i32, before: &[u8], inputs: &[Vec<u8>]) -> Self {
        let mut bytes = Vec::new();
        for (input, before) in inputs.iter().zip(std::iter::once(before).chain(inputs.iter().map(Vec::as_slice))) {
            bytes.extend((input.len() as u16).to_le_bytes());
            bytes.extend(xor(input, before));
        }
        Self { first, last: first + inputs.len() as i32 - 1, packed: bitfield_rle::encode(bytes) }
    }

    /// `None` unless it holds just the `count` inputs, each as long as `before`.
    pub(super) fn unpack(&self, before: &[u8], count: usize) -> Option<Vec<Vec<u8>>> {
        let length = (before.len() as u16).to_le_bytes();
        let record = length.len() + before.len();
        let bytes = expand(&self.packed, count * record).filter(|bytes| bytes.len() == count * record)?;
        let mut input = before.to_vec();
        let next = |record: &[u8]| {
            input = xor(record.strip_prefix(&length)?, &input).collect();
            Some(input.clone())
        };
        bytes.chunks(record).map(next).collect()
    }
}

fn xor(one: &[u8], other: &[u8]) -> impl Iterator<Item = u8> {
    one.iter().zip(other).map(|(one, other)| one ^ other)
}

/// Undoes `bitfield_rle::encode`, up to `most` bytes. That crate's own decoder panics on damage, and takes any memory.
fn expand(mut packed: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        // A header is a LEB128. Its lowest bit marks a run, whose next bit tells ones from zeros; the rest is a length.
        let digits = packed.iter().take(4).position(|&byte| byte < 0x80)? + 1;
        let header = packed[..digits].iter().rev().fold(0, |number, &byte| number << 7 | usize::from(byte & 0x7f));
        packed = &packed[digits..];
        let is_run = header & 1 != 0;
        let length = if is_run { header >> 2 } else { header >> 1 };
        if length > most - bytes.len() {
            return None;
        }
        if is_run {
            bytes.resize(bytes.len() + length, if header & 2 != 0 { u8::MAX } else { 0 });
        } else {
            bytes.extend(packed.split_off(..length)?);
        }
    }
    Some(bytes)
}

/// The layout of `ggrs::Message`.
#[derive(Serialize, Deserialize)]
struct Mirror {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { players: Vec<PlayerStatus>, wants_disconnect: bool, first: i32, ack: i32, packed: Vec<u8> },
    InputAck(i32),
    QualityReport { advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport { checksum: u128, tick: i32 },
    KeepAlive,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PlayerStatus {
    pub(super) is_disconnected: bool,
    pub(super) last_tick: i32,
}

impl Body {
    pub(super) fn of(message: &ggrs::Message) -> Option<Self> {
        bincode::deserialize::<Mirror>(&bincode::serialize(message).ok()?).ok().map(|mirror| mirror.body)
    }

    pub(super) fn into_message(self) -> Option<ggrs::Message> {
        bincode::deserialize(&bincode::serialize(&Mirror { magic: 1, body: self }).ok()?).ok()
    }
}
