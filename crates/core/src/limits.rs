//! How much a file may hold, and a game may ask for.
//!
//! Check a [`Limit`] before the memory is taken, so that a small file cannot ask for much. The constants here are those that
//! other crates share with the core; the manual's page on limits lists them all.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::limits::Limit;
//!
//! const BONES: Limit = Limit::new(1000, "bones");
//!
//! assert_eq!(BONES.check(1000), Ok(()));
//! assert_eq!(BONES.check(1001).unwrap_err(), "1001 bones; the limit is 1000");
//! ```

use std::fmt;

/// The most that there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count that is allowed.
    pub most: u64,
    what: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit::new(1 << 30, "bytes");
pub(crate) const TEXT_BYTES: Limit = Limit::new(1 << 26, "bytes of text");
/// Not an error: past it, the cache lets go of what was used least.
pub(crate) const CACHED_BYTES: Limit = Limit::new(64 << 20, "bytes in the cache");

/// The width or the height of a picture.
pub const SIDE: Limit = Limit::new(65_535, "pixels on a side");
pub(crate) const IMAGE_PIXELS: Limit = Limit::new(1 << 28, "pixels in one picture");
/// Over all frames or pages, and again over the tilesets or patches that they are made from.
pub const SHEET_PIXELS: Limit = Limit::new(1 << 29, "pixels in one sheet");
/// Linked cels and tiles let a small file ask for much work.
pub(crate) const BLENDED_PIXELS: Limit = Limit::new(1 << 31, "pixels to blend");
pub(crate) const FRAMES: Limit = Limit::new(1 << 18, "frames");
pub(crate) const CLIP_FRAMES: Limit = Limit::new(1 << 22, "frames in clips");
/// Linked cels and overlapping tags let a small file ask for many.
pub(crate) const SHEET_EVENT_BYTES: Limit = Limit::new(64 << 20, "bytes of events in one sheet");
/// The layers of one file.
pub const LAYERS: Limit = Limit::new(4096, "layers");
pub(crate) const ATTRIBUTES: Limit = Limit::new(256, "attributes on one element");
/// The images of one atlas or one font.
pub const PAGES: Limit = Limit::new(1024, "pages");
/// How deep the elements of a file, or the files that use each other, may lie.
pub const NESTING: Limit = Limit::new(64, "levels of nesting");

pub(crate) const SOUND_SAMPLES: Limit = Limit::new(1 << 26, "samples in one sound");
/// A sample's index fits a `u32`, and its `Time` an `i64`.
pub(crate) const MUSIC_SAMPLES: Limit = Limit::new(1 << 31, "samples in one file");
/// Each has an entry in an index, however small it is.
pub(crate) const SOUND_PACKETS: Limit = Limit::new(1 << 23, "packets of sound in one file");
/// Each needs a decoder to be set up.
pub(crate) const SOUND_STREAMS: Limit = Limit::new(256, "streams joined in one file");

/// What a machine may say as it joins a match.
pub const GREETING_BYTES: Limit = Limit::new(4096, "bytes of JSON in a greeting");
pub(crate) const MAIL_BYTES: Limit = Limit::new(1 << 16, "bytes in one piece of mail");
pub(crate) const WAITING_MAIL: Limit = Limit::new(1 << 24, "bytes of mail that no tick has taken");

/// With its longest ending, it is far inside what every file system allows.
pub(crate) const SAVE_NAME_BYTES: Limit = Limit::new(100, "bytes in a name");
/// A level can be two of JSON's, and serde_json reads 127.
pub(crate) const SAVE_NESTING: Limit = Limit::new(60, "levels of nesting");
/// In a list of them. A recording holds as many, read or listed.
pub(crate) const SAVES: Limit = Limit::new(1 << 16, "saves");

pub(crate) const RECORDED_BYTES: Limit = Limit::new(1 << 30, "bytes in a recording");
// Each of these takes more room in memory than in a file.
pub(crate) const RECORDED_OPTIONS: Limit = Limit::new(1 << 20, "options");
/// The files that one recorded run or one match may read.
pub const RECORDED_ASSETS: Limit = Limit::new(1 << 20, "assets");
pub(crate) const RECORDED_EARLIER: Limit = Limit::new(1 << 21, "changes of input after their ticks");
pub(crate) const RECORDED_CHANGES: Limit = Limit::new(1 << 20, "changes of input in one tick");

/// Of a window too.
pub(crate) const CANVAS_SIDE: Limit = Limit::new(16_384, "pixels on a side");
/// The index in a packed word has as many bits as this needs.
pub const DRAWN: Limit = Limit::new((1 << 22) - 1, "shapes or different pictures in one frame");
/// They fit one uniform buffer.
pub const TURNED_SCISSORS: Limit = Limit::new(256, "turned scissors inside one another");

pub(crate) const SHADER_BYTES: Limit = Limit::new(1 << 18, "bytes in a shader");
// The compiler recurses for each of these, and must not run out of stack.
pub(crate) const SHADER_OPERATORS: Limit = Limit::new(256, "operators and fields in one expression");
pub(crate) const SHADER_NAMES: Limit = Limit::new(1024, "functions, constants and types");
pub(crate) const SHADER_BRANCHES: Limit = Limit::new(128, "`else`s in one function");
/// WebGL2 promises no larger uniform buffer.
pub const PARAMS_BYTES: Limit = Limit::new(1 << 14, "bytes of parameters");
/// An `f32` counts this far exactly.
pub const INSTANCES: Limit = Limit::new(1 << 24, "instances in one call");

impl Limit {
    /// `what` names the things in the plural, such as `"layers"`.
    pub const fn new(most: u64, what: &'static str) -> Self {
        Self { most, what }
    }

    /// It fails past the limit. The error is a cause, for a message that also names the file and the place.
    pub fn check(&self, count: u64) -> Result<(), String> {
        if count > self.most { Err(format!("{count} {}; the limit is {}", self.what, self.most)) } else { Ok(()) }
    }

    /// Adds `more` to a running total, and fails if that is past the limit.
    pub fn add(&self, total: &mut u64, more: u64) -> Result<(), String> {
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
