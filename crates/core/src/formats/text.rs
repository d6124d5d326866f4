//! The text of a file, and errors that name a place in it.

use std::fmt::Display;
use std::path::Path;

use encoding_rs::UTF_8;

use crate::error::{Error, line_and_column};
use crate::limits;

/// Reads UTF-8, and UTF-16 that has a byte-order mark. It fails for any other encoding.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    limits::TEXT_BYTES.check(bytes.len() as u64).map_err(|cause| Error::bad_file(path, "the whole file", cause))?;
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    let (at, cause) = if let Some(at) = text.find('\0') {
        (at, "it holds a zero byte, as UTF-16 with no byte-order mark does, or a damaged file".into())
    } else if is_damaged {
        (text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0), format!("the encoding is not {}", encoding.name()))
    } else {
        return Ok(text.into_owned());
    };
    let line = text[..at].matches('\n').count() + 1;
    Err(Error::bad_file(path, format_args!("line {line}"), format_args!("{cause}; save the file as UTF-8")))
}

/// The first lines of a file, which tell its format. They have no zeros, so that a text with some is still handed to
/// `decode`, whose error names the cure.
pub fn start(bytes: &[u8]) -> String {
    const ENOUGH: usize = 4096;
    let bytes = bytes.trim_ascii_start();
    UTF_8.decode(&bytes[..bytes.len().min(ENOUGH)]).0.replace('\0', "").trim_start().to_owned()
}

/// As `decode`, with `\n` for every line ending. It fails for any other encoding.
pub fn decode_lines(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let text = decode(path, bytes)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// An error that names a line and a column, both from 1.
pub fn error_at(path: &Path, line: usize, column: usize, cause: impl Display) -> Error {
    Error::bad_file(path, line_and_column(line, column), cause)
}

/// What serde_json found in `text`, with plainer words for the usual slips.
pub fn json_error(path: &Path, text: &str, cause: &serde_json::Error) -> Error {
    let (line, column, message) = (cause.line(), cause.column(), cause.to_string());
    let rest = text.lines().nth(line.saturating_sub(1)).and_then(|line| line.get(column.saturating_sub(1)..));
    let follows_comma = |rest: &str| {
        let at = rest.as_ptr().addr() - text.as_ptr().addr();
        rest.starts_with(['}', ']']) && text[..at].trim_end().ends_with(',')
    };
    let message = match rest.filter(|_| cause.is_syntax()) {
        _ if text.trim().is_empty() => "the file is empty",
        _ if cause.is_eof() => "the file is cut short",
        Some(rest) if rest.starts_with("//") || rest.starts_with("/*") => "JSON does not allow comments",
        Some(rest) if follows_comma(rest) => "JSON does not allow a trailing comma",
        Some(rest) if rest.starts_with("NaN") || rest.starts_with("Inf") => "JSON has no NaN or Infinity",
        _ => message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message),
    };
    // serde finds some faults only after the parser has moved on.
    if line == 0 { Error::bad_file(path, "its content", message) } else { error_at(path, line, column.max(1), message) }
}

/// The number that up to eight hexadecimal digits stand for. A sign is no digit.
pub fn read_hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}
