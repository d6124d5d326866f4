//! How much a file may hold and a game may ask for. Each is checked before the memory is taken; docs/limits.md lists them.

use std::fmt;

/// The most that there may be of something.
pub(crate) struct Limit {
    pub(crate) most: u64,
    what: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit { most: 1 << 30, what: "bytes" };
pub(crate) const TEXT_BYTES: Limit = Limit { most: 1 << 26, what: "bytes of text" };
/// Not an error: past it, the cache lets go of what was used least.
pub(crate) const CACHED_BYTES: Limit = Limit { most: 64 << 20, what: "bytes in the cache" };

pub(crate) const SIDE: Limit = Limit { most: 65_535, what: "pixels on a side" };
pub(crate) const IMAGE_PIXELS: Limit = Limit { most: 1 << 28, what: "pixels in one picture" };
/// Over all frames or pages, and again over the tilesets or patches that they are made from.
pub(crate) const SHEET_PIXELS: Limit = Limit { most: 1 << 29, what: "pixels in one sheet" };
/// Linked cels and tiles let a small file ask for much work.
pub(crate) const BLENDED_PIXELS: Limit = Limit { most: 1 << 31, what: "pixels to blend" };
pub(crate) const FRAMES: Limit = Limit { most: 1 << 18, what: "frames" };
pub(crate) const CLIP_FRAMES: Limit = Limit { most: 1 << 22, what: "frames in clips" };
/// Linked cels and overlapping tags let a small file ask for many.
pub(crate) const SHEET_EVENT_BYTES: Limit = Limit { most: 64 << 20, what: "bytes of events in one sheet" };
pub(crate) const LAYERS: Limit = Limit { most: 4096, what: "layers" };
pub(crate) const ATTRIBUTES: Limit = Limit { most: 256, what: "attributes on one element" };
pub(crate) const PAGES: Limit = Limit { most: 1024, what: "pages" };
pub(crate) const NESTING: Limit = Limit { most: 64, what: "levels of nesting" };

/// Not an error: later ones are not listed.
pub(crate) const FONT_FACES: Limit = Limit { most: 1024, what: "faces in one collection" };
pub(crate) const FONT_CHARACTERS: Limit = Limit { most: 1 << 18, what: "characters in one bitmap font" };
pub(crate) const KERNING_PAIRS: Limit = Limit { most: 1 << 20, what: "kerning pairs in one bitmap font" };

/// Up to here a frame's `Time` is exact in an `f64`.
pub(crate) const TIMELINE_FRAMES: Limit = Limit { most: 10_000_000, what: "frames" };
/// Of a timeline once it is expanded.
pub(crate) const EXPANSION: [Limit; 5] = [
    Limit { most: 100_000, what: "layers" },
    Limit { most: 100_000, what: "insertions" },
    Limit { most: 5_000_000, what: "keys" },
    Limit { most: 2_000_000, what: "animated channels" },
    Limit { most: 64 << 20, what: "bytes of events and text" },
];
/// Over all sprites without a target. An id grows with each level of nesting.
pub(crate) const ID_BYTES: Limit = Limit { most: 32 << 20, what: "bytes" };
/// Of one target, besides the format's own.
pub(crate) const UNKNOWN_FIELDS: Limit = Limit { most: 256, what: "unknown fields" };
pub(crate) const LIBRARY_ENTRIES: Limit = Limit { most: 1_000_000, what: "files and folders" };

/// Over all layers and levels: those that the file lists, and again those that memory is kept for.
pub(crate) const MAP_CELLS: Limit = Limit { most: 1 << 27, what: "cells in one map" };
pub(crate) const MAP_REACH: Limit = Limit { most: 1 << 20, what: "cells from the origin" };
pub(crate) const MAP_PIXELS: Limit = Limit { most: 1 << 29, what: "pixels in a map's images" };
pub(crate) const MAP_TILES: Limit = Limit { most: 1 << 20, what: "tiles in a map's tilesets" };
/// Templates and tiles let a small file ask for many copies of their properties and points.
pub(crate) const MAP_OBJECT_BYTES: Limit = Limit { most: 1 << 28, what: "bytes of objects and properties in one map" };

pub(crate) const SOUND_SAMPLES: Limit = Limit { most: 1 << 26, what: "samples in one sound" };
/// A sample's index fits a `u32`, and its `Time` an `i64`.
pub(crate) const MUSIC_SAMPLES: Limit = Limit { most: 1 << 31, what: "samples in one file" };
/// Each has an entry in an index, however small it is.
pub(crate) const SOUND_PACKETS: Limit = Limit { most: 1 << 23, what: "packets of sound in one file" };
/// Each needs a decoder to be set up.
pub(crate) const SOUND_STREAMS: Limit = Limit { most: 256, what: "streams joined in one file" };

pub(crate) const GREETING_BYTES: Limit = Limit { most: 4096, what: "bytes of JSON in a greeting" };

/// With its longest ending, it is far inside what every file system allows.
pub(crate) const SAVE_NAME_BYTES: Limit = Limit { most: 100, what: "bytes in a name" };
/// A level can be two of JSON's, and serde_json reads 127.
pub(crate) const SAVE_NESTING: Limit = Limit { most: 60, what: "levels of nesting" };
/// In a list of them. A recording holds as many, read or listed.
pub(crate) const SAVES: Limit = Limit { most: 1 << 16, what: "saves" };

pub(crate) const RECORDED_BYTES: Limit = Limit { most: 1 << 30, what: "bytes in a recording" };
// Each of these takes more room in memory than in a file.
pub(crate) const RECORDED_OPTIONS: Limit = Limit { most: 1 << 20, what: "options" };
pub(crate) const RECORDED_ASSETS: Limit = Limit { most: 1 << 20, what: "assets" };
pub(crate) const RECORDED_EARLIER: Limit = Limit { most: 1 << 21, what: "changes of input after their ticks" };
pub(crate) const RECORDED_CHANGES: Limit = Limit { most: 1 << 20, what: "changes of input in one tick" };

/// Of a window too.
pub(crate) const CANVAS_SIDE: Limit = Limit { most: 16_384, what: "pixels on a side" };
/// The index in a packed word has as many bits as this needs.
pub(crate) const DRAWN: Limit = Limit { most: (1 << 22) - 1, what: "shapes or different pictures in one frame" };
/// They fit one uniform buffer.
pub(crate) const TURNED_SCISSORS: Limit = Limit { most: 256, what: "turned scissors inside one another" };

pub(crate) const SHADER_BYTES: Limit = Limit { most: 1 << 18, what: "bytes in a shader" };
// The compiler recurses for each of these, and must not run out of stack.
pub(crate) const SHADER_OPERATORS: Limit = Limit { most: 256, what: "operators and fields in one expression" };
pub(crate) const SHADER_NAMES: Limit = Limit { most: 1024, what: "functions, constants and types" };
pub(crate) const SHADER_BRANCHES: Limit = Limit { most: 128, what: "`else`s in one function" };
/// WebGL2 promises no larger uniform buffer.
pub(crate) const PARAMS_BYTES: Limit = Limit { most: 1 << 14, what: "bytes of parameters" };

impl Limit {
    /// The error is a cause, for a message that also names the file and the place.
    pub(crate) fn check(&self, count: u64) -> Result<(), String> {
        if count > self.most { Err(format!("{count} {}; the limit is {}", self.what, self.most)) } else { Ok(()) }
    }

