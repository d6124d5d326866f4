//! Still images. The kind of a file is told by its first bytes, whatever its name ends in.

pub(super) mod png;
pub(super) mod webp;

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{AssetFile, Load, WeakAsset};
use crate::error::{AppResult, Error};
use crate::formats::wrong_format;
use crate::limits;
use crate::picture::{Image, Sheet};

impl Load for Image {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let bytes = reader.read(path)?;
        if is_aseprite(&bytes) {
            return Err(Error::bad_file(
                path,
                "byte 0",
                "it is an Aseprite file; load it as a Sheet, or export it as PNG",
            )
            .into());
        }
        let format = format(&bytes)
            .ok_or_else(|| wrong_format(path, &bytes, "a PNG, JPEG, WebP, BMP, GIF, TGA or QOI image"))?;
        if format == ImageFormat::WebP && webp::is_animated(&bytes) {
            return Ok(reader.load::<Sheet>(path)?.frames()[0].to_image()?);
        }
        Ok(decode(path, &bytes, format)?)
    }

    fn weight(&self, _: u64) -> u64 {
        self.rgba().len() as u64
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        let weak = self.weak();
        Some(WeakAsset::new(move || weak.upgrade()).following(self, |image| image))
    }
}

pub(super) fn format(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Qoi, Tga, WebP};
    let guessed =
        image::guess_format(bytes).ok().filter(|format| matches!(format, Png | Jpeg | WebP | Bmp | Gif | Qoi));
    guessed.or_else(|| is_tga(bytes).then_some(Tga))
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

pub(super) fn decode(path: &Path, bytes: &[u8], format: ImageFormat) -> Result<Image, Error> {
    if format == ImageFormat::Png {
        return png::Png::open(path, bytes)?.still();
    }
    let is_whole = match format {
        ImageFormat::Jpeg => jpeg_is_whole(bytes),
        ImageFormat::WebP => webp::chunks(bytes, b"VP8X").is_some(),
        _ => true,
    };
    if !is_whole {
        return Err(Error::bad_file(path, format_args!("byte {}", bytes.len()), CUT_SHORT));
    }
    let in_header = |cause: String| Error::bad_file(path, "the header", cause);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowed = image::Limits::no_limits();
    allowed.max_alloc = Some(limits::IMAGE_PIXELS.most * 4);
    reader.limits(allowed);
    let mut decoder = reader.into_decoder().map_err(|cause| in_header(describe(cause)))?;
    let (width, height) = decoder.dimensions();
    let pixels = limits::pixels(width, height).map_err(in_header)?;
    let converted = if decoder.color_type() == image::ColorType::Rgba8 { 0 } else { 4 * pixels };
    limits::room(decoder.total_bytes() + converted).map_err(in_header)?;
    // A damaged note about the camera is no reason to refuse the picture.
    let orientation = decoder.orientation().unwrap_or(image::metadata::Orientation::NoTransforms);
    let mut picture =
        DynamicImage::from_decoder(decoder).map_err(|cause| Error::bad_file(path, "the pixels", describe(cause)))?;
    picture.apply_orientation(orientation);
    Image::from_rgba(picture.width(), picture.height(), picture.into_rgba8().into_raw())
        .map_err(|cause| in_header(cause.to_string()))
}

pub(super) const CUT_SHORT: &str = "the file is cut short";

pub(super) fn describe(cause: image::ImageError) -> String {
    match cause {
        // Reading from memory fails in no other way.
        image::ImageError::IoError(_) => CUT_SHORT.into(),
        other => other.to_string().trim_end().into(),
    }
}

/// Whether the end marker follows the first scan. Without it, the decoder would silently fill the rest with grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    loop {
        rest = match *rest {
            [0xff, 0xda, ..] => return rest.windows(2).any(|pair| pair == [0xff, 0xd9]),
            // A segment is skipped whole, since it may hold a thumbnail with markers of its own.
            [0xff, 0xc0..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ..] => &rest[1..],
            [] => return false,
        };
    }
}
