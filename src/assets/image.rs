//! Still images.

use std::path::Path;

use super::{Decode, Reader};
use crate::error::Error;
use crate::picture::Image;

impl Decode for Image {
    fn decode(path: &Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let decoded = image::load_from_memory(&reader.read(path)?);
        let pixels = decoded.map_err(|cause| Error::bad_file(path, "the image", cause))?.into_rgba8();
        Self::from_rgba(pixels.width(), pixels.height(), pixels.into_raw())
    }
}
