//! XML, parsed within the limits, with errors that name a line.

use std::path::Path;

use roxmltree::{Document, ParsingOptions};

use super::text;
use crate::error::Error;
use crate::limits;

pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, Error> {
    let mut text = text::decode(path, bytes)?;
    blank_declaration(&mut text);
    Ok(text)
}

/// `kind` is what the file should be, such as "an atlas".
pub(super) fn parse<'a>(path: &Path, text: &'a str, kind: &str) -> Result<Document<'a>, Error> {
    check_shape(text, kind).map_err(|(at, cause)| error_at(path, text, at, cause))?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            error_at(path, text, text.len(), "the file is cut short".into())
        }
        other => Error::bad_file(path, format_args!("line {}", other.pos().row), other),
    })
}

/// `at` is an offset in `text`.
pub(super) fn error_at(path: &Path, text: &str, at: usize, cause: String) -> Error {
    let line = text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
    Error::bad_file(path, format_args!("line {line}"), cause)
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
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")].into_iter().find_map(|(open, close)| {
            let inside = rest.strip_prefix(open)?;
            Some(inside.find(close).map_or(rest.len(), |length| open.len() + length + close.len()))
        });
        if let Some(length) = skipped {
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
