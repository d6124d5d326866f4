//! Still images. The kind of a file is told by its first bytes, whatever its name ends in.

#[cfg(feature = "images")]
mod codecs;
pub(super) mod png;
pub(super) mod webp;

use std::path::Path;

use super::{AssetFile, Load, WeakAsset};
use crate::error::{AppResult, Error};
use crate::formats::wrong_format;
use crate::picture::{Image, Sheet};

pub(super) const CUT_SHORT: &str = "the file is cut short";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Png,
    Jpeg,
    WebP,
    Bmp,
    Gif,
    Qoi,
    Tga,
}

impl Load for Image {
    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, bytes) = (file.path(), file.bytes());
        if is_aseprite(bytes) {
            let cause = "it is an Aseprite file; load it as a Sheet, or export it as PNG";
            return Err(Error::bad_file(path, "byte 0", cause).into());
        }
        let format =
            format(bytes).ok_or_else(|| wrong_format(path, bytes, "a PNG, JPEG, WebP, BMP, GIF, TGA or QOI image"))?;
        if format == Format::WebP && webp::is_animated(bytes) {
            return Ok(file.reader().load::<Sheet>(path)?.frames()[0].to_image()?.with_path(file.asset_path()));
        }
        Ok(decode(path, bytes, format)?.with_path(file.asset_path()))
    }

    fn weight(&self, _: u64) -> u64 {
        self.rgba().len() as u64
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let weak = self.weak();
        Some(WeakAsset::new(move || weak.upgrade()).following(self, |image| image))
    }
}

pub(super) fn format(bytes: &[u8]) -> Option<Format> {
    Some(match bytes {
        _ if bytes.starts_with(b"\x89PNG\r\n\x1a\n") => Format::Png,
        [0xff, 0xd8, 0xff, ..] => Format::Jpeg,
        _ if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => Format::WebP,
        _ if bytes.starts_with(b"BM") => Format::Bmp,
        _ if bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a") => Format::Gif,
        _ if bytes.starts_with(b"qoif") => Format::Qoi,
        _ if is_tga(bytes) => Format::Tga,
        _ => return None,
    })
}

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    // In a WebP or a BMP these bytes are part of the file's size, so they can be anything.
    bytes.get(4..6) == Some(&[0xe0, 0xa5]) && (format(bytes).is_none() || bytes.get(132..134) == Some(&[0xfa, 0xf1]))
}

/// TGA has no signature, but few other files start with a header that it allows.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<18>() else { return false };
    let (palette_kind, image_kind, palette_range, depth) = (header[1], header[2], &header[3..7], header[16]);
    let is_known_kind = match palette_kind {
        0 => matches!(image_kind, 2 | 3 | 10 | 11) && palette_range == [0; 4],
        1 => matches!(image_kind, 1 | 2 | 9 | 10),
        _ => false,
    };
    is_known_kind && matches!(depth, 8 | 15 | 16 | 24 | 32)
}

pub(super) fn decode(path: &Path, bytes: &[u8], format: Format) -> Result<Image, Error> {
    if format == Format::Png {
        return png::Png::open(path, bytes)?.still();
    }
    #[cfg(feature = "images")]
    return codecs::decode(path, bytes, format);
    #[cfg(not(feature = "images"))]
    Err(crate::formats::unsupported::needs_feature(path, "images"))
}
