use glam::Vec2;

use super::Rect;

/// A rectangle that an artist marked on a frame, such as a hit box. All values are in pixels.
///
/// ```
/// # use truetick_core::*;
/// fn reach(swing: &Playback<Clip>) -> Result<f32, Error> {
///     let blade: Option<Slice> = swing.get().slice("blade")?;
///     Ok(blade.map_or(0.0, |blade| blade.bounds.size.x))
/// }
/// ```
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
