//! Sources as the shaders read them, and the draw calls that their textures make.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};
use truetick_core::host::render::{Layout, Tier};

use super::pictures::Place;
use super::textures::TextureId;

/// `Source` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EncodedSource {
    /// The stored pixels within the untrimmed frame.
    offset: [i16; 2],
    trimmed: [i16; 2],
    /// The texel under their top left corner.
    origin: [i16; 2],
    /// The step in the texture for one texel to the right in the frame.
    right: [i16; 2],
    /// The untrimmed frame's size, and its pivot as fractions of that.
    size: [i16; 2],
    pivot: Vec2,
    layer: u8,
    is_sharp: u8,
    has_mipmaps: u8,
    is_in_shared_chain: u8,
}

impl EncodedSource {
    pub(super) fn new(layout: &Layout, place: Place) -> Self {
        let (origin, right, _) = layout.axes();
        Self {
            origin: short(place.origin + origin),
            right: short(right),
            layer: place.layer as u8,
            has_mipmaps: place.has_mipmaps.into(),
            is_in_shared_chain: place.is_in_shared_chain.into(),
            ..Self::filling_a_texture(layout, place.is_sharp)
        }
    }

    /// For upright pixels that start at their texture's corner.
    pub(super) fn filling_a_texture(layout: &Layout, is_sharp: bool) -> Self {
        Self {
            offset: short(layout.offset),
            trimmed: short(layout.trimmed.as_ivec2()),
            right: short(IVec2::X),
            size: short(layout.size.as_ivec2()),
            pivot: layout.pivot,
            is_sharp: is_sharp.into(),
            ..Self::zeroed()
        }
    }
}

fn short(pair: IVec2) -> [i16; 2] {
    pair.to_array().map(|number| number.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

/// The sources of the stream or of a batch, with their places.
#[derive(Default)]
pub(super) struct Placed {
    pub(super) places: Vec<Place>,
    pub(super) encoded: Vec<EncodedSource>,
    has_mipmaps: bool,
    has_smooth: bool,
    has_several_textures: bool,
}

impl Placed {
    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.encoded.clear();
        (self.has_mipmaps, self.has_smooth, self.has_several_textures) = (false, false, false);
    }

    pub(super) fn push(&mut self, layout: &Layout, place: Place) {
        self.has_mipmaps |= place.has_mipmaps;
        self.has_smooth |= !place.is_sharp;
        self.has_several_textures |= self.places.first().is_some_and(|first| first.texture != place.texture);
        self.places.push(place);
        self.encoded.push(EncodedSource::new(layout, place));
    }

    /// The leanest tier that draws them as sprites. `is_whole` tells that each texel covers whole pixels.
    pub(super) fn tier(&self, is_whole: bool) -> Tier {
        if self.has_mipmaps {
            Tier::Everything
        } else if is_whole && !self.has_smooth {
            Tier::Aligned
        } else {
            Tier::Sprites
        }
    }

    /// Calls `draw` with each run of `instances` that needs one texture or none. Those that show `output`, which is
    /// being drawn to, are left out; it tells whether there were any.
    pub(super) fn split(
        &self,
        instances: Range<u32>,
        source_of: impl Fn(u32) -> Option<u32>,
        output: Option<TextureId>,
        mut draw: impl FnMut(Option<TextureId>, Range<u32>),
    ) -> bool {
        let first = self.places.first();
        if !self.has_several_textures && first.is_none_or(|place| Some(place.original) != output) {
            draw(first.map(|place| place.texture), instances);
            return false;
        }
        let (mut start, mut texture, mut shows_output) = (instances.start, None, false);
        for instance in instances.clone() {
            let Some(place) = source_of(instance).map(|source| &self.places[source as usize]) else { continue };
            let is_output = Some(place.original) == output;
            if is_output || texture.is_some_and(|texture| texture != place.texture) {
                if start < instance {
                    draw(texture, start..instance);
                }
                start = instance + u32::from(is_output);
            }
            texture = Some(place.texture).filter(|_| !is_output);
            shows_output |= is_output;
        }
        if start < instances.end {
            draw(texture, start..instances.end);
        }
        shows_output
    }
}
