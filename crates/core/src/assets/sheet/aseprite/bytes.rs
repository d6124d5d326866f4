//! Little-endian fields, and errors that name their byte.

use std::fmt::Display;
use std::path::Path;

use glam::{UVec2, uvec2};

use crate::error::Error;

/// What is left of the file, of a frame or of a chunk.
pub(super) struct Bytes<'a> {
    path: &'a Path,
    rest: &'a [u8],
    /// Where `rest` starts in the file.
    pub(super) offset: usize,
    /// Where the latest field started.
    field: usize,
    what: &'static str,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(path: &'a Path, file: &'a [u8]) -> Self {
        Self { path, rest: file, offset: 0, field: 0, what: "file" }
    }

    /// An error in the field that was read last.
    pub(super) fn error(&self, cause: impl Display) -> Error {
        Error::bad_file(self.path, format_args!("byte {}", self.field), cause)
    }

    pub(super) fn check<T>(&self, result: Result<T, String>) -> Result<T, Error> {
        result.map_err(|cause| self.error(cause))
    }

    pub(super) fn len(&self) -> usize {
        self.rest.len()
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.field = self.offset;
        let Some((taken, rest)) = self.rest.split_at_checked(count) else {
            let (what, left) = (self.what, self.rest.len());
            return Err(
                self.error(format_args!("the {what} is cut short: {count} bytes are needed, and {left} are left"))
            );
        };
        (self.rest, self.offset) = (rest, self.offset + count);
        Ok(taken)
    }

    /// A frame or a chunk, which starts with a size that counts its own four bytes.
    pub(super) fn part(&mut self, what: &'static str) -> Result<Self, Error> {
        let size = self.u32()? as usize;
        let rest =
            self.take(size.checked_sub(4).ok_or_else(|| self.error(format_args!("a {what} of {size} bytes")))?)?;
        Ok(Self { path: self.path, rest, offset: self.field, field: self.field, what })
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        self.take(N).map(|taken| std::array::from_fn(|index| taken[index]))
    }

    pub(super) fn u8(&mut self) -> Result<u8, Error> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self) -> Result<u16, Error> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self) -> Result<i16, Error> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, Error> {
        self.array().map(u32::from_le_bytes)
    }

    pub(super) fn size(&mut self) -> Result<UVec2, Error> {
        self.array().map(|[a, b, c, d]| uvec2(u16::from_le_bytes([a, b]).into(), u16::from_le_bytes([c, d]).into()))
    }

    pub(super) fn text(&mut self) -> Result<String, Error> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }
}
