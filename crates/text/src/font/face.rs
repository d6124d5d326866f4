//! What layout asks of a face of either kind.

mod bitmap;
mod scalable;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use harfrust::Script;

pub(crate) use self::bitmap::{BitmapFace, BitmapGlyph};
pub(super) use self::scalable::ScalableFace;

#[derive(Clone)]
pub(crate) struct Face {
    /// Names its glyphs: its file, its index there and its variation.
    pub(crate) id: u64,
    pub(crate) kind: FaceKind,
    /// In its own units, as are the other measures.
    pub(super) em: f32,
    pub(super) ascent: f32,
    pub(super) line_height: f32,
    pub(super) lone_glyphs: Arc<LoneGlyphs>,
}

/// The glyph of a character that looks the same, and takes the same room, whatever stands beside it.
#[derive(Clone, Copy)]
pub(crate) struct LoneGlyph {
    pub(crate) id: u32,
    pub(crate) advance: f32,
}

/// For each character of ASCII that prints, once it has been asked for.
pub(crate) struct LoneGlyphs([OnceLock<Option<LoneGlyph>>; (b'~' - b' ') as usize + 1]);

impl Default for LoneGlyphs {
    fn default() -> Self {
        Self([const { OnceLock::new() }; _])
    }
}

#[derive(Clone)]
pub(crate) enum FaceKind {
    Scalable(Arc<ScalableFace>),
    Bitmap(Arc<BitmapFace>),
}

/// Characters of one script and one direction, to be shaped.
pub(crate) struct Run<'a> {
    /// Each with the index of its letter.
    pub(crate) characters: &'a [(char, u32)],
    /// The text on either side, which its letters may join.
    pub(crate) before: &'a str,
    pub(crate) after: &'a str,
    pub(crate) script: Script,
    pub(crate) is_right_to_left: bool,
    /// Whether the font's optional ligatures are used.
    pub(crate) ligatures: bool,
}

impl<'a> Run<'a> {
    /// With nothing around it, and no ligatures.
    pub(crate) fn latin(characters: &'a [(char, u32)]) -> Self {
        Self { characters, before: "", after: "", script: Script::LATIN, is_right_to_left: false, ligatures: false }
    }
}

/// In the face's units.
#[derive(PartialEq)]
pub(crate) struct ShapedGlyph {
    pub(crate) id: u32,
    /// The first of the letters that its cluster was made from.
    pub(crate) letter: usize,
    pub(crate) advance: f32,
    /// With y down.
    pub(crate) offset: Vec2,
}

impl Face {
    /// A length of `units` in text of that size. Recordings depend on how this rounds.
    pub(crate) fn scaled(&self, units: f32, size: f32) -> f32 {
        match self.kind {
            FaceKind::Scalable(_) => units * self.em.recip() * size,
            FaceKind::Bitmap(_) => units * size / self.em,
        }
    }

    pub(crate) fn ascent(&self, size: f32) -> f32 {
        self.scaled(self.ascent, size)
    }

    pub(crate) fn line_height(&self, size: f32) -> f32 {
        self.scaled(self.line_height, size)
    }

    pub(crate) fn is_scalable(&self) -> bool {
        matches!(self.kind, FaceKind::Scalable(_))
    }

    pub(crate) fn has(&self, character: char) -> bool {
        match &self.kind {
            FaceKind::Scalable(face) => face.has(character),
            FaceKind::Bitmap(face) => face.glyphs.contains_key(&character),
        }
    }

    /// The glyphs from left to right.
    pub(crate) fn shape(&self, run: &Run<'_>) -> Vec<ShapedGlyph> {
        match &self.kind {
            FaceKind::Scalable(face) => face.shape(run),
            FaceKind::Bitmap(face) => face.shape(run),
        }
    }

    /// `None` if `byte` is no character of ASCII that prints, or if it needs shaping.
    #[inline]
    pub(crate) fn lone_glyph(&self, byte: u8) -> Option<LoneGlyph> {
        *self.lone_glyphs.0.get(usize::from(byte.wrapping_sub(b' ')))?.get_or_init(|| match &self.kind {
            FaceKind::Scalable(face) => face.lone_glyph(byte.into()),
            FaceKind::Bitmap(face) => face.lone_glyph(byte.into()),
        })
    }

    pub(super) fn glyph_count(&self) -> usize {
        match &self.kind {
            FaceKind::Scalable(face) => face.glyph_count(),
            FaceKind::Bitmap(face) => face.glyphs.len(),
        }
    }

    /// The face of its file that has the index and the variation of `old`, as far as there is one.
    pub(super) fn set_like(&self, old: &Face) -> Face {
        match (&self.kind, &old.kind) {
            (FaceKind::Scalable(new), FaceKind::Scalable(old)) => new.set_like(old).unwrap_or_else(|| self.clone()),
            _ => self.clone(),
        }
    }
}

/// Unique in the process.
pub(super) fn next_file_id() -> u64 {
    static FILES: AtomicU64 = AtomicU64::new(0);
    FILES.fetch_add(1, Ordering::Relaxed)
}

/// A hash that is strong enough to stand for the value.
pub(crate) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
