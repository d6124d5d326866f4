//! XML, parsed within the limits, with errors that name a line.

use std::path::Path;

use roxmltree::{Document, ParsingOptions};

use crate::error::Error;
use crate::formats::text;
use crate::limits;

/// The text of an XML file, ready for [`parse`]. It fails unless the file is UTF-8 or has a byte-order mark.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let mut text = text::decode(path, bytes)?;
    blank_declaration(&mut text);
    Ok(text)
}

/// `kind` is what the file should be, such as "an atlas". It fails if the text is no XML, or is past a limit.
pub fn parse<'a>(path: &Path, text: &'a str, kind: &str) -> Result<Document<'a>, Error> {
    check_shape(text, kind).map_err(|(at, cause)| error_at(path, text, at, cause))?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            error_at(path, text, text.len(), "the file is cut short".into())
        }
        other => Error::bad_file(path, format_args!("line {}", other.pos().row), other),
    })
}

/// An error that names the line of the offset `at` in `text`.
pub fn error_at(path: &Path, text: &str, at: usize, cause: String) -> Error {
    let line = text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
    Error::bad_file(path, format_args!("line {line}"), cause)
}

/// Escapes each `<` and each stray `&` in the values of attributes, where some exporters write names as they are.
pub(crate) fn escape_values(text: &str) -> String {
    let (mut escaped, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find('<') {
        let unparsed = unparsed_length(&rest[start..]);
        let (kept, after) = rest.split_at(start + unparsed.unwrap_or(0));
        escaped.push_str(kept);
        rest = if unparsed.is_some() { after } else { escape_tag(after, &mut escaped) };
    }
    escaped + rest
}

/// Adds the tag that `text` starts with to `escaped`, and gives what follows it.
fn escape_tag<'a>(text: &'a str, escaped: &mut String) -> &'a str {
    let mut quote = None;
    for (at, sign) in text.char_indices() {
        match (quote, sign) {
            (Some(_), '<') => escaped.push_str("&lt;"),
            (Some(_), '&') if !is_reference(&text[at + 1..]) => escaped.push_str("&amp;"),
            _ => escaped.push(sign),
        }
        match (quote, sign) {
            (None, '>') => return &text[at + 1..],
            (None, '"' | '\'') => quote = Some(sign),
            (Some(open), _) if open == sign => quote = None,
            _ => {}
        }
    }
    ""
}

/// Whether `text`, which follows an `&`, names a character.
fn is_reference(text: &str) -> bool {
    let end = text.find(|sign: char| !sign.is_ascii_alphanumeric() && sign != '#').unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    rest.starts_with(';') && (name.starts_with('#') || matches!(name, "lt" | "gt" | "amp" | "quot" | "apos"))
}

/// The length of the comment, CDATA section or processing instruction that `text` starts with, if it does.
fn unparsed_length(text: &str) -> Option<usize> {
    [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")].into_iter().find_map(|(open, close)| {
        let inside = text.strip_prefix(open)?;
        Some(inside.find(close).map_or(text.len(), |length| open.len() + length + close.len()))
    })
}

/// The text is decoded already, and exporters put comments before the declaration, where XML forbids it.
fn blank_declaration(text: &mut String) {
    if let Some(start) = text.find("<?xml")
        && let Some(length) = text[start..].find("?>")
    {
        let lines = "\n".repeat(text[start..start + length].matches('\n').count());
        text.replace_range(start..start + length + 2, &lines);
    }
}

/// Refuses what would make the parser overflow its stack, take quadratic time, or expand entities. The error has the
/// offset in the text.
fn check_shape(text: &str, kind: &str) -> Result<(), (usize, String)> {
    if let Some(at) = text.find("<!ENTITY") {
        return Err((at, format!("{kind} may not define entities")));
    }
    let (mut at, mut depth) = (0, 0_u64);
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let rest = &text[start..];
        if let Some(length) = unparsed_length(rest) {
            at = start + length;
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = rest.bytes().position(|byte| {
            match (quote, byte) {
                (None, b'"' | b'\'') => (quote, attributes) = (Some(byte), attributes + 1),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
            quote.is_none() && matches!(byte, b'>' | b'[')
        });
        limits::ATTRIBUTES.check(attributes).map_err(|cause| (start, cause))?;
        let Some(end) = end else { break };
        match rest.as_bytes()[..=end] {
            [_, b'!', .., b'['] => return Err((start, format!("{kind} may not have a DTD of its own"))),
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            [_, b'!', ..] | [.., b'/', _] => {}
            _ => limits::NESTING.add(&mut depth, 1).map_err(|cause| (start, cause))?,
        }
        at = start + end + 1;
    }
    Ok(())
}
