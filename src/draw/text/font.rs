use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font as _, FontArc, GlyphId, OutlinedGlyph};

use super::kerning::Kerning;
use crate::error::Error;
use crate::version::{Successor, Versioned};

/// A TrueType or OpenType font. The default is the built-in one, Hack, which has Latin, Greek and Cyrillic.
#[derive(Clone)]
pub struct Font(Arc<Typeface>);

struct Typeface {
    face: FontArc,
    gpos: Option<Arc<Kerning>>,
    revision: u64,
    /// Ems to one of the font's own units.
    em: f32,
    successor: Successor<Font>,
}

impl Font {
    /// From the bytes of a `.ttf` or `.otf` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = bytes.to_vec();
        let font =
            guarded(|| FontArc::try_from_vec(bytes).ok().filter(|face| face.height_unscaled() > 0.0).map(Self::new));
        font.ok_or_else(|| Error::invalid("it is not a TrueType or OpenType font, or it is damaged"))
    }

    fn new(face: FontArc) -> Self {
        static REVISIONS: AtomicU64 = AtomicU64::new(0);
        let em = face.units_per_em().unwrap_or(1000.0).recip();
        let gpos = Kerning::read(face.font_data()).map(Arc::new);
        let revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
        Self(Arc::new(Typeface { face, gpos, revision, em, successor: Successor::default() }))
    }

    /// A function that gives it back for as long as something holds it.
    pub(crate) fn weak(&self) -> impl Fn() -> Option<Self> + Send + use<> {
        let weak = Arc::downgrade(&self.0);
        move || weak.upgrade().map(Self)
    }

    pub(super) fn built_in() -> &'static Self {
        static HACK: LazyLock<Font> = LazyLock::new(|| {
            Font::new(FontArc::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid"))
        });
        &HACK
    }

    pub(super) fn revision(&self) -> u64 {
        self.0.revision
    }

    /// In ems, as are the other measures.
    pub(super) fn ascent(&self) -> f32 {
        self.0.face.ascent_unscaled() * self.0.em
    }

    pub(super) fn line_height(&self) -> f32 {
        (self.0.face.height_unscaled() + self.0.face.line_gap_unscaled()) * self.0.em
    }

    pub(super) fn advance(&self, id: GlyphId) -> f32 {
        self.0.face.h_advance_unscaled(id) * self.0.em
    }

    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> f32 {
        // A font that has both keeps its old `kern` table only for programs that cannot read `GPOS`.
        let units = match &self.0.gpos {
            Some(gpos) => gpos.between(self.0.face.font_data(), left.0, right.0) as f32,
            None => guarded(|| Some(self.0.face.kern_unscaled(left, right))).unwrap_or(0.0),
        };
        units * self.0.em
    }

    /// The font that has `letter`, and its glyph there. If none has, it is this font's box.
    pub(super) fn glyph(&self, letter: char) -> (&Self, GlyphId) {
        let found = [self, Self::built_in()]
            .into_iter()
            .map(|font| (font, guarded(|| Some(font.0.face.glyph_id(letter))).unwrap_or(GlyphId(0))))
            .find(|(_, id)| id.0 != 0);
        found.unwrap_or((self, GlyphId(0)))
    }

    /// The glyph with an em of `size` pixels.
    pub(super) fn outline(&self, id: GlyphId, size: f32) -> Option<OutlinedGlyph> {
        self.0.face.outline_glyph(id.with_scale(size * self.0.em * self.0.face.height_unscaled()))
    }
}

/// `None` if `read` panics. In a debug build, some damaged tables overflow ttf-parser's sums or fail its assertions.
pub(super) fn guarded<T>(read: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(read)).ok().flatten()
}

impl Versioned for Font {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} glyphs)", self.0.face.glyph_count())
    }
}
