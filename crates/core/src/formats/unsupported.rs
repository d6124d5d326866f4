//! Kinds of file that are told by their first bytes and are not read, and what to use in their place.

use std::path::Path;

use crate::error::Error;
use crate::formats::text;

const AS_PNG: &str = "export it as PNG";
pub(crate) const AS_SHEET: &str = "export its frames as a sprite sheet, a GIF or an APNG";
const DOWNLOAD: &str = "download the file that the page shows";
const UNPACK: &str = "unpack it";

/// A kind of file that is not read.
pub(crate) struct UnsupportedFormat {
    /// Such as "a TIFF image".
    name: &'static str,
    advice: &'static str,
    /// What it holds at `offset`.
    magic: &'static [u8],
    offset: usize,
}

const fn starts(magic: &'static [u8], name: &'static str, advice: &'static str) -> UnsupportedFormat {
    UnsupportedFormat { name, advice, magic, offset: 0 }
}

impl UnsupportedFormat {
    const fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }
}

/// The first that matches counts.
const KINDS: &[UnsupportedFormat] = &[
    starts(b"version https://git-lfs", "a Git LFS pointer", "run `git lfs pull`"),
    // The documents of editors.
    starts(b"8BPS", "a Photoshop document (PSD)", AS_PNG),
    starts(b"gimp xcf ", "a GIMP document (XCF)", AS_PNG),
    starts(b"mimetypeapplication/x-krita", "a Krita document (KRA)", AS_PNG).at(30),
    starts(b"mimetypeimage/openraster", "an OpenRaster document (ORA)", AS_PNG).at(30),
    starts(b"PDN3", "a Paint.NET document (PDN)", AS_PNG),
    starts(b"CSFCHUNK", "a Clip Studio document", AS_PNG),
    starts(b"\0\xffKA", "an Affinity document", AS_PNG),
    starts(b"%PDF-", "a PDF or Illustrator document", AS_PNG),
    starts(b"ASEF", "an Adobe swatch file", "an Aseprite file has the same ending, but this one holds only colours"),
    // Images.
    starts(b"II*\0", "a TIFF image", AS_PNG),
    starts(b"MM\0*", "a TIFF image", AS_PNG),
    starts(b"ftypavi", "an AVIF image", AS_PNG).at(4),
    starts(b"ftyphei", "a HEIC image", AS_PNG).at(4),
    starts(b"ftypmif1", "a HEIF or AVIF image", AS_PNG).at(4),
    starts(b"\xff\x0a", "a JPEG XL image", AS_PNG),
    starts(b"\0\0\0\x0cJXL ", "a JPEG XL image", AS_PNG),
    starts(b"\0\0\0\x0cjP  ", "a JPEG 2000 image", AS_PNG),
    starts(b"\x76\x2f\x31\x01", "an OpenEXR image", AS_PNG),
    starts(b"#?RADIANCE", "a Radiance HDR image", AS_PNG),
    starts(b"\0\0\x01\0", "a Windows icon (ICO)", AS_PNG),
    starts(b"icns", "a macOS icon (ICNS)", AS_PNG),
    // Textures that are compressed for a GPU.
    starts(b"DDS |\0\0\0", "a DDS texture", AS_PNG),
    starts(b"\xabKTX ", "a KTX texture", AS_PNG),
    starts(b"PVR\x03", "a PVR texture", AS_PNG),
    starts(b"PVR!", "a PVR texture", AS_PNG).at(44),
    starts(b"CCZ!", "a compressed PVR texture (CCZ)", AS_PNG),
    starts(b"PKM 10", "an ETC texture (PKM)", AS_PNG),
    starts(b"PKM 20", "an ETC texture (PKM)", AS_PNG),
    starts(b"\x13\xab\xa1\x5c", "an ASTC texture", AS_PNG),
    starts(b"sB\x13\0", "a Basis Universal texture", AS_PNG),
    // Animations.
    starts(b"ftyp", "an MP4 or QuickTime video", AS_SHEET).at(4),
    starts(b"\x1a\x45\xdf\xa3", "a WebM or Matroska video", AS_SHEET),
    starts(b"bplist0", "a binary property list", "convert it with `plutil -convert xml1`"),
    // Archives.
    starts(b"PK\x03\x04", "a ZIP archive", UNPACK),
    starts(b"\x1f\x8b\x08", "a gzip archive", UNPACK),
    starts(b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    starts(b"Rar!\x1a", "a RAR archive", UNPACK),
];

/// These are text, whose root element may come after a prologue of any kind.
const MARKUP: &[UnsupportedFormat] = &[
    starts(b"<!DOCTYPE html", "a web page", DOWNLOAD),
    starts(b"<html", "a web page", DOWNLOAD),
    starts(b"<svg", "an SVG drawing", AS_PNG),
];

impl UnsupportedFormat {
    pub(crate) fn by_magic(bytes: &[u8]) -> Option<&'static Self> {
        KINDS.iter().find(|kind| bytes.get(kind.offset..).is_some_and(|rest| rest.starts_with(kind.magic)))
    }

    /// A comment can hold the same words, so this is only for a file that could not be read.
    pub(crate) fn by_markup(bytes: &[u8]) -> Option<&'static Self> {
        let start = text::start(bytes);
        let holds = |word: &[u8]| start.as_bytes().windows(word.len()).any(|window| window.eq_ignore_ascii_case(word));
        MARKUP.iter().find(|kind| start.starts_with('<') && holds(kind.magic))
    }

    pub(crate) fn error(&self, path: &Path) -> Error {
        Error::bad_file(path, "byte 0", cause(self.name, self.advice))
    }
}

pub(crate) fn cause(name: &str, advice: &str) -> String {
    format!("it is {name}, which is not read; {advice}")
}

/// The error for a file that is none of the `expected` kinds. It says what the file is, if that can be told.
pub fn wrong_format(path: &Path, bytes: &[u8], expected: &str) -> Error {
    if let Some(kind) = UnsupportedFormat::by_magic(bytes).or_else(|| UnsupportedFormat::by_markup(bytes)) {
        return kind.error(path);
    }
    let cause = match &bytes[..bytes.len().min(16)] {
        [] => "the file is empty".into(),
        start => format!("it is not {expected}; it starts with \"{}\"", start.escape_ascii()),
    };
    Error::bad_file(path, "byte 0", cause)
}

/// The error for a file that only a build with that `feature` reads.
pub(crate) fn needs_feature(path: &Path, feature: &str) -> Error {
    Error::bad_file(path, "its format", format_args!("the game was built without truetick's feature `{feature}`"))
}
