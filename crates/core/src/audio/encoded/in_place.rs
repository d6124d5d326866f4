//! A file's bytes while its packets are moved to the front of them, so that loading needs no second copy.
//!
//! The file is read forward only, and a packet is made of bytes that have been read. So nothing is overwritten that is
//! still needed.

use std::io::{self, Read};
use std::sync::{Mutex, MutexGuard};

use crate::platform::lock;

/// symphonia wants a source that threads can share.
pub(super) struct InPlace(Mutex<Vec<u8>>);

impl InPlace {
    pub(super) fn new(file: Vec<u8>) -> Self {
        Self(Mutex::new(file))
    }

    pub(super) fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        lock(&self.0)
    }

    pub(super) fn reader(&self, position: usize) -> impl Read + Send + Sync {
        Reader { file: self, position }
    }

    pub(super) fn write(&self, position: usize, packet: &[u8]) {
        let mut bytes = self.bytes();
        let end = position + packet.len();
        // A last block that was filled up can reach past the file.
        if end > bytes.len() {
            bytes.resize(end, 0);
        }
        bytes[position..end].copy_from_slice(packet);
    }

    /// Takes the first `length` bytes, and frees the rest.
    pub(super) fn take(&self, length: usize) -> Vec<u8> {
        let mut bytes = std::mem::take(&mut *self.bytes());
        bytes.truncate(length);
        bytes.shrink_to_fit();
        bytes
    }
}

struct Reader<'a> {
    file: &'a InPlace,
    position: usize,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.bytes().get(self.position..).unwrap_or_default().read(buffer)?;
        self.position += count;
        Ok(count)
    }
}
