mod saved;

use crate::anim::Blend;
use crate::time::Lerp;

/// An sRGB colour with straight alpha. Serde writes it as `"#rrggbb"` or `"#rrggbbaa"`.
///
/// ```
/// # use truetick_core::*;
/// let gold = Color::hex(0xffc94d);
/// assert_eq!(gold.faded(0.2), Color::rgba(255, 201, 77, 51));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear, 255 is solid.
    pub a: u8,
}

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Solid black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// All four channels zero.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[must_use]
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: (self.a as f32 * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }

    /// Its channels from 0 to 1, with the colour multiplied by the opacity, as the GPU blends it.
    pub fn premultiplied(self) -> [f32; 4] {
        let [red, green, blue, alpha] = self.channels().map(|channel| channel / 255.0);
        [red * alpha, green * alpha, blue * alpha, alpha]
    }

    fn channels(self) -> [f32; 4] {
        <[u8; 4]>::from(self).map(f32::from)
    }

    fn from_channels(channels: [f32; 4]) -> Self {
        channels.map(|channel| (channel + 0.5) as u8).into()
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

impl Lerp for Color {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self::from_channels(self.channels().interpolate(&to.channels(), t))
    }
}

impl Blend for Color {
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
        Self::from_channels(self.channels().add_offset(&value.channels(), &rest.channels(), weight))
    }
}

/// Channel by channel, as a tint does.
impl std::ops::Mul for Color {
    type Output = Self;
    fn mul(self, tint: Self) -> Self {
        let (ours, tint) = (self.channels(), tint.channels());
        Self::from_channels(std::array::from_fn(|channel| ours[channel] * tint[channel] / 255.0))
    }
}
