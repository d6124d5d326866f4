//! How much a picture, a sheet or a sound may hold. Each is checked before the memory is taken. docs/files.md lists them.

/// The most that there may be of something.
pub(crate) struct Limit {
    pub(crate) most: u64,
    what: &'static str,
}

pub(crate) const SIDE: Limit = Limit { most: 65_535, what: "pixels on a side" };
pub(crate) const IMAGE_PIXELS: Limit = Limit { most: 1 << 28, what: "pixels in one picture" };
/// Over all frames or pages, and again over the tilesets or patches that they are made from.
pub(crate) const SHEET_PIXELS: Limit = Limit { most: 1 << 29, what: "pixels in one sheet" };
/// Linked cels and tiles let a small file ask for much work.
pub(crate) const BLENDED_PIXELS: Limit = Limit { most: 1 << 31, what: "pixels to blend" };
pub(crate) const FRAMES: Limit = Limit { most: 1 << 18, what: "frames" };
pub(crate) const CLIP_FRAMES: Limit = Limit { most: 1 << 22, what: "frames in clips" };
pub(crate) const LAYERS: Limit = Limit { most: 4096, what: "layers" };
pub(crate) const ATTRIBUTES: Limit = Limit { most: 256, what: "attributes on one element" };
pub(crate) const PAGES: Limit = Limit { most: 1024, what: "pages" };
pub(crate) const NESTING: Limit = Limit { most: 64, what: "levels of nesting" };
pub(crate) const SOUND_SAMPLES: Limit = Limit { most: 1 << 26, what: "samples in one sound" };
pub(crate) const TEXT_BYTES: Limit = Limit { most: 1 << 26, what: "bytes of text" };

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

/// The number of pixels in a picture of that size, if it is allowed.
pub(crate) fn pixels(width: u32, height: u32) -> Result<u64, String> {
    let count = u64::from(width) * u64::from(height);
    let checked = SIDE.check(width.max(height).into()).and_then(|()| IMAGE_PIXELS.check(count));
    checked.map(|()| count).map_err(|cause| format!("{width}×{height} is too large: {cause}"))
}
