use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use ab_glyph::{Font as _, FontArc, GlyphId, OutlinedGlyph};

use crate::error::Error;

/// A TrueType or OpenType font. The default is the built-in one, Hack, which has Latin, Greek and Cyrillic.
#[derive(Clone)]
pub struct Font {
    face: FontArc,
    revision: u64,
    /// Ems to one of the font's own units.
    em: f32,
}

impl Font {
    /// From the bytes of a `.ttf` or `.otf` file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        let face = FontArc::try_from_vec(bytes).ok().filter(|face| face.height_unscaled() > 0.0);
        face.map(Self::new).ok_or_else(|| Error::invalid("it is not a TrueType or OpenType font, or it is damaged"))
    }

    fn new(face: FontArc) -> Self {
        static REVISIONS: AtomicU64 = AtomicU64::new(0);
        let em = face.units_per_em().unwrap_or(1000.0).recip();
        Self { face, revision: REVISIONS.fetch_add(1, Ordering::Relaxed), em }
    }

    pub(super) fn built_in() -> &'static Self {
        static HACK: LazyLock<Font> = LazyLock::new(|| {
            Font::new(FontArc::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid"))
        });
        &HACK
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// In ems, as are the other measures.
    pub(super) fn ascent(&self) -> f32 {
        self.face.ascent_unscaled() * self.em
    }

    pub(super) fn line_height(&self) -> f32 {
        (self.face.height_unscaled() + self.face.line_gap_unscaled()) * self.em
    }

    pub(super) fn advance(&self, id: GlyphId) -> f32 {
        self.face.h_advance_unscaled(id) * self.em
    }

    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> f32 {
        self.face.kern_unscaled(left, right) * self.em
    }

    /// The font that has `letter`, and its glyph there. If none has, it is this font's box.
    pub(super) fn glyph(&self, letter: char) -> (&Self, GlyphId) {
        let found = [self, Self::built_in()]
            .into_iter()
            .map(|font| (font, font.face.glyph_id(letter)))
            .find(|(_, id)| id.0 != 0);
        found.unwrap_or((self, GlyphId(0)))
    }

    /// The glyph with an em of `size` pixels.
    pub(super) fn outline(&self, id: GlyphId, size: f32) -> Option<OutlinedGlyph> {
        self.face.outline_glyph(id.with_scale(size * self.em * self.face.height_unscaled()))
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} glyphs)", self.face.glyph_count())
    }
}
