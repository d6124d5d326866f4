//! The text of a file, however an editor saved it, and errors that name a place in it.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use crate::error::Error;
use crate::limits;

/// The first character that is not blank or a byte-order mark, in any of the encodings.
pub(super) fn first_sign(bytes: &[u8]) -> Option<u8> {
    bytes
        .iter()
        .copied()
        .find(|byte| !byte.is_ascii_whitespace() && !matches!(byte, 0 | 0xef | 0xbb | 0xbf | 0xfe | 0xff))
}

/// Reads UTF-8 and UTF-16, and Windows-1252 where an XML declaration names that or Latin-1.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    limits::TEXT_BYTES.check(bytes.len() as u64).map_err(|cause| Error::bad_file(path, "the whole file", cause))?;
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => Err(0),
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => Ok(text.into()),
            Err(_) if declares_latin(bytes) => Ok(bytes.iter().map(|&byte| windows_1252(byte)).collect()),
            Err(cause) => Err(cause.valid_up_to()),
        },
    };
    let text = text.map_err(|at| {
        let line = bytes[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
        Error::bad_file(
            path,
            format_args!("line {line}"),
            "the encoding is not UTF-8 or UTF-16; save the file as UTF-8",
        )
    })?;
    // Some exporters pad the file with zeros, and DOS ended it with Ctrl-Z.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']).to_owned())
}

/// As `decode`, with `\n` for every line ending.
pub(crate) fn decode_lines(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let text = decode(path, bytes)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

pub(super) fn error_at(path: &Path, line: usize, column: usize, cause: impl Display) -> Error {
    Error::bad_file(path, format_args!("line {line}, column {column}"), cause)
}

/// What serde_json found in `text`, with plainer words for the usual slips.
pub(super) fn json_error(path: &Path, text: &str, cause: &serde_json::Error) -> Error {
    let (line, column, message) = (cause.line(), cause.column(), cause.to_string());
    let rest = text.lines().nth(line.saturating_sub(1)).and_then(|line| line.get(column.saturating_sub(1)..));
    let message = match rest.filter(|_| cause.is_syntax()) {
        _ if text.trim().is_empty() => "the file is empty",
        _ if cause.is_eof() => "the file is cut short",
        Some(rest) if rest.starts_with("//") || rest.starts_with("/*") => "JSON does not allow comments",
        Some(rest) if rest.starts_with("NaN") || rest.starts_with("Inf") => "JSON has no NaN or Infinity",
        _ => message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message),
    };
    // serde finds some faults only after the parser has moved on.
    if line == 0 { Error::bad_file(path, "its content", message) } else { error_at(path, line, column.max(1), message) }
}

/// The error is the offset of the first wrong byte.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, usize> {
    let mut text = String::new();
    for sign in char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)) {
        text.push(sign.map_err(|_| text.encode_utf16().count() * 2)?);
    }
    Ok(text.into())
}

fn declares_latin(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    let declared = start.split_once("encoding").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    matches!(declared, Some("iso-8859-1" | "latin1" | "latin-1" | "windows-1252" | "cp1252"))
}

fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(128).and_then(|index| FROM_128.chars().nth(index.into())).unwrap_or(byte.into())
}
