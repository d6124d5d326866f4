//! The text of a file, however an editor saved it, and errors that name a place in it.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;

use encoding_rs::{DecoderResult, Encoding, UTF_8};

use crate::error::{Error, line_and_column};
use crate::limits;

/// The first character that is not blank or a byte-order mark, in any of the encodings.
pub(super) fn first_sign(bytes: &[u8]) -> Option<u8> {
    bytes
        .iter()
        .copied()
        .find(|byte| !byte.is_ascii_whitespace() && !matches!(byte, 0 | 0xef | 0xbb | 0xbf | 0xfe | 0xff))
}

/// Reads UTF-8 and UTF-16.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    check_length(path, bytes)?;
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => Err(0),
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(Cow::from).map_err(|cause| cause.valid_up_to()),
    };
    text.map(|text| trimmed(&text)).map_err(|at| wrong_encoding(path, &bytes[..at], "UTF-8 or UTF-16"))
}

/// As `decode`, but a file that is not UTF-8 may be in the `declared` encoding. The tables of encodings are large, so
/// only readers of XML call this.
pub(super) fn decode_declared(path: &Path, bytes: &[u8], declared: Option<&str>) -> Result<String, Error> {
    let encoding = declared.and_then(|label| Encoding::for_label(label.as_bytes()));
    let is_legacy =
        |encoding: &&'static Encoding| encoding.output_encoding() != UTF_8 && str::from_utf8(bytes).is_err();
    let Some(encoding) = encoding.filter(is_legacy) else { return decode(path, bytes) };
    check_length(path, bytes)?;
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true) {
        (DecoderResult::InputEmpty, _) => Ok(trimmed(&text)),
        _ => Err(wrong_encoding(path, text.as_bytes(), encoding.name())),
    }
}

/// As `decode`, with `\n` for every line ending.
pub(crate) fn decode_lines(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let text = decode(path, bytes)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

pub(super) fn error_at(path: &Path, line: usize, column: usize, cause: impl Display) -> Error {
    Error::bad_file(path, line_and_column(line, column), cause)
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

fn check_length(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    limits::TEXT_BYTES.check(bytes.len() as u64).map_err(|cause| Error::bad_file(path, "the whole file", cause))
}

/// Some exporters pad the file with zeros, and DOS ended it with Ctrl-Z.
fn trimmed(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']).to_owned()
}

/// At what follows `before`.
fn wrong_encoding(path: &Path, before: &[u8], expected: &str) -> Error {
    let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
    let cause = format_args!("the encoding is not {expected}; save the file as UTF-8");
    Error::bad_file(path, format_args!("line {line}"), cause)
}
