//! Bytes that arrive whole and in order, over packets that may not. What is not acknowledged is simply sent again.

use std::collections::{BTreeMap, VecDeque};

use crate::handshake::OVERHEAD;
use crate::transport::LONGEST_DATAGRAM;

/// The most bytes of a stream in one datagram. The link's own fields take the rest.
pub(super) const SEGMENT: usize = LONGEST_DATAGRAM - OVERHEAD - 32;
/// How far past the acknowledged bytes a sender goes.
const WINDOW: usize = 16 * SEGMENT;
/// A peer that announces a longer frame is broken.
const LONGEST_FRAME: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Outgoing {
    acknowledged: u64,
    waiting: VecDeque<u8>,
}

pub(super) struct Segment {
    pub(super) offset: u64,
    pub(super) bytes: Vec<u8>,
}

/// The bytes that the other end will take out as one piece, `content`.
pub(super) fn frame(content: &[u8]) -> Vec<u8> {
    [&(content.len() as u32).to_le_bytes(), content].concat()
}

impl Outgoing {
    pub(super) fn push(&mut self, frames: &[u8]) {
        self.waiting.extend(frames);
    }

    pub(super) fn acknowledge(&mut self, received: u64) {
        if let Some(count) = received.checked_sub(self.acknowledged).filter(|&count| count <= self.waiting.len() as u64)
        {
            self.waiting.drain(..count as usize);
            self.acknowledged = received;
        }
    }

    pub(super) fn is_delivered(&self) -> bool {
        self.waiting.is_empty()
    }

    /// All that may be sent now. There is always a first, which may be empty.
    pub(super) fn segments(&self) -> impl Iterator<Item = Segment> {
        let end = self.waiting.len().min(WINDOW);
        (0..end.max(1)).step_by(SEGMENT).map(move |start| Segment {
            offset: self.acknowledged + start as u64,
            bytes: self.waiting.range(start..end.min(start + SEGMENT)).copied().collect(),
        })
    }
}

#[derive(Default)]
pub(super) struct Incoming {
    received: u64,
    unread: VecDeque<u8>,
    /// The bytes that came before their turn, by their offset.
    early: BTreeMap<u64, u8>,
}

/// The stream holds what no sender would write.
pub(super) struct Broken;

impl Incoming {
    pub(super) fn received(&self) -> u64 {
        self.received
    }

    pub(super) fn add(&mut self, offset: u64, bytes: &[u8]) {
        let window = self.received..self.received + WINDOW as u64;
        if offset >= window.end {
            return;
        }
        let known = self.received.saturating_sub(offset).min(bytes.len() as u64);
        if offset <= self.received && self.early.is_empty() {
            self.unread.extend(&bytes[known as usize..]);
            self.received += bytes.len() as u64 - known;
            return;
        }
        let fresh = (offset + known..window.end).zip(bytes[known as usize..].iter().copied());
        self.early.extend(fresh);
        while let Some(byte) = self.early.remove(&self.received) {
            self.unread.push_back(byte);
            self.received += 1;
        }
    }

    pub(super) fn pop_frame(&mut self) -> Result<Option<Vec<u8>>, Broken> {
        let Some((length, rest)) = self.unread.make_contiguous().split_first_chunk() else { return Ok(None) };
        let length = u32::from_le_bytes(*length) as usize;
        if length > LONGEST_FRAME {
            return Err(Broken);
        }
        let frame = rest.get(..length).map(<[u8]>::to_vec);
        if frame.is_some() {
            self.unread.drain(..size_of::<u32>() + length);
        }
        Ok(frame)
    }
}
