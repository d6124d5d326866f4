//! A face whose glyphs are pictures. Its units are their pixels, and a glyph's id is its character.

use std::sync::Arc;

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use truetick_core::{Error, Image, Region, Sheet};

use super::{Face, FaceKind, LoneGlyph, Run, ShapedGlyph, fingerprint, next_file_id};
use crate::characters::{composed, is_invisible};

/// How much of a grid's cell lies above the baseline.
const GRID_ASCENT: f32 = 7.0 / 8.0;

#[derive(Default)]
pub(crate) struct BitmapFace {
    pub(crate) name: String,
    /// The size of text that shows its pixels as they are. It is positive.
    pub(crate) em: f32,
    pub(crate) ascent: f32,
    pub(crate) line_height: f32,
    pub(crate) glyphs: FxHashMap<char, BitmapGlyph>,
    /// By the left character and the right one.
    pub(crate) kerning: FxHashMap<(char, char), f32>,
}

pub(crate) struct BitmapGlyph {
    /// A space has none.
    pub(crate) region: Option<Region>,
    /// Of its top left corner, from the pen at the top of the line.
    pub(crate) offset: Vec2,
    pub(crate) advance: f32,
}

impl BitmapFace {
    pub(crate) fn grid(image: &Image, columns: u32, rows: u32, characters: &str) -> Result<Self, Error> {
        let sheet = Sheet::grid(image, columns, rows)?;
        let cells = sheet.frames();
        let characters = characters.chars().filter(|character| !matches!(character, '\n' | '\r'));
        let count = characters.clone().count();
        if count > cells.len() {
            return Err(Error::invalid(format!("{count} characters do not fit {columns} columns and {rows} rows")));
        }
        let cell = image.size() / vec2(columns as f32, rows as f32);
        let glyph = |region| BitmapGlyph { region, offset: Vec2::ZERO, advance: cell.x };
        let mut glyphs = FxHashMap::default();
        for (character, region) in characters.zip(cells) {
            glyphs.entry(character).or_insert_with(|| glyph(Some(region.clone())));
        }
        glyphs.entry(' ').or_insert_with(|| glyph(None));
        let ascent = (cell.y * GRID_ASCENT).round();
        Ok(Self { em: cell.y, ascent, line_height: cell.y, glyphs, ..Self::default() })
    }

    pub(crate) fn into_face(self) -> Face {
        let Self { em, ascent, line_height, .. } = self;
        Face {
            id: fingerprint(next_file_id()),
            em,
            ascent,
            line_height,
            lone_glyphs: Arc::default(),
            kind: FaceKind::Bitmap(Arc::new(self)),
        }
    }

    /// The glyph of `character`, unless a kerned pair starts with it.
    pub(crate) fn lone_glyph(&self, character: char) -> Option<LoneGlyph> {
        let glyph = LoneGlyph { id: character.into(), advance: self.glyphs.get(&character)?.advance };
        self.kerning.keys().all(|&(left, _)| left != character).then_some(glyph)
    }

    pub(crate) fn shape(&self, run: &Run<'_>) -> Vec<ShapedGlyph> {
        let mut characters = Vec::new();
        for letter in run.characters.chunk_by(|one, other| one.1 == other.1) {
            let parts = letter.iter().map(|&(character, _)| character).filter(|&character| !is_invisible(character));
            match composed(parts.clone()).filter(|whole| self.glyphs.contains_key(whole)) {
                Some(whole) => characters.push((whole, letter[0].1)),
                None => characters.extend(parts.map(|part| (part, letter[0].1))),
            }
        }
        if run.is_right_to_left {
            characters.reverse();
        }
        let shaped = characters.iter().enumerate().filter_map(|(index, &(character, letter))| {
            let advance = self.glyphs.get(&character)?.advance;
            let kerning = characters.get(index + 1).and_then(|&(next, _)| self.kerning.get(&(character, next)));
            Some(ShapedGlyph {
                id: character.into(),
                letter: letter as usize,
                advance: advance + kerning.unwrap_or(&0.0),
                offset: Vec2::ZERO,
            })
        });
        shaped.collect()
    }
}
