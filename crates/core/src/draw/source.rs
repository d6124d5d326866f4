//! The pictures that a frame's quads show, each listed once.

use std::ops::Range;

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::picture::{Layout, Region, Slot};

/// Pixels to draw. Holding the region keeps its address from being reused.
#[derive(Clone, Debug)]
pub struct PictureSource {
    /// It holds the image.
    pub region: Region,
    /// The region's own, or a part of it.
    pub layout: Layout,
}

impl From<Region> for PictureSource {
    fn from(region: Region) -> Self {
        Self { layout: *region.layout(), region }
    }
}

/// A region among a frame's sources. After a reload, the size and the pivot are those of its newest version.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    address: usize,
    pub(super) index: u32,
    pub(super) size: Vec2,
    /// In pixels.
    pub(super) pivot: Vec2,
}

#[derive(Clone, Copy)]
struct Listed {
    index: u32,
    slot: Slot,
}

/// The pictures that a frame's quads show, each listed once.
pub struct Sources {
    /// A quad names one by its index.
    pub all: Vec<PictureSource>,
    /// For each, whether it is drawn small enough anywhere to need mipmaps.
    pub(super) is_shrunk: Vec<bool>,
    by_address: FxHashMap<usize, Listed>,
    /// In front of `by_address`: the region that was last looked up, in each slot.
    recent: Box<[Found; Slot::COUNT]>,
    /// By a region's address and the borders that cut it: the first of its nine parts, which lie in a row.
    sliced: FxHashMap<(usize, [u32; 4]), u32>,
    /// The regions that were drawn as their newer versions. Holding them keeps their addresses from being reused.
    replaced: Vec<Region>,
}

impl Sources {
    pub(super) fn new() -> Self {
        Self {
            all: Vec::new(),
            is_shrunk: Vec::new(),
            by_address: FxHashMap::default(),
            recent: Box::new([Found::default(); Slot::COUNT]),
            sliced: FxHashMap::default(),
            replaced: Vec::new(),
        }
    }

    /// Each, and whether it is shrunk.
    pub fn iter(&self) -> impl Iterator<Item = (&PictureSource, bool)> {
        self.all.iter().zip(self.is_shrunk.iter().copied())
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.is_shrunk.clear();
        for (_, Listed { slot, .. }) in self.by_address.drain() {
            self.recent[slot.index()].address = 0;
            Region::drop_spare(slot);
        }
        self.sliced.clear();
        self.replaced.clear();
    }

    /// Finds `region`, or its newest version, and adds it if it is not there.
    #[inline]
    pub(super) fn find(&mut self, region: &Region) -> Found {
        let (address, slot) = (region.address(), region.slot());
        if self.recent[slot.index()].address != address {
            self.look_up(region);
        }
        self.recent[slot.index()]
    }

    /// Finds the parts that `border` cuts `region` into, and adds those that `layouts` gives if they are not there.
    pub(super) fn find_slices(
        &mut self,
        region: &Region,
        border: [u32; 4],
        layouts: impl Iterator<Item = Layout>,
    ) -> u32 {
        let next = self.all.len() as u32;
        let first = *self.sliced.entry((region.address(), border)).or_insert(next);
        if first == next {
            layouts.for_each(|layout| _ = self.add(PictureSource { region: region.clone(), layout }));
        }
        first
    }

    /// Adds the newest version of each of `regions`, which may be drawn at any size, and gives their indices.
    pub(super) fn add_in_a_row(&mut self, regions: &[Region]) -> Range<u32> {
        let first = self.all.len();
        self.all.extend(regions.iter().map(|region| region.newer().unwrap_or_else(|| region.clone()).into()));
        self.is_shrunk.resize(self.all.len(), true);
        first as u32..self.all.len() as u32
    }

    fn add(&mut self, source: PictureSource) -> u32 {
        self.all.push(source);
        self.is_shrunk.push(false);
        self.all.len() as u32 - 1
    }

    #[cold]
    fn look_up(&mut self, region: &Region) {
        let (address, slot) = (region.address(), region.slot());
        let index = self.by_address.get(&address).map(|listed| listed.index).unwrap_or_else(|| {
            let newest = region.newer().inspect(|_| self.replaced.push(region.clone()));
            let index = self.add(newest.unwrap_or_else(|| region.clone()).into());
            self.by_address.insert(address, Listed { index, slot });
            index
        });
        let Layout { size, pivot, .. } = self.all[index as usize].layout;
        self.recent[slot.index()] = Found { address, index, size: size.as_vec2(), pivot: pivot * size.as_vec2() };
    }
}

/// A frame that a panic has cut short still has spares.
impl Drop for Sources {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(test)]
mod tests {
    use crate::draw::{Frame, FrameStats, Sprite};
    use crate::picture::{Image, Region};

    #[test]
    fn a_frame_lets_go_of_what_it_drew_when_it_ends_and_when_it_is_dropped() {
        for is_ended in [true, false] {
            let image = Image::from_rgba(2, 1, vec![255; 8]).unwrap();
            let (part, weak) = (Region::new(&image, 0, 0, 1, 1).unwrap(), image.weak());
            let mut frame = Frame::new(false);
            for _ in 0..2 {
                frame.draw(Sprite::new(&image));
                frame.draw(Sprite::new(&part));
            }
            drop((image, part));
            assert!(weak.upgrade().is_some());
            if is_ended {
                frame.end(FrameStats::default());
            } else {
                drop(frame);
            }
            assert!(weak.upgrade().is_none());
        }
    }
}
