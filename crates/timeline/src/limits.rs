//! How much a timeline may hold. Each limit is checked before the memory is taken; the manual lists them.

pub(crate) use truetick_core::limits::Limit;

/// Up to here a frame's `Time` is exact in an `f64`.
pub(crate) const TIMELINE_FRAMES: Limit = Limit::new(10_000_000, "frames");
/// Of a timeline once it is expanded.
pub(crate) const EXPANSION: [Limit; 5] = [
    Limit::new(100_000, "layers"),
    Limit::new(100_000, "insertions"),
    Limit::new(5_000_000, "keys"),
    Limit::new(2_000_000, "animated channels"),
    Limit::new(64 << 20, "bytes of events and text"),
];
/// Over all sprites without a target. An id grows with each level of nesting.
pub(crate) const ID_BYTES: Limit = Limit::new(32 << 20, "bytes");
/// Of one target, besides the format's own.
pub(crate) const UNKNOWN_FIELDS: Limit = Limit::new(256, "unknown fields");
pub(crate) const LIBRARY_ENTRIES: Limit = Limit::new(1_000_000, "files and folders");
