use glam::Vec2;

use super::Rect;

/// A rectangle that an artist marked on a frame, such as a hit box. All values are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Slice {
    /// Where it lies, from the top left corner of the untrimmed frame.
    pub bounds: Rect,
    /// Its pivot, from its own top left corner.
    pub pivot: Option<Vec2>,
    /// The middle part of a nine-slice, from the slice's own top left corner.
    pub center: Option<Rect>,
}

impl Slice {
    /// The shape that `keys`, which are in order of frames, give in frame `index`.
    pub(crate) fn at(keys: &[(usize, Option<Self>)], index: usize) -> Option<Self> {
        keys[..keys.partition_point(|&(from, _)| from <= index)].last()?.1
    }
}
