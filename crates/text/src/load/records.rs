//! A BMFont file in any of its three forms, as the same records: `info`, `common`, `page`, `char` and `kerning`.

use std::borrow::Cow;
use std::path::Path;

use truetick_core::Error;
use truetick_core::formats::{text, xml};

#[derive(Clone, Copy)]
pub(super) enum Form {
    Text,
    Xml,
    Binary,
    Json,
}

pub(super) struct Record<'a> {
    pub(super) kind: &'a str,
    fields: Vec<(&'a str, Cow<'a, str>)>,
}

/// What reads the records. The error is a cause.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&Record<'_>) -> Result<(), String>;

impl Record<'_> {
    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

impl Form {
    /// `None` for a file that is no BMFont.
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        const STARTS: [(&str, Form); 5] =
            [("BMF", Form::Binary), ("<", Form::Xml), ("{", Form::Json), ("info", Form::Text), ("common", Form::Text)];
        let start = text::start(bytes);
        STARTS.into_iter().find_map(|(word, form)| start.starts_with(word).then_some(form))
    }

    pub(super) fn read(self, path: &Path, bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
        match self {
            Self::Text => read_text(path, bytes, visit),
            Self::Xml => read_xml(path, bytes, visit),
            Self::Binary => read_binary(path, bytes, visit),
            Self::Json => Err(Error::bad_file(path, "line 1", "it is JSON; export a BMFont as text, XML or binary")),
        }
    }
}

fn read_text(path: &Path, bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
    for (line, number) in text::decode_lines(path, bytes)?.lines().zip(1..) {
        let (kind, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut fields = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let (value, after) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            // Some exporters name the character too, and write a quote as `letter="""`.
            fields.push((key.trim_start_matches('"').trim(), value.into()));
            rest = after;
        }
        visit(&Record { kind, fields }).map_err(|cause| Error::bad_file(path, format_args!("line {number}"), cause))?;
    }
    Ok(())
}

fn read_xml(path: &Path, bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
    let text = xml::decode(path, bytes)?;
    let document = xml::parse(path, &text, "a BMFont")?;
    for node in document.descendants().filter(|node| node.is_element()) {
        let fields = node.attributes().map(|attribute| (attribute.name(), attribute.value().into())).collect();
        let visited = visit(&Record { kind: node.tag_name().name(), fields });
        visited.map_err(|cause| xml::error_at(path, &text, node.range().start, cause))?;
    }
    Ok(())
}

/// A little-endian number in a binary record.
#[derive(Clone, Copy)]
enum Number {
    U8,
    U16,
    I16,
    I32,
}

const INFO: &[(&str, Number)] = &[("size", Number::I16)];
/// The bytes of `info` before the face's name.
const INFO_BYTES: usize = 14;
const COMMON: &[(&str, Number)] = &[
    ("lineHeight", Number::U16),
    ("base", Number::U16),
    ("scaleW", Number::U16),
    ("scaleH", Number::U16),
    ("pages", Number::U16),
    ("packed", Number::U8),
];
const CHAR: &[(&str, Number)] = &[
    ("id", Number::I32),
    ("x", Number::U16),
    ("y", Number::U16),
    ("width", Number::U16),
    ("height", Number::U16),
    ("xoffset", Number::I16),
    ("yoffset", Number::I16),
    ("xadvance", Number::I16),
    ("page", Number::U8),
    ("chnl", Number::U8),
];
const CHAR_BYTES: usize = 20;
const KERNING: &[(&str, Number)] = &[("first", Number::I32), ("second", Number::I32), ("amount", Number::I16)];
const KERNING_BYTES: usize = 10;
const CUT_SHORT: &str = "the file is cut short";

fn read_binary(path: &Path, bytes: &[u8], visit: Visit<'_>) -> Result<(), Error> {
    let error_at = |at: usize, cause: String| Error::bad_file(path, format_args!("byte {at}"), cause);
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        return Err(error_at(3, "only version 3 of the binary BMFont is read; export it as text".into()));
    };
    while let Some((&kind, after)) = rest.split_first() {
        let at = bytes.len() - rest.len();
        let split = after.split_first_chunk();
        let split = split.and_then(|(length, after)| after.split_at_checked(u32::from_le_bytes(*length) as usize));
        let (block, after) = split.ok_or_else(|| error_at(at, CUT_SHORT.into()))?;
        read_block(kind, block, visit).map_err(|cause| error_at(at, cause))?;
        rest = after;
    }
    Ok(())
}

fn read_block(kind: u8, block: &[u8], visit: Visit<'_>) -> Result<(), String> {
    let strings = |bytes| <[u8]>::split(bytes, |&byte| byte == 0).map(String::from_utf8_lossy);
    match kind {
        1 => {
            let mut info = numbers("info", INFO, block)?;
            info.fields.extend(block.get(INFO_BYTES..).and_then(|name| strings(name).next()).map(|it| ("face", it)));
            visit(&info)
        }
        2 => visit(&numbers("common", COMMON, block)?),
        3 => strings(block).take_while(|name| !name.is_empty()).enumerate().try_for_each(|(id, name)| {
            visit(&Record { kind: "page", fields: vec![("id", id.to_string().into()), ("file", name)] })
        }),
        4 => block.chunks(CHAR_BYTES).try_for_each(|bytes| visit(&numbers("char", CHAR, bytes)?)),
        5 => block.chunks(KERNING_BYTES).try_for_each(|bytes| visit(&numbers("kerning", KERNING, bytes)?)),
        other => Err(format!("a BMFont has no block of type {other}")),
    }
}

fn numbers<'a>(kind: &'a str, layout: &[(&'a str, Number)], mut bytes: &[u8]) -> Result<Record<'a>, String> {
    fn take<const COUNT: usize>(bytes: &mut &[u8]) -> Result<[u8; COUNT], String> {
        let (taken, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
        *bytes = rest;
        Ok(*taken)
    }
    let mut fields = Vec::new();
    for &(name, number) in layout {
        let value: i32 = match number {
            Number::U8 => u8::from_le_bytes(take(&mut bytes)?).into(),
            Number::U16 => u16::from_le_bytes(take(&mut bytes)?).into(),
            Number::I16 => i16::from_le_bytes(take(&mut bytes)?).into(),
            Number::I32 => i32::from_le_bytes(take(&mut bytes)?),
        };
        fields.push((name, value.to_string().into()));
    }
    Ok(Record { kind, fields })
}
