//! The formats that the crate `image` reads: all but PNG.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{CUT_SHORT, Format, webp};
use crate::error::Error;
use crate::limits;
use crate::picture::Image;

pub(super) fn decode(path: &Path, bytes: &[u8], format: Format) -> Result<Image, Error> {
    let format = match format {
        Format::Png => ImageFormat::Png,
        Format::Jpeg => ImageFormat::Jpeg,
        Format::WebP => ImageFormat::WebP,
        Format::Bmp => ImageFormat::Bmp,
        Format::Gif => ImageFormat::Gif,
        Format::Qoi => ImageFormat::Qoi,
        Format::Tga => ImageFormat::Tga,
    };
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

fn describe(cause: image::ImageError) -> String {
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
