//! Writing an image's pixels to a texture: premultiplied, and with their mipmaps if they have any.

use glam::{UVec2, uvec2};
use truetick_core::Image;
use truetick_core::host::render::{Area, ImageUpload, LAST_LEVEL};

use super::Part;
use super::mipmaps::{BLOCK, Reducer};
use crate::gpu::Device;
use crate::gpu::textures::{Spot, Textures};

/// An image is converted in bands of about this many pixels, so that no second copy of all of it is needed.
const BAND_PIXELS: u32 = 1 << 18;

#[derive(Default)]
pub(super) struct Uploader {
    /// Since it was last taken.
    pub(super) bytes: u64,
    texels: Vec<[u8; 4]>,
    reducer: Reducer,
}

/// Where a part of an image is kept.
#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub(super) device: &'a Device,
    pub(super) textures: &'a Textures,
    pub(super) spot: Spot,
    pub(super) part: Part,
}

impl Uploader {
    /// Writes what the `changed` pixels of `image` change in the part.
    pub(super) fn write(&mut self, image: &Image, changed: Area, to: Destination<'_>) {
        let changed = changed.intersection(to.part.area);
        if changed.is_empty() {
            return;
        }
        // From here on, pixels are counted from the part's corner. Bands start where blocks do.
        let changed = Area { corner: changed.corner - to.part.area.corner, ..changed };
        let rows = (BAND_PIXELS / changed.size.x).next_multiple_of(BLOCK).max(BLOCK);
        for top in (changed.corner.y / BLOCK * BLOCK..changed.end().y).step_by(rows as usize) {
            let band = changed.intersection(Area { corner: uvec2(0, top), size: uvec2(changed.end().x, rows) });
            self.read(image, band, to.part);
            self.bytes += to.textures.write(to.device, to.spot, band, &self.texels);
            if to.part.has_mipmaps {
                self.write_levels(image, band, to);
            }
        }
    }

    fn write_levels(&mut self, image: &Image, changed: Area, to: Destination<'_>) {
        let end = changed.end().map(|end| end.next_multiple_of(BLOCK)).min(to.part.area.size);
        let blocks = Area::between(changed.corner / BLOCK * BLOCK, end);
        if blocks != changed {
            self.read(image, blocks, to.part);
        }
        self.reducer.start(&self.texels, blocks.size);
        for level in 1..=LAST_LEVEL {
            let side = 1 << level;
            let texels = Area::between(changed.corner / side, changed.end().map(|end| end.div_ceil(side)));
            let moved = |corner: UVec2| Area { corner, ..texels };
            self.reducer.halve();
            self.reducer.averages(moved(texels.corner - blocks.corner / side), &mut self.texels);
            let in_chain = moved(to.part.level_area(level).corner + texels.corner);
            self.bytes += to.textures.write(to.device, to.spot, in_chain, &self.texels);
        }
    }

    fn read(&mut self, image: &Image, area: Area, part: Part) {
        let start = part.area.corner + area.corner;
        self.texels.clear();
        for row in (start.y..start.y + area.size.y).map(|y| image.row(y)) {
            self.texels.extend(row[start.x as usize..][..area.size.x as usize].iter().map(|&pixel| premultiply(pixel)));
        }
    }
}

/// Two channels at a time, in a way that vectorises. It rounds as `(channel * alpha + 127) / 255` does.
#[inline]
fn premultiply(pixel: [u8; 4]) -> [u8; 4] {
    const EVEN: u32 = 0x00ff_00ff;
    let (word, alpha) = (u32::from_le_bytes(pixel), u32::from(pixel[3]));
    let scale = |pair: u32| {
        let product = (pair & EVEN) * alpha + 0x0080_0080;
        ((product + ((product >> 8) & EVEN)) >> 8) & EVEN
    };
    (scale(word) | scale(word >> 8 | 0xff << 16) << 8).to_le_bytes()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_channel_is_rounded_to_the_nearest() {
        for (level, alpha) in (0..=255).flat_map(|level| (0..=255).map(move |alpha| (level, alpha))) {
            let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            assert_eq!(
                super::premultiply([level, !level, level, alpha]),
                [scale(level), scale(!level), scale(level), alpha]
            );
        }
    }
}