    /// Adds `more` to a running total, and checks that.
    pub(crate) fn add(&self, total: &mut u64, more: u64) -> Result<(), String> {
        *total = total.saturating_add(more);
        self.check(*total)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the limit of {} {}", self.most, self.what)
    }
}

/// The number of pixels in a picture of that size, if it is allowed.
pub(crate) fn pixels(width: u32, height: u32) -> Result<u64, String> {
    let count = u64::from(width) * u64::from(height);
    let checked = SIDE.check(width.max(height).into()).and_then(|()| IMAGE_PIXELS.check(count));
    checked.map(|()| count).map_err(|cause| format!("{width}×{height} is too large: {cause}"))
}

/// Whether the system would give that many bytes. Under a cap on memory, an allocation that fails ends the process.
pub(crate) fn room(bytes: u64) -> Result<(), String> {
    const ALWAYS_THERE: u64 = 1 << 20;
    let mut probe = Vec::<u8>::new();
    let has_room = bytes <= ALWAYS_THERE || usize::try_from(bytes).is_ok_and(|it| probe.try_reserve_exact(it).is_ok());
    // The compiler may drop an allocation that nothing uses.
    std::hint::black_box(&probe);
    if has_room { Ok(()) } else { Err(format!("it needs {bytes} bytes of memory, and the system has not that many")) }
}

/// Whether a map may use that cell.
pub(crate) fn cell(cell: glam::IVec2) -> Result<(), String> {
    let distance = cell.x.unsigned_abs().max(cell.y.unsigned_abs());
    MAP_REACH.check(distance.into()).map_err(|cause| format!("the cell ({}, {}) is too far: {cause}", cell.x, cell.y))
}
