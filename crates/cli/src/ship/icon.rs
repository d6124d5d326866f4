//! One picture, as the icons of each system.

use std::path::Path;

use image::imageops::{self, FilterType};
use image::{Rgba, Rgba32FImage};
use truetick::{Assets, Image};

use crate::failure::Failure;
use crate::new::ICON;

const IN_MEMORY: &str = "an icon of a usual size is written to memory";
/// A picture no larger than this is pixel art, and stays sharp when it is enlarged.
const PIXEL_ART: u32 = 64;

/// It is square, and its colours are multiplied by their alpha, so that no hidden colour bleeds into its edge.
pub struct Icon(Rgba32FImage);

impl Icon {
    pub fn load(path: &Path) -> Result<Self, Failure> {
        let image: Image = Assets::new(".").load(path)?;
        if image.size().max_element() > 4096.0 {
            return Err(Failure::File(format!("{}: an icon may be at most 4,096 pixels on a side", path.display())));
        }
        Ok(Self::of(image.width(), image.height(), image.rgba()))
    }

    pub fn built_in() -> Self {
        let image = ico::IconImage::read_png(std::io::Cursor::new(ICON)).expect("it is a PNG");
        Self::of(image.width(), image.height(), image.rgba_data())
    }

    fn of(width: u32, height: u32, rgba: &[u8]) -> Self {
        let side = width.max(height);
        let mut square = Rgba32FImage::new(side, side);
        for (index, pixel) in (0..).zip(rgba.as_chunks::<4>().0) {
            let [red, green, blue, alpha] = pixel.map(|channel| f32::from(channel) / 255.0);
            let (x, y) = (index % width + (side - width) / 2, index / width + (side - height) / 2);
            square.put_pixel(x, y, Rgba([red * alpha, green * alpha, blue * alpha, alpha]));
        }
        Self(square)
    }

    fn rgba(&self, side: u32) -> Vec<u8> {
        let is_sharp = self.0.width() <= PIXEL_ART.min(side);
        let scaled =
            imageops::resize(&self.0, side, side, if is_sharp { FilterType::Nearest } else { FilterType::CatmullRom });
        let straight = |&Rgba([red, green, blue, alpha]): &Rgba<f32>| [red / alpha, green / alpha, blue / alpha, alpha];
        scaled.pixels().flat_map(straight).map(|channel| (channel * 255.0).round() as u8).collect()
    }

    pub fn png(&self, side: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        ico::IconImage::from_rgba_data(side, side, self.rgba(side)).write_png(&mut bytes).expect(IN_MEMORY);
        bytes
    }

    pub fn ico(&self) -> Vec<u8> {
        let (mut icons, mut bytes) = (ico::IconDir::new(ico::ResourceType::Icon), Vec::new());
        for side in [256, 64, 48, 32, 24, 16] {
            icons.add_entry(
                ico::IconDirEntry::encode(&ico::IconImage::from_rgba_data(side, side, self.rgba(side)))
                    .expect(IN_MEMORY),
            );
        }
        icons.write(&mut bytes).expect(IN_MEMORY);
        bytes
    }

    pub fn icns(&self) -> Vec<u8> {
        let (mut icons, mut bytes) = (icns::IconFamily::new(), Vec::new());
        for side in [16, 32, 128, 256, 512, 1024] {
            let image = icns::Image::from_data(icns::PixelFormat::RGBA, side, side, self.rgba(side));
            image.and_then(|image| icons.add_icon(&image)).expect(IN_MEMORY);
        }
        icons.write(&mut bytes).expect(IN_MEMORY);
        bytes
    }
}
