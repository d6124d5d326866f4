//! How much a font may hold. Each limit is checked before the memory is taken; the manual lists them.

use truetick_core::limits::Limit;
pub(crate) use truetick_core::limits::{PAGES, SHEET_PIXELS, SIDE};

/// Not an error: later ones are not listed.
pub(crate) const FONT_FACES: Limit = Limit::new(1024, "faces in one collection");
pub(crate) const FONT_CHARACTERS: Limit = Limit::new(1 << 18, "characters in one bitmap font");
pub(crate) const KERNING_PAIRS: Limit = Limit::new(1 << 20, "kerning pairs in one bitmap font");
