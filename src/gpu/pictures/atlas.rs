//! Small pictures share the pages of one array texture, so that no change among them ends a draw call.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::gpu::Device;
use crate::gpu::textures::{Filled, Move, Spot, TextureId, Textures};

/// The largest texture that every GPU allows.
const PAGE_SIDE: u32 = 2048;
const PAGE_BYTES: u64 = PAGE_SIDE as u64 * PAGE_SIDE as u64 * 4;
/// A picture up to this size always gets a place. A larger one gets a new page only while pages are few and well used.
const SMALL_SIDE: u32 = 512;
const FEW_PAGES: usize = 8;
/// Pages are well used while they take at most twice their pictures' bytes, and this much more.
const SLACK: u64 = 24 << 20;
/// Past this slack they are packed again.
const MOST_SLACK: u64 = 28 << 20;

pub(super) struct Atlas {
    pub(super) texture: TextureId,
    /// The texture's. Until `commit` there can be more pages.
    layers: usize,
    pages: Vec<AtlasAllocator>,
    /// The bytes of the pictures in it, without their mipmaps.
    weight: u64,
    /// The weight that has left since it was packed.
    freed: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Allocation {
    page: u32,
    corner: UVec2,
    id: AllocId,
    weight: u64,
}

impl Atlas {
    pub(super) fn new(device: &Device, textures: &mut Textures) -> Self {
        let texture = textures.add(device, UVec2::splat(PAGE_SIDE), 1, Filled::ByUpload);
        Self { texture, layers: 1, pages: vec![empty_page()], weight: 0, freed: 0 }
    }

    pub(super) fn spot(&self, allocation: Allocation) -> Spot {
        Spot { texture: self.texture, layer: allocation.page, corner: allocation.corner }
    }

    /// `None` if the picture is better off in a texture of its own. Call `commit` before writing to it.
    pub(super) fn allocate(&mut self, device: &Device, size: UVec2, weight: u64) -> Option<Allocation> {
        if size.max_element() > PAGE_SIDE {
            return None;
        }
        let wanted = size2(size.x as i32, size.y as i32);
        let mut found = (0..).zip(&mut self.pages).find_map(|(page, room)| Some((page, room.allocate(wanted)?)));
        if found.is_none() && self.can_add_page(device, size, weight) {
            let mut page = empty_page();
            found = Some((self.pages.len() as u32, page.allocate(wanted)?));
            self.pages.push(page);
        }
        let (page, room) = found?;
        self.weight += weight;
        let corner = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
        Some(Allocation { page, corner, id: room.id, weight })
    }

    pub(super) fn free(&mut self, allocation: Allocation) {
        self.pages[allocation.page as usize].deallocate(allocation.id);
        self.weight -= allocation.weight;
        self.freed += allocation.weight;
    }

    /// Gives the new pages their layers. The old ones are copied on the GPU, so nothing is uploaded again.
    pub(super) fn commit(&mut self, device: &Device, textures: &mut Textures) {
        if self.pages.len() <= self.layers {
            return;
        }
        // Spare layers keep the copying in proportion, for a game that loads more and more.
        let layers = (self.pages.len() + self.pages.len() / 16).min(device.most_layers as usize);
        let size = UVec2::splat(PAGE_SIDE);
        let (old, new) = (self.texture, textures.add(device, size, layers as u32, Filled::ByUpload));
        let page = |layer| Move { from: Spot { layer, ..Spot::of(old) }, to: Spot { layer, ..Spot::of(new) }, size };
        textures.copy(device, (0..self.layers as u32).map(page));
        textures.remove(old);
        (self.texture, self.layers) = (new, layers);
    }

    /// Whether so much has left that packing the rest again is worth its time.
    pub(super) fn is_sparse(&self) -> bool {
        self.layers as u64 * PAGE_BYTES > 2 * self.weight + MOST_SLACK && self.freed > self.weight / 8
    }

    fn can_add_page(&self, device: &Device, size: UVec2, weight: u64) -> bool {
        let count = self.pages.len() + 1;
        let is_well_used = count as u64 * PAGE_BYTES <= 2 * (self.weight + weight) + SLACK;
        let is_wanted = size.max_element() <= SMALL_SIDE || (count <= FEW_PAGES && is_well_used);
        is_wanted && count <= device.most_layers as usize
    }
}

fn empty_page() -> AtlasAllocator {
    AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32))
}
