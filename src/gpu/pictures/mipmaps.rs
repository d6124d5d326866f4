//! Mipmaps. Each frame of a sheet has its own, made from its own pixels alone, so no neighbour bleeds in at any level.
//!
//! A frame and its levels are one picture, a *chain*: the levels lie in a row below a wide frame, and in a column
//! beside a tall one. `in_level` in `shaders/sampling.wgsl` has the same layout.
//!
//! Large crops of one image, which may move in every frame, share a chain of the whole image instead. It has a texture to
//! itself, whose size tells the shader the image's.

use glam::{UVec2, uvec2};
use truetick_core::host::render::{Area, LAST_LEVEL};

/// A texel of the last level is made from a block of this many pixels each way.
pub(super) const BLOCK: u32 = 1 << LAST_LEVEL;

/// Where a level lies in the chain of a frame of that `size`. Level 0 is the frame itself.
pub(super) fn level_area(size: UVec2, level: u32, is_shared: bool) -> Area {
    let size_of = |level: u32| size.map(|side| side.div_ceil(1 << level));
    if level == 0 {
        return Area::whole(size);
    }
    let along = size - size_of(level - 1) + (level - 1);
    let corner = if size.y > size.x && !is_shared { uvec2(size.x, along.y) } else { uvec2(along.x, size.y) };
    Area { corner, size: size_of(level) }
}

pub(super) fn chain_size(size: UVec2, is_shared: bool) -> UVec2 {
    if is_shared {
        return size + uvec2(LAST_LEVEL, size.y.div_ceil(2));
    }
    (0..=LAST_LEVEL).fold(UVec2::ZERO, |end, level| end.max(level_area(size, level, false).end()))
}

/// The texels of one level, as sums of the pixels under them, so that no level rounds the one before.
#[derive(Default)]
pub(super) struct Reducer {
    sums: Vec<[u32; 4]>,
    /// In pixels.
    size: UVec2,
    level: u32,
}

impl Reducer {
    /// Starts at level 0 with rows of `pixels`, whose top left is a block's.
    pub(super) fn start(&mut self, pixels: &[[u8; 4]], size: UVec2) {
        self.sums.clear();
        self.sums.extend(pixels.iter().map(|pixel| pixel.map(u32::from)));
        (self.size, self.level) = (size, 0);
    }

    /// Goes on to the next level.
    pub(super) fn halve(&mut self) {
        let old = self.level_size();
        self.level += 1;
        let new = self.level_size();
        for y in 0..new.y {
            for x in 0..new.x {
                let mut sum = [0; 4];
                for row in 2 * y..(2 * y + 2).min(old.y) {
                    for column in 2 * x..(2 * x + 2).min(old.x) {
                        let part = self.sums[(row * old.x + column) as usize];
                        sum = std::array::from_fn(|channel| sum[channel] + part[channel]);
                    }
                }
                // It lands on a texel that has been read already.
                self.sums[(y * new.x + x) as usize] = sum;
            }
        }
    }

    /// The averages in `area` of this level, row by row.
    pub(super) fn averages(&self, area: Area, texels: &mut Vec<[u8; 4]>) {
        let (side, width) = (1 << self.level, self.level_size().x);
        texels.clear();
        for y in area.corner.y..area.end().y {
            texels.extend((area.corner.x..area.end().x).map(|x| {
                // The last texel of a row or a column can have fewer pixels.
                let count = (self.size - uvec2(x, y) * side).min(UVec2::splat(side)).element_product();
                let share = (count as f32).recip();
                self.sums[(y * width + x) as usize].map(|sum| (sum as f32 * share + 0.5) as u8)
            }));
        }
    }

    fn level_size(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(1 << self.level))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_levels_of_a_chain_overlap_and_a_large_chain_is_half_as_large_again() {
        for size in (1..140).flat_map(|width| (1..140).map(move |height| uvec2(width, height))) {
            let levels: Vec<_> = (0..=LAST_LEVEL).map(|level| level_area(size, level, false)).collect();
            for (index, level) in levels.iter().enumerate() {
                assert!(levels[..index].iter().all(|other| other.intersection(*level).is_empty()), "{size}");
            }
        }
        assert_eq!(
            [uvec2(16_384, 64), uvec2(64, 16_384)].map(|size| chain_size(size, false)),
            [uvec2(16_384, 96), uvec2(96, 16_384)]
        );
    }
}
