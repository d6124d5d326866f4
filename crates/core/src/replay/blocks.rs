//! The outer layer of a file: a signature, a version, and blocks that can tell a torn end from damage.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::Error;
use crate::limits;

pub(super) const SIGNATURE: &[u8; 10] = b"\x89TRUETICK\n";
/// The one that is written. Every earlier one is read.
pub(super) const VERSION: u16 = 2;

/// Each block's CRC goes on from the one before, so that a block cannot be lost or moved unseen.
fn chain(crc: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(crc);
    hasher.update(bytes);
    hasher.finalize()
}

/// A place between two blocks.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    /// In the file.
    pub(super) offset: usize,
    crc: u32,
}

impl Seam {
    const FIRST: Self = Self { offset: SIGNATURE.len() + 2, crc: 0 };

    /// The seam after a block that has that `payload`.
    fn after(self, payload: &[u8]) -> Self {
        Self { offset: self.offset + payload.len() + 8, crc: chain(self.crc, payload) }
    }
}

pub(super) struct BlockWriter<W> {
    pub(super) sink: W,
    pub(super) end: Seam,
}

impl<W: Write> BlockWriter<W> {
    pub(super) fn new(mut sink: W) -> io::Result<Self> {
        sink.write_all(SIGNATURE)?;
        sink.write_all(&VERSION.to_le_bytes())?;
        Ok(Self { sink, end: Seam::FIRST })
    }

    /// Hands `stream` to the system, where it outlives this process.
    pub(super) fn write(&mut self, stream: &[u8]) -> io::Result<()> {
        for part in stream.chunks(u16::MAX.into()) {
            let length = part.len() as u16;
            self.end = self.end.after(part);
            for bytes in [&length.to_le_bytes()[..], &(!length).to_le_bytes(), part, &self.end.crc.to_le_bytes()] {
                self.sink.write_all(bytes)?;
            }
        }
        self.sink.flush()
    }
}

/// Whether `source` starts as a recording does.
pub(super) fn read_signature(source: &mut impl Read) -> io::Result<bool> {
    let mut start = [0; SIGNATURE.len()];
    Ok(fill(source, &mut start)? && start == *SIGNATURE)
}

/// The version, and the stream that the whole blocks hold. A last block that was cut short is left out.
pub(super) fn read(path: &Path, mut source: impl Read) -> Result<(u16, Vec<u8>), Error> {
    let failed = |source| Error::io(path, source);
    let mut version = [0; 2];
    if !(read_signature(&mut source).map_err(failed)? && fill(&mut source, &mut version).map_err(failed)?) {
        return Err(bad(path, 0, "it is not a truetick recording"));
    }
    let version = u16::from_le_bytes(version);
    if !(1..=VERSION).contains(&version) {
        let advice = if version > VERSION { "a newer truetick made it, or it is damaged" } else { "it is damaged" };
        let cause = format!("the recording has version {version}, but this truetick reads 1 to {VERSION}: {advice}");
        return Err(bad(path, SIGNATURE.len(), &cause));
    }
    Ok((version, read_from(path, source, Seam::FIRST)?))
}

/// The same from `seam` on, which is where `source` stands.
pub(super) fn read_from(path: &Path, mut source: impl Read, mut seam: Seam) -> Result<Vec<u8>, Error> {
    let failed = |source| Error::io(path, source);
    let mut stream = Vec::new();
    let (mut head, mut tail) = ([0; 4], [0; 4]);
    while fill(&mut source, &mut head).map_err(failed)? {
        let (at, length) = (seam.offset, u16::from_le_bytes([head[0], head[1]]));
        if length == 0 || !length != u16::from_le_bytes([head[2], head[3]]) {
            return Err(bad(path, at, "the recording is damaged: a block's length fails its check"));
        }
        let start = stream.len();
        limits::RECORDED_BYTES.check(start as u64 + u64::from(length)).map_err(|cause| bad(path, at, &cause))?;
        stream.resize(start + usize::from(length), 0);
        if !(fill(&mut source, &mut stream[start..]).map_err(failed)?
            && fill(&mut source, &mut tail).map_err(failed)?)
        {
            stream.truncate(start);
            break;
        }
        seam = seam.after(&stream[start..]);
        if seam.crc != u32::from_le_bytes(tail) {
            return Err(bad(path, at, "the recording is damaged: a block fails its CRC"));
        }
    }
    Ok(stream)
}

fn bad(path: &Path, at: usize, cause: &str) -> Error {
    Error::bad_file(path, format_args!("byte {at}"), cause)
}

/// False if the file ends first.
fn fill(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match source.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}
