use glam::Vec2;

/// A rectangle that an artist marked on a frame, such as a hit box. All values are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// Its top left corner, from that of the untrimmed frame.
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// Its pivot, from its own top left corner.
    pub pivot: Option<Vec2>,
    /// The middle part of a nine-slice: its corner, from the slice's own, and its size.
    pub center: Option<(Vec2, Vec2)>,
}

impl Slice {
    /// The shape that `keys`, which are in order of frames, give in frame `index`.
    pub(crate) fn at(keys: &[(usize, Option<Self>)], index: usize) -> Option<Self> {
        keys[..keys.partition_point(|&(from, _)| from <= index)].last()?.1
    }
}
