//! Where a recorder's blocks go.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::blocks::{self, Seam};
use crate::error::Error;
use crate::file::Draft;
use crate::platform::fs;

/// Past this, a run is no longer kept in memory. That is many days of play with a keyboard.
const MOST_IN_MEMORY: usize = 64 << 20;

pub(super) enum Sink {
    File(Draft),
    /// It becomes a file only if the game crashes.
    Memory(Vec<u8>),
}

impl Sink {
    /// Cuts it at `seam`, and gives the stream that came after that. A file lies at `path`.
    pub(super) fn split_off(&mut self, path: &Path, seam: Seam) -> Result<Vec<u8>, Error> {
        let failed = |source| Error::io(path, source);
        match self {
            Self::Memory(bytes) => blocks::read_from(path, &bytes.split_off(seam.offset)[..], seam),
            Self::File(draft) => {
                let mut source = fs::File::open(path).map_err(failed)?;
                source.seek(SeekFrom::Start(seam.offset as u64)).map_err(failed)?;
                let rest = blocks::read_from(path, io::BufReader::new(source), seam)?;
                draft.truncate(seam.offset as u64).map(|()| rest).map_err(failed)
            }
        }
    }

    /// All of it, unless that is too much for memory. A file lies at `path`.
    pub(super) fn bytes(&self, path: &Path) -> Option<Vec<u8>> {
        match self {
            Self::Memory(bytes) => Some(bytes.clone()),
            Self::File(_) => {
                let is_small =
                    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MOST_IN_MEMORY as u64);
                is_small.then(|| fs::read(path).ok())?
            }
        }
    }

    pub(super) fn is_full(&self) -> bool {
        matches!(self, Self::Memory(bytes) if bytes.len() > MOST_IN_MEMORY)
    }
}

impl Write for Sink {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(draft) => draft.write(more),
            Self::Memory(bytes) => bytes.write(more),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::File(draft) => draft.flush(),
            Self::Memory(_) => Ok(()),
        }
    }
}
