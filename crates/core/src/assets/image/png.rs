//! PNG, frame by frame: a still has one, an APNG several.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use png::{BitDepth, ColorType, DecodingError, Transformations};

use crate::error::Error;
use crate::limits;
use crate::picture::Image;

/// Deflate cannot make data smaller than by this factor.
const BEST_COMPRESSION: u64 = 1032;

pub(in crate::assets) struct Png<'a> {
    path: &'a Path,
    reader: png::Reader<Cursor<&'a [u8]>>,
}

impl<'a> Png<'a> {
    pub(in crate::assets) fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Self, Error> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(|cause| failure(path, "the header", cause))?;
        let in_header = |cause| Error::bad_file(path, "the header", cause);
        let pixels = limits::pixels(header.width, header.height).map_err(in_header)?;
        if pixels * header.bits_per_pixel() as u64 / 8 > bytes.len() as u64 * BEST_COMPRESSION {
            let claim = format!("{} bytes cannot hold {}×{} pixels", bytes.len(), header.width, header.height);
            return Err(in_header(format!("{}: {claim}", super::CUT_SHORT)));
        }
        let reader = decoder.read_info().map_err(|cause| failure(path, "the header", cause))?;
        let decoded = reader.output_buffer_size().unwrap_or_default() as u64;
        let converted = if decoded == 4 * pixels { 0 } else { 4 * pixels };
        limits::room(decoded + converted).map_err(in_header)?;
        Ok(Self { path, reader })
    }

    pub(in crate::assets) fn info(&self) -> &png::Info<'static> {
        self.reader.info()
    }

    /// The picture that a viewer shows if it does not animate.
    pub(in crate::assets) fn still(mut self) -> Result<Image, Error> {
        let image = self.next("the pixels")?;
        self.finish().map(|()| image)
    }

    /// Checks that the rest of the file is whole.
    pub(in crate::assets) fn finish(mut self) -> Result<(), Error> {
        self.reader.finish().map_err(|cause| failure(self.path, "after the pixels", cause))
    }

    /// The next frame's own rectangle. `place` names it in an error.
    pub(in crate::assets) fn next(&mut self, place: impl Display) -> Result<Image, Error> {
        let mut bytes = vec![0; self.reader.output_buffer_size().unwrap_or_default()];
        let frame = self.reader.next_frame(&mut bytes).map_err(|cause| failure(self.path, &place, cause))?;
        bytes.truncate(frame.buffer_size());
        if frame.bit_depth == BitDepth::Sixteen {
            let narrow = |&pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
            bytes = bytes.as_chunks().0.iter().map(narrow).collect();
        }
        if frame.color_type == ColorType::GrayscaleAlpha {
            bytes = bytes.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        Image::from_rgba(frame.width, frame.height, bytes).map_err(|cause| Error::bad_file(self.path, place, cause))
    }
}

fn failure(path: &Path, place: impl Display, cause: DecodingError) -> Error {
    match cause {
        DecodingError::IoError(_) => Error::bad_file(path, place, super::CUT_SHORT),
        other => Error::bad_file(path, place, other),
    }
}
