//! Room for uploaded pictures: in the atlas, or in textures of their own.

use super::Part;
use super::atlas::{Allocation, Atlas};
use crate::gpu::Device;
use crate::gpu::textures::{Filled, Move, Spot, TextureId, Textures};

#[derive(Clone, Copy)]
pub(super) enum Slot {
    Shared(Allocation),
    Own(TextureId),
}

impl Slot {
    /// Call `Atlas::commit` before writing to it.
    pub(super) fn find(device: &Device, textures: &mut Textures, atlas: &mut Atlas, part: Part) -> Self {
        if part.is_shared {
            return Self::own(device, textures, part);
        }
        match atlas.allocate(device, part.texels(), part.area.pixels() * 4) {
            Some(allocation) => Self::Shared(allocation),
            None => Self::own(device, textures, part),
        }
    }

    pub(super) fn own(device: &Device, textures: &mut Textures, part: Part) -> Self {
        Self::Own(textures.add(device, part.texels(), 1, Filled::ByUpload))
    }

    pub(super) fn spot(self, atlas: &Atlas) -> Spot {
        match self {
            Self::Shared(allocation) => atlas.spot(allocation),
            Self::Own(texture) => Spot::of(texture),
        }
    }

    pub(super) fn free(self, textures: &mut Textures, atlas: &mut Atlas) {
        match self {
            Self::Shared(allocation) => atlas.free(allocation),
            Self::Own(texture) => textures.remove(texture),
        }
    }
}

/// Moves all that is in the atlas to a new one with no gaps, on the GPU. `slots` are all that there are.
pub(super) fn repack<'a>(
    device: &Device,
    textures: &mut Textures,
    atlas: &mut Atlas,
    slots: impl Iterator<Item = (Part, &'a mut Slot)>,
) {
    let old = std::mem::replace(atlas, Atlas::new(device, textures));
    let mut shared: Vec<_> = slots.filter(|(_, slot)| matches!(slot, Slot::Shared(_))).collect();
    shared.sort_unstable_by_key(|(part, _)| std::cmp::Reverse(part.texels().y));
    let sources: Vec<Spot> = shared.iter().map(|(_, slot)| slot.spot(&old)).collect();
    for (part, slot) in &mut shared {
        **slot = Slot::find(device, textures, atlas, *part);
    }
    atlas.commit(device, textures);
    let moves =
        shared.iter().zip(sources).map(|((part, slot), from)| Move { from, to: slot.spot(atlas), size: part.texels() });
    textures.copy(device, moves);
    textures.remove(old.texture);
}
