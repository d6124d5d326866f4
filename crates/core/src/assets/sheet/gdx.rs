//! The `.atlas` text of libGDX and Spine, old and new: pages and their regions, each a name and lines of `key: value`.

use std::path::Path;

use glam::{IVec2, ivec2};

use super::atlas::{self, Entry, Page};
use super::parts::Parts;
use crate::assets::AssetReader;
use crate::error::Error;
use crate::formats::text;
use crate::limits;
use crate::picture::{Layout, Packing, Rect, Slice};

const PAGE_KEYS: [&str; 6] = ["size", "format", "filter", "repeat", "pma", "scale"];

/// Whether it starts with a name and a field of a page.
pub(super) fn is_atlas(start: &str) -> bool {
    let mut lines = start.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let is_name = lines.next().is_some_and(|line| !line.starts_with('{'));
    is_name
        && lines.next().and_then(|line| line.split_once(':')).is_some_and(|(key, _)| PAGE_KEYS.contains(&key.trim()))
}

pub(super) fn read(path: &Path, bytes: &[u8], reader: &AssetReader) -> Result<Parts, Error> {
    let text = text::decode_lines(path, bytes)?;
    let (mut pages, mut parts, mut count) = (Vec::<Page<'_>>::new(), Parts::default(), 0);
    for block in blocks(path, &text) {
        let block = block?;
        let Some(page) = pages.last_mut().filter(|_| !block.is_page()) else {
            limits::PAGES.check(pages.len() as u64 + 1).map_err(|cause| block.error(block.line, cause))?;
            pages.push(block.page()?);
            continue;
        };
        let index = count as usize;
        limits::FRAMES.add(&mut count, 1).map_err(|cause| block.error(block.line, cause))?;
        let entry = Entry::new(block.frame_name()?, block.layout()?);
        if let Some(slice) = block.nine_patch(&entry.layout)? {
            parts.slices.push((entry.name.clone(), vec![(index, Some(slice)), (index + 1, None)]));
        }
        page.frames.push(entry);
    }
    let (is_alone, mut pixels) = (pages.len() == 1, 0);
    for page in pages {
        parts.frames.extend(Page { is_alone, ..page }.load(reader, &mut pixels)?);
    }
    Ok(parts)
}

/// A page or a region.
struct Block<'a> {
    path: &'a Path,
    name: &'a str,
    line: usize,
    follows_blank: bool,
    fields: Vec<Field<'a>>,
}

#[derive(Clone, Copy)]
struct Field<'a> {
    key: &'a str,
    value: &'a str,
    line: usize,
    is_indented: bool,
}

fn blocks<'a>(path: &'a Path, text: &'a str) -> impl Iterator<Item = Result<Block<'a>, Error>> {
    let mut lines = text.lines().zip(1..).peekable();
    std::iter::from_fn(move || {
        let mut follows_blank = false;
        while lines.next_if(|(text, _)| text.trim().is_empty()).is_some() {
            follows_blank = true;
        }
        let (name, line) = lines.next()?;
        let mut block = Block { path, name: name.trim(), line, follows_blank, fields: Vec::new() };
        while let Some(field) = lines.peek().and_then(|&(text, line)| block.field_in(text, line)) {
            if let Err(cause) = limits::ATTRIBUTES.check(block.fields.len() as u64 + 1) {
                return Some(Err(block.error(field.line, cause)));
            }
            block.fields.push(field);
            lines.next();
        }
        Some(Ok(block))
    })
}

impl<'a> Block<'a> {
    /// `None` if the line is not one more of its fields. Where fields are indented, a name may hold a colon.
    fn field_in(&self, text: &'a str, line: usize) -> Option<Field<'a>> {
        let (key, value) = text.split_once(':')?;
        let is_indented = text.starts_with([' ', '\t']);
        let is_name = !is_indented && self.fields.last().is_some_and(|last| last.is_indented);
        (!is_name).then(|| Field { key: key.trim(), value: value.trim(), line, is_indented })
    }

    fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields.iter().rfind(|field| field.key == key).copied()
    }

