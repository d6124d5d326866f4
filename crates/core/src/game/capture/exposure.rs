//! Motion blur: pictures are averaged into one frame by their light, as a camera does.

use std::sync::LazyLock;

use crate::error::Error;
use crate::picture::Image;

/// The light of each sRGB level, in 65,535ths.
static LIGHT: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| {
        let level = level as f64 / 255.0;
        let light = if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) };
        (light * 65_535.0).round() as u16
    })
});

/// The nearest level to each amount of light.
static LEVEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let borders: Vec<u16> = LIGHT.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    (0..=u16::MAX).map(|light| borders.partition_point(|&border| border < light) as u8).collect()
});

/// It holds up to 256 pictures of one size.
#[derive(Default)]
pub(super) struct Exposure {
    first: Option<Image>,
    count: u32,
    /// For each pixel, its red, green and blue light times its alpha, and its alpha. They start with the second picture.
    sums: Vec<[u32; 4]>,
}

impl Exposure {
    pub(super) fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub(super) fn add(&mut self, picture: Image) {
        self.count += 1;
        let Some(first) = &self.first else { return self.first = Some(picture) };
        if self.count == 2 {
            self.sums.clear();
            self.sums.resize(picture.rgba().len() / 4, [0; 4]);
            add_light(&mut self.sums, first);
        }
        add_light(&mut self.sums, &picture);
    }

    /// The average, unless it has no pictures. It is then empty again.
    pub(super) fn take(&mut self) -> Result<Option<Image>, Error> {
        let count = std::mem::take(&mut self.count);
        match self.first.take() {
            Some(first) if count > 1 => {
                let levels = LEVEL.as_slice();
                let pixels = self.sums.iter().flat_map(|&[red, green, blue, alpha]| {
                    let level = |light: u32| levels[(light / alpha.max(1)) as usize];
                    [level(red), level(green), level(blue), ((alpha + count / 2) / count) as u8]
                });
                Image::from_rgba(first.width(), first.height(), pixels.collect()).map(Some)
            }
            first => Ok(first),
        }
    }
}

fn add_light(sums: &mut [[u32; 4]], picture: &Image) {
    let light = &*LIGHT;
    for (sum, &[red, green, blue, alpha]) in sums.iter_mut().zip(picture.rgba().as_chunks().0) {
        let alpha = u32::from(alpha);
        for (sum, level) in sum.iter_mut().zip([red, green, blue]) {
            *sum += u32::from(light[usize::from(level)]) * alpha;
        }
        sum[3] += alpha;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn average(pixels: &[[u8; 4]]) -> [u8; 4] {
        let mut exposure = Exposure::default();
        pixels.iter().for_each(|pixel| exposure.add(Image::from_rgba(1, 1, pixel.to_vec()).unwrap()));
        exposure.take().unwrap().unwrap().pixel(0, 0)
    }

    #[test]
    fn what_stands_still_keeps_every_level() {
        for level in 0..=255 {
            assert_eq!(average(&[[level, 255 - level, 255, 255]; 256]), [level, 255 - level, 255, 255]);
        }
    }

    #[test]
    fn white_for_half_of_the_time_is_half_the_light() {
        assert_eq!(average(&[[255; 4], [0, 0, 0, 255]]), [188, 188, 188, 255]);
    }

    #[test]
    fn a_clear_picture_takes_opacity_away_and_no_colour() {
        assert_eq!(average(&[[200, 100, 50, 255], [0; 4]]), [200, 100, 50, 128]);
    }
}
