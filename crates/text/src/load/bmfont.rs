//! Makes a face of the records of a BMFont, as Hiero, Glyph Designer, Littera and SnowB write it too.

use std::collections::HashMap;
use std::path::Path;

use glam::vec2;
use truetick_core::formats::beside;
use truetick_core::{AssetReader, Error, Image, Region};

use super::records::{Form, Record};
use crate::font::{BitmapFace, BitmapGlyph};
use crate::limits;

pub(super) fn read(path: &Path, bytes: &[u8], form: Form, reader: &AssetReader) -> Result<BitmapFace, Error> {
    let mut builder =
        Builder { path, reader, face: BitmapFace::default(), pages: HashMap::new(), counts: Counts::default() };
    form.read(path, bytes, &mut |record| builder.add(record))?;
    let Builder { mut face, counts, .. } = builder;
    let missing = |cause: &str| Err(Error::bad_file(path, "the whole file", cause));
    if face.line_height <= 0.0 {
        return missing("it has no `common` with a `lineHeight`, so it is not a BMFont");
    }
    if counts.characters == 0 {
        return missing("it has no `char`");
    }
    if face.em == 0.0 {
        face.em = face.line_height;
    }
    Ok(face)
}

struct Builder<'a> {
    path: &'a Path,
    reader: &'a AssetReader,
    face: BitmapFace,
    /// By id.
    pages: HashMap<i32, Image>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    pages: u64,
    pixels: u64,
    characters: u64,
    pairs: u64,
}

impl Builder<'_> {
    fn add(&mut self, record: &Record<'_>) -> Result<(), String> {
        match record.kind {
            "info" => {
                self.face.name = record.text("face").unwrap_or_default().into();
                // It is negative where it is the height of the characters and not of their cell.
                self.face.em = length(record, "size", Some(0))?.abs() as f32;
            }
            "common" if length(record, "packed", Some(0))? != 0 => {
                return Err("its characters are packed into single channels; export it without that".into());
            }
            "common" => {
                let line_height = length(record, "lineHeight", None)?;
                self.face.line_height = line_height as f32;
                self.face.ascent = length(record, "base", Some(line_height))? as f32;
            }
            "page" => self.add_page(record)?,
            "char" => self.add_character(record)?,
            "kerning" => {
                limits::KERNING_PAIRS.add(&mut self.counts.pairs, 1)?;
                let amount = length(record, "amount", None)? as f32;
                let pair = character(record, "first")?.zip(character(record, "second")?);
                self.face.kerning.extend(pair.map(|pair| (pair, amount)));
            }
            "distanceField" => return Err("it is a distance field font; export plain glyphs, or load the .ttf".into()),
            _ => {}
        }
        Ok(())
    }

    fn add_page(&mut self, record: &Record<'_>) -> Result<(), String> {
        limits::PAGES.add(&mut self.counts.pages, 1)?;
        let name = record.text("file").ok_or("`file` is missing")?;
        // An exporter may name the folder that it wrote to.
        let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let [named, bare] = [name, last_part].map(|name| beside(self.path, name));
        let path = if !self.reader.is_file(&named) && self.reader.is_file(&bare) { bare } else { named };
        let image: Image = self.reader.load(&path).map_err(|cause| format!("{cause}{}", self.reader.hint(&path)))?;
        limits::SHEET_PIXELS.add(&mut self.counts.pixels, u64::from(image.width()) * u64::from(image.height()))?;
        self.pages.insert(length(record, "id", Some(0))?, with_opacity(image));
        Ok(())
    }

    fn add_character(&mut self, record: &Record<'_>) -> Result<(), String> {
        limits::FONT_CHARACTERS.add(&mut self.counts.characters, 1)?;
        let Some(character) = character(record, "id")? else { return Ok(()) };
        let unsigned = |name| {
            let value = length(record, name, None)?;
            u32::try_from(value).map_err(|_| format!("`{name}` is negative: {value}"))
        };
        let (x, y, width, height) = (unsigned("x")?, unsigned("y")?, unsigned("width")?, unsigned("height")?);
        let region = if width == 0 || height == 0 {
            None
        } else {
            let id = length(record, "page", Some(0))?;
            let page = self.pages.get(&id).ok_or_else(|| format!("no `page` before it has the id {id}"))?;
            Some(Region::new(page, x, y, width, height).map_err(|cause| cause.to_string())?)
        };
        let offset = vec2(length(record, "xoffset", Some(0))? as f32, length(record, "yoffset", Some(0))? as f32);
        let advance = length(record, "xadvance", None)? as f32;
        self.face.glyphs.insert(character, BitmapGlyph { region, offset, advance });
        Ok(())
    }
}

/// A page with 8 bits a pixel is white on black, and has no opacity of its own.
fn with_opacity(page: Image) -> Image {
    let pixels = page.rgba().as_chunks::<4>().0;
    if !pixels.iter().all(|&[red, green, blue, alpha]| red == green && green == blue && alpha == u8::MAX) {
        return page;
    }
    let rgba = pixels.iter().flat_map(|&[grey, ..]| [u8::MAX, u8::MAX, u8::MAX, grey]).collect();
    Image::from_rgba(page.width(), page.height(), rgba).unwrap_or(page)
}

fn number(record: &Record<'_>, name: &str) -> Result<Option<f64>, String> {
    let parse = |text: &str| text.trim().parse().map_err(|_| format!("`{name}` is not a number: {text:?}"));
    record.text(name).map(parse).transpose()
}

/// A count of pixels. Some exporters write fractions, which are rounded.
fn length(record: &Record<'_>, name: &str, default: Option<i32>) -> Result<i32, String> {
    let value = number(record, name)?.or(default.map(f64::from)).ok_or_else(|| format!("`{name}` is missing"))?;
    let most = limits::SIDE.most as f64;
    if value.abs() <= most { Ok(value.round() as i32) } else { Err(format!("`{name}` is not from -{most} to {most}")) }
}

/// `None` for a number that is no character's, such as the −1 of the glyph for missing ones.
fn character(record: &Record<'_>, name: &str) -> Result<Option<char>, String> {
    let code = number(record, name)?.ok_or_else(|| format!("`{name}` is missing"))?;
    Ok(char::from_u32(code as u32).filter(|_| code >= 0.0))
}