    fn error(&self, line: usize, cause: impl std::fmt::Display) -> Error {
        Error::bad_file(self.path, format_args!("line {line}"), format_args!("{:?}: {cause}", self.name))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>, Error> {
        let Some(Field { value, line, .. }) = self.get(key) else { return Ok(None) };
        let here = |cause: String| self.error(line, format_args!("{key}: {cause}"));
        let parse = |word: &str| {
            let number = word.trim().parse().map_err(|_| format!("{:?} is not a number", word.trim()))?;
            atlas::whole(number, key.starts_with("offset"))
        };
        let numbers: Vec<i32> = value.split(',').take(N + 1).map(parse).collect::<Result<_, _>>().map_err(here)?;
        numbers.try_into().map(Some).map_err(|_| here(format!("it needs {N} numbers")))
    }

    /// Two pairs, which the new format writes in one field and the old in two.
    fn pairs(&self, new: &str, old: [&str; 2]) -> Result<[Option<IVec2>; 2], Error> {
        Ok(match self.numbers(new)? {
            Some([x, y, width, height]) => [Some(ivec2(x, y)), Some(ivec2(width, height))],
            None => [self.numbers(old[0])?.map(IVec2::from), self.numbers(old[1])?.map(IVec2::from)],
        })
    }

    fn is_page(&self) -> bool {
        let has = |keys: [&str; 2]| keys.iter().any(|key| self.get(key).is_some());
        !has(["xy", "bounds"]) && (self.follows_blank || has(["filter", "format"]))
    }

    fn page(&self) -> Result<Page<'a>, Error> {
        Ok(Page {
            path: self.path,
            image: Some(self.name),
            size: self.numbers("size")?.map(|size| IVec2::from(size).as_uvec2()).filter(|size| size.min_element() > 0),
            is_alone: false,
            is_premultiplied: self.get("pma").is_some_and(|field| field.value.eq_ignore_ascii_case("true")),
            frames: Vec::new(),
        })
    }

    /// The packer takes `run_3.png` apart into a name and an index.
    fn frame_name(&self) -> Result<String, Error> {
        let Some(Field { value, line, .. }) = self.get("index") else { return Ok(self.name.into()) };
        match value.parse::<i64>() {
            Ok(..0) => Ok(self.name.into()),
            Ok(index) => Ok(format!("{}_{index}", self.name)),
            Err(_) => Err(self.error(line, format_args!("index: {value:?} is not a whole number"))),
        }
    }

    fn layout(&self) -> Result<Layout, Error> {
        let [Some(corner), Some(trimmed)] = self.pairs("bounds", ["xy", "size"])? else {
            return Err(self.error(self.line, "a region needs bounds, or xy and size"));
        };
        let [offset, size] = self.pairs("offsets", ["offset", "orig"])?.map(Option::unwrap_or_default);
        let mut layout = atlas::untrimmed(
            Layout::plain(corner.as_uvec2(), trimmed.as_uvec2()),
            offset,
            size.max(IVec2::ZERO).as_uvec2(),
        );
        // The offset counts from the bottom, and the angle anticlockwise.
        layout.offset.y = layout.size.y as i32 - trimmed.y - offset.y;
        if let Some(Field { value, line, .. }) = self.get("rotate") {
            layout.packing = match &*value.to_ascii_lowercase() {
                "false" | "0" => Packing::Upright,
                "true" | "90" => Packing::Anticlockwise,
                "180" => Packing::UpsideDown,
                "270" => Packing::Clockwise,
                _ => {
                    return Err(self.error(line, format_args!("rotate: {value:?} is not true, false or a right angle")));
                }
            };
        }
        Ok(layout)
    }

    fn nine_patch(&self, layout: &Layout) -> Result<Option<Slice>, Error> {
        let Some([left, right, top, bottom]) = self.numbers("split")? else { return Ok(None) };
        let bounds = Rect::new(layout.offset.as_vec2(), layout.trimmed.as_vec2());
        let (before, after) = (ivec2(left, top).as_vec2(), ivec2(right, bottom).as_vec2());
        Ok(Some(Slice { bounds, pivot: None, center: Some(Rect::new(before, bounds.size - before - after)) }))
    }
}
