//! The 32-bit words that the CPU packs and the engine's WGSL unpacks. Their layout is stated here alone.
//!
//! | word | from the lowest bit |
//! |---|---|
//! | a quad's `paint` | an index, the flash, `ADDITIVE`, the kind |
//! | a batch sprite's flags | `HAS_SIZE`, `HAS_PIVOT`; then, where a quad has them, the flash and `ADDITIVE` |
//! | a batch sprite's frame | an index, `LISTED`, the moment until which it shows |

use crate::limits;

/// Declares the constants for Rust, and lists them for WGSL.
macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: u32 = $value;)*
        pub(super) const CONSTANTS: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

const INDEX_BITS: u32 = INDEX.count_ones();

constants! {
    /// The bits that name a source, a quad's details or a place among a batch's switches.
    INDEX = limits::DRAWN.most as u32;

    FLASH_SHIFT = INDEX_BITS;
    /// The flash of a white silhouette.
    FULL_FLASH = 127;
    ADDITIVE = (FULL_FLASH + 1) << FLASH_SHIFT;
    KIND_SHIFT = ADDITIVE.ilog2() + 1;

    SPRITE = 0;
    BOX = 1;
    TRIANGLE = 2;
    SPAN = 3;
    /// In place of a triangle's source.
    UNTEXTURED = u32::MAX;

    HAS_SIZE = 1;
    HAS_PIVOT = 2;

    /// The source of a gap in a batch.
    HIDDEN = INDEX;
    /// The index is a place among the switches.
    LISTED = 1 << INDEX_BITS;
    MOMENT_SHIFT = INDEX_BITS + 1;
    /// How many moments a tick has.
    MOMENTS = 1 << (u32::BITS - MOMENT_SHIFT);

    /// The most entries in one row of a table: the width of a texture that every GPU allows.
    TABLE_WIDTH = 2048;
    MOST_TURNED_SCISSORS = limits::TURNED_SCISSORS.most as u32;
    /// The last mipmap. It has one texel for 64×64 of the picture's.
    LAST_LEVEL = 6;
}

/// The flash and `ADDITIVE`.
#[inline]
pub(crate) fn effects(additive: bool, flash: f32) -> u32 {
    let flash = if flash > 0.0 { (flash.min(1.0) * FULL_FLASH as f32 + 0.5) as u32 } else { 0 };
    let additive = if additive { ADDITIVE } else { 0 };
    additive | flash << FLASH_SHIFT
}

/// What `effects` made those flags of.
pub(crate) fn effects_in(flags: u32) -> (bool, f32) {
    (flags & ADDITIVE != 0, (flags >> FLASH_SHIFT & FULL_FLASH) as f32 / FULL_FLASH as f32)
}
