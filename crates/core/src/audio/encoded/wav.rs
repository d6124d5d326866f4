//! The chunks of a WAV file. Their sizes are often wrong, and symphonia trusts them, so it is given a mended header.

use std::io::{self, Cursor, Read};

use super::loop_points::LoopPoints;
use super::{Fault, foreign};
use crate::limits::FILE_BYTES;

// Format tags.
const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xFFFE;

/// A name and a size.
const CHUNK_HEADER_BYTES: usize = 8;

pub(super) struct Wav {
    format: Format,
    pub(super) data_start: usize,
    data_length: usize,
    /// The number of samples, by the `fact` chunk.
    fact: Option<u32>,
    pub(super) loop_points: LoopPoints,
    /// Why samples are missing.
    pub(super) loss: Option<String>,
}

impl Wav {
    /// `None` if what is at `start` is not a WAV file.
    pub(super) fn parse(file: &[u8], start: usize) -> Result<Option<Self>, Fault> {
        if !file[start..].starts_with(b"RIFF") || file.get(start + 8..start + 12) != Some(b"WAVE") {
            return Ok(None);
        }
        let chunks = || std::iter::successors(Chunk::at(file, start + 12), |chunk| chunk.next(file));
        let find = |name: &[u8]| chunks().find(|chunk| chunk.name == name);
        let format = find(b"fmt ").ok_or_else(|| Fault::in_header("it has no `fmt` chunk"))?;
        let data = find(b"data").ok_or_else(|| Fault::in_header("it has no `data` chunk"))?;
        Ok(Some(Self {
            format: Format::parse(format.body)?,
            data_start: data.start,
            data_length: data.body.len(),
            fact: find(b"fact").and_then(|fact| u32_at(fact.body, 0)),
            loop_points: find(b"smpl").and_then(|sampler| first_loop(sampler.body)).unwrap_or_default(),
            loss: (data.missing > 0).then(|| format!("it is cut short by {} bytes", data.missing)),
        }))
    }

    /// A file with only the format and the samples, which `data` starts at. A short last block of ADPCM is filled up.
    pub(super) fn mended<R: Read>(&self, data: R) -> impl Read + use<R> {
        let padded = match self.format.adpcm_samples(self.data_length % self.format.block_bytes) {
            Some(1..) => self.data_length.next_multiple_of(self.format.block_bytes),
            _ => self.data_length,
        };
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let format = &self.format.chunk[..];
        let chunks = [b"WAVEfmt ", &size(format.len())[..], format, b"data", &size(padded)].concat();
        let header = [b"RIFF", &size(chunks.len() + padded)[..], &chunks].concat();
        let padding = io::repeat(0).take((padded - self.data_length) as u64);
        Cursor::new(header).chain(data.take(self.data_length as u64)).chain(padding)
    }

    /// How many of the `decoded` samples are the sound's. ADPCM comes in whole blocks.
    pub(super) fn without_padding(&self, decoded: usize) -> usize {
        let Some(in_block) = self.format.adpcm_samples(self.format.block_bytes) else { return decoded };
        let in_last = self.format.adpcm_samples(self.data_length % self.format.block_bytes).unwrap_or(0);
        let stored = decoded.min(self.data_length / self.format.block_bytes * in_block + in_last);
        let fact = self.fact.map(|count| count as usize);
        fact.filter(|&count| count <= stored && stored - count < in_block).unwrap_or(stored)
    }
}

struct Chunk<'a> {
    name: &'a [u8],
    /// Of its body, in the file.
    start: usize,
    body: &'a [u8],
    /// How many bytes of it lie past the file's end.
    missing: usize,
}

impl<'a> Chunk<'a> {
    fn at(file: &'a [u8], position: usize) -> Option<Self> {
        let (header, rest) = file.get(position..)?.split_at_checked(CHUNK_HEADER_BYTES)?;
        let name = &header[..4];
        let mut size = u32_at(header, 4)? as usize;
        // A program that writes to a pipe, or is killed, leaves a size of zero or a huge one.
        if name == b"data" && (size as u64 > FILE_BYTES.most || size == 0 && !starts_with_chunk(rest)) {
            size = rest.len();
        }
        let body = &rest[..size.min(rest.len())];
        Some(Self { name, start: position + CHUNK_HEADER_BYTES, body, missing: size - body.len() })
    }

    fn next(&self, file: &'a [u8]) -> Option<Self> {
        let end = self.start + self.body.len();
        // A chunk of an odd size has a byte of padding, which some programs forget.
        let is_padded = self.body.len() % 2 == 1 && !starts_with_chunk(&file[end..]);
        Self::at(file, end + usize::from(is_padded))
    }
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    let Some((header, rest)) = bytes.split_at_checked(CHUNK_HEADER_BYTES) else { return false };
    let has_name = header[..4].iter().all(|&byte| byte.is_ascii_alphanumeric() || b" _".contains(&byte));
    has_name && u32_at(header, 4).is_some_and(|size| size as usize <= rest.len())
}

struct Format {
    tag: u16,
    channels: usize,
    block_bytes: usize,
    /// With the length that symphonia expects.
    chunk: Vec<u8>,
}

impl Format {
    fn parse(body: &[u8]) -> Result<Self, Fault> {
        let Some(common) = body.first_chunk::<16>() else {
            return Err(Fault::in_header("its `fmt` chunk ends too soon"));
        };
        let field = |offset: usize| u16::from_le_bytes([common[offset], common[offset + 1]]);
        let (tag, channels, block_bytes) = (field(0), field(2), field(12));
        let chunk = match tag {
            PCM | FLOAT => common.to_vec(),
            // With an empty extension.
            A_LAW | MU_LAW => [&common[..], &[0, 0]].concat(),
            EXTENSIBLE => body[..body.len().min(40)].to_vec(),
            MS_ADPCM | IMA_ADPCM => body.to_vec(),
            other => return Err(foreign::refuse_wav(other)),
        };
        Ok(Self { tag, channels: channels.max(1).into(), block_bytes: block_bytes.max(1).into(), chunk })
    }

    /// How many samples the first `bytes` of a block hold, if it is ADPCM.
    fn adpcm_samples(&self, bytes: usize) -> Option<usize> {
        // Each channel has a header. Then they take turns with a group of samples, at two a byte.
        let (header_bytes, samples_in_header, group) = match self.tag {
            MS_ADPCM => (7, 2, 1),
            IMA_ADPCM if self.channels == 1 => (4, 1, 1),
            IMA_ADPCM => (4, 1, 8),
            _ => return None,
        };
        let Some(after_header) = bytes.checked_sub(header_bytes * self.channels) else { return Some(0) };
        let groups = 2 * after_header / self.channels / group;
        Some(samples_in_header + groups * group)
    }
}

/// From a `smpl` chunk, in which a loop's end is its last sample.
fn first_loop(sampler: &[u8]) -> Option<LoopPoints> {
    let (count, start, last) = (u32_at(sampler, 28)?, u32_at(sampler, 44)?, u32_at(sampler, 48)?);
    (count > 0 && last > 0).then(|| LoopPoints::new(start.into(), u64::from(last) + 1))
}

fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}
