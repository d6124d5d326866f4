//! One glyph to be drawn, and what names its picture.

use glam::Vec2;
use truetick_core::Color;

/// A length in quarters of a texel. Glyphs and rims are rasterised at no sizes between these.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Quarters(u16);

impl Quarters {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const STEP: f32 = 0.25;

    pub(super) fn of(texels: f32) -> Self {
        Self((texels / Self::STEP + 0.5) as u16)
    }

    pub(super) fn get(self) -> f32 {
        f32::from(self.0) * Self::STEP
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey {
    pub(super) face: u64,
    pub(super) id: u32,
    /// Zero for a bitmap.
    pub(super) size: Quarters,
    /// How far the glyph is grown.
    pub(super) rim: Quarters,
    /// The rim has corners, as pixel art does. That of a bitmap always has.
    pub(super) has_square_rim: bool,
}

/// A glyph or an icon that can be seen.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// Of its rim, if it has one.
    pub(super) key: GlyphKey,
    pub(super) style: u32,
    pub(super) face: u32,
    /// An icon's top left corner.
    pub(super) pen: Vec2,
    /// The size of a texel of its picture.
    pub(super) texel: Vec2,
    pub(super) color: Color,
    pub(super) opacity: f32,
    pub(super) is_icon: bool,
}

impl Stamp {
    pub(super) fn has_rim(&self) -> bool {
        self.key.rim != Quarters::ZERO
    }

    #[inline]
    pub(super) fn corner(&self, bearing: Vec2) -> Vec2 {
        self.pen + bearing * self.texel
    }
}
