//! The text of a `.keys` file, and the document in it. Both are cached, so a file is read and parsed once.

use std::path::Path;
use std::sync::Arc;

use crate::assets::{Decode, Reader};
use crate::error::Error;
use crate::timeline::Document;

/// Parsed, a file takes about ten times its size.
const MAX_BYTES: usize = 128 << 20;

#[derive(Clone)]
pub(super) struct Source(pub(super) Arc<String>);

impl Decode for Source {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let mut bytes = reader.read(path)?;
        if bytes.len() > MAX_BYTES {
            let cause = format!("it has {} bytes; the limit for a timeline is {MAX_BYTES}", bytes.len());
            return Err(Error::bad_file(path, "the whole file", cause));
        }
        let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
        };
        let text = match &bytes[..] {
            [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
            _ => {
                if bytes.starts_with(b"\xEF\xBB\xBF") {
                    bytes.drain(..3);
                }
                String::from_utf8(bytes).map_err(|fault| {
                    let place = format!("byte {}", fault.utf8_error().valid_up_to());
                    Error::bad_file(path, place, "it is not UTF-8 text; save it as UTF-8")
                })?
            }
        };
        Ok(Self(Arc::new(text)))
    }
}

impl Decode for Arc<Document> {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        Document::parse(path, &reader.load::<Source>(path)?.0).map(Self::new)
    }
}
