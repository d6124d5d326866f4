//! How much of each texel something covers.

use glam::{IVec2, UVec2, Vec2, ivec2};
use truetick_core::{Filter, Image, Region};

#[derive(Clone)]
pub(super) struct Picture {
    pub(super) region: Region,
    /// Where its top left corner lies from the pen, in texels.
    pub(super) bearing: Vec2,
}

pub(super) struct Mask {
    /// Of its first texel, from the pen.
    pub(super) corner: IVec2,
    pub(super) size: UVec2,
    /// In rows from the top.
    pub(super) cover: Vec<u8>,
}

impl Mask {
    pub(super) fn new(corner: IVec2, size: UVec2) -> Self {
        Self { corner, size, cover: vec![0; size.element_product() as usize] }
    }

    /// Calls `change` for its texels from `low` up to `high`. All three places are from the pen.
    pub(super) fn edit(&mut self, low: IVec2, high: IVec2, mut change: impl FnMut(IVec2, &mut u8)) {
        let (low, high) = (low.max(self.corner), high.min(self.corner + self.size.as_ivec2()));
        for y in low.y..high.y {
            let row = (y - self.corner.y) as usize * self.size.x as usize;
            for x in low.x..high.x {
                change(ivec2(x, y), &mut self.cover[row + (x - self.corner.x) as usize]);
            }
        }
    }

    /// Gives each texel under `region` what `mix` makes of its cover and the region's opacity.
    pub(super) fn combine(&mut self, region: &Region, corner: IVec2, mix: impl Fn(u8, u8) -> u8) {
        self.edit(corner, corner + region.size().as_ivec2(), |texel, cover| {
            let inside = (texel - corner).as_uvec2();
            *cover = mix(*cover, region.pixel(inside.x, inside.y)[3]);
        });
    }

    /// Gives each texel the greatest cover within `distance` of it along both axes. Its border must be that wide.
    pub(super) fn grow_square(&mut self, distance: usize) {
        for stride in [1, self.size.x as usize] {
            let mut grown = 0;
            while grown < distance {
                // A step this long leaves no gap, so few are needed.
                let step = (2 * grown + 1).min(distance - grown);
                let before = self.cover.clone();
                let shift = (step * stride).min(before.len());
                self.cover[shift..].iter_mut().zip(&before).for_each(|(cover, &other)| *cover = other.max(*cover));
                self.cover.iter_mut().zip(&before[shift..]).for_each(|(cover, &other)| *cover = other.max(*cover));
                grown += step;
            }
        }
    }

    /// White, with its cover as the opacity.
    pub(super) fn into_picture(self, filter: Option<Filter>) -> Option<Picture> {
        let pixels: Vec<_> = self.cover.iter().map(|&cover| [u8::MAX, u8::MAX, u8::MAX, cover]).collect();
        let image = Image::from_rgba(self.size.x, self.size.y, pixels.into_flattened()).ok()?;
        let image = filter.map(|filter| image.with_filter(filter)).unwrap_or(image);
        Some(Picture { region: image.into(), bearing: self.corner.as_vec2() })
    }
}

/// From a part of a texel.
pub(super) fn cover_byte(cover: f32) -> u8 {
    (cover * 255.0 + 0.5) as u8
}
