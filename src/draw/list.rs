//! The draw list: what a frame hands to the GPU. `shaders/quads.wgsl` reads the same layouts.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::Store;
use super::address::{ByAddress, hash_byte};
use crate::picture::{Color, Layout, Region};

/// A sprite, a rounded box or a triangle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// A sprite: its frame's top left corner, and the steps for one texel right and one down.
    /// A box: its centre and its unit axes. A triangle: its corners.
    pub(super) points: [Vec2; 3],
    pub(super) color: Color,
    /// A `Kind`, the bits of `effects`, and an index: of a source for a sprite, of its details for the others.
    pub(super) paint: u32,
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub(super) enum Kind {
    Sprite = 0,
    Box = 1 << 30,
    Triangle = 2 << 30,
}

/// Additive blending in bit 29, and the flash in bits 22 to 28.
#[inline]
pub(super) fn effects(additive: bool, flash: f32) -> u32 {
    let flash = if flash > 0.0 { (flash.min(1.0) * 127.0 + 0.5) as u32 } else { 0 };
    u32::from(additive) << 29 | flash << 22
}

/// Pixels to draw. Holding the region keeps its address from being reused.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) region: Region,
    /// The region's own, or a part of it.
    pub(crate) layout: Layout,
}

impl Source {
    /// The same from its file's newest version, unless it is that.
    pub(crate) fn newest(&self) -> Option<Self> {
        self.region.newest().map(Self::from)
    }
}

impl From<Region> for Source {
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

/// From a layer's coordinates to the target's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// This point of the layer lands on `pixel`. Subtracting it first keeps far places precise.
    pub(crate) focus: Vec2,
    pub(crate) pixel: Vec2,
    /// Where the layer's x axis points in the target, in pixels to a unit.
    pub(crate) axis: Vec2,
}

impl View {
    pub(super) const PIXELS: Self = Self { focus: Vec2::ZERO, pixel: Vec2::ZERO, axis: Vec2::X };

    pub(super) fn to_pixels(self, point: Vec2) -> Vec2 {
        self.pixel + self.axis.rotate(point - self.focus)
    }

    pub(super) fn to_layer(self, pixel: Vec2) -> Vec2 {
        self.focus + (self.axis * Vec2::new(1.0, -1.0)).rotate(pixel - self.pixel) / self.axis.length_squared()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Quads(Range<u32>),
    /// An index into `DrawList::batches`.
    Batch(usize),
}

/// One draw call; before `finish`, a run of things with the same layer and z.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// Layer, z, then call order.
    order: (i64, i32, u32),
    /// An index into `DrawList::views`.
    pub(crate) view: usize,
    pub(crate) item: Item,
}

/// It is kept from frame to frame, so that a steady frame allocates nothing.
pub(crate) struct DrawList {
    pub(crate) clear: Color,
    pub(crate) quads: Vec<Quad>,
    pub(crate) details: Vec<[u32; 4]>,
    pub(crate) sources: Vec<Source>,
    pub(crate) views: Vec<View>,
    /// Each with the fraction to draw it at.
    pub(crate) batches: Vec<(Arc<Store>, f32)>,
    pub(crate) calls: Vec<Call>,
    source_of: ByAddress<u32>,
    /// In front of `source_of`: the region that was last looked up, for each value of a byte of its hash.
    recent: Box<[Found; 256]>,
    /// The regions that were drawn as their newer versions. Holding them keeps their addresses from being reused.
    replaced: Vec<Region>,
    /// The layer and the view that new things go to.
    layer: (i64, usize),
    /// The z of the last call, while it takes more quads.
    open: Option<i32>,
    sorted: Vec<Quad>,
}

impl DrawList {
    pub(super) fn new() -> Self {
        Self {
            clear: Color::BLACK,
            quads: Vec::new(),
            details: Vec::new(),
            sources: Vec::new(),
            views: vec![View::PIXELS],
            batches: Vec::new(),
            calls: Vec::new(),
            source_of: ByAddress::default(),
            recent: Box::new([Found::default(); 256]),
            replaced: Vec::new(),
            layer: (0, 0),
            open: None,
            sorted: Vec::new(),
        }
    }

    /// Forgets what was drawn, and lets go of its images and batches.
    pub(super) fn discard(&mut self) {
        self.quads.clear();
        self.details.clear();
        self.sources.clear();
        self.source_of.drain().for_each(|(address, _)| self.recent[hash_byte(address)].address = 0);
        self.replaced.clear();
        self.batches.clear();
        self.calls.clear();
        self.open = None;
    }

    pub(super) fn layer(&self) -> (i64, View) {
        (self.layer.0, self.views[self.layer.1])
    }

    pub(super) fn set_layer(&mut self, (order, view): (i64, View)) {
        // Layers that share a view can share a draw call. A frame has few views, or else all different ones.
        let recent = self.views.iter().rev().take(8).position(|known| *known == view);
        if recent.is_none() {
            self.views.push(view);
        }
        self.close();
        self.layer = (order, self.views.len() - 1 - recent.unwrap_or(0));
    }

    /// Finds `region`, or its newest version, among the sources, and adds it if it is not there.
    #[inline]
    pub(super) fn source(&mut self, region: &Region) -> Found {
        let address = region.address();
        if self.recent[hash_byte(address)].address != address {
            self.look_up(region);
        }
        self.recent[hash_byte(address)]
    }

    #[cold]
    fn look_up(&mut self, region: &Region) {
        let address = region.address();
        let index = self.source_of.get(&address).copied().unwrap_or_else(|| {
            let newest = region.newest().inspect(|_| self.replaced.push(region.clone()));
            let index = self.add_source(newest.unwrap_or_else(|| region.clone()).into());
            self.source_of.insert(address, index);
            index
        });
        let Layout { size, pivot, .. } = self.sources[index as usize].layout;
        self.recent[hash_byte(address)] = Found { address, index, size: size.as_vec2(), pivot: pivot * size.as_vec2() };
    }

    pub(super) fn add_source(&mut self, source: Source) -> u32 {
        self.sources.push(source);
        self.sources.len() as u32 - 1
    }

    /// Returns the index of the first.
    pub(super) fn add_details(&mut self, details: &[[u32; 4]]) -> u32 {
        self.details.extend_from_slice(details);
        (self.details.len() - details.len()) as u32
    }

    #[inline]
    pub(super) fn push(&mut self, z: i32, quad: Quad) {
        if self.open != Some(z) {
            let next = self.quads.len() as u32;
            self.add_call(z, Item::Quads(next..next));
            self.open = Some(z);
        }
        self.quads.push(quad);
    }

    pub(super) fn push_batch(&mut self, z: i32, store: Arc<Store>, fraction: f32) {
        self.add_call(z, Item::Batch(self.batches.len()));
        self.batches.push((store, fraction));
    }

    /// Puts everything in drawing order, and joins the runs that one call can draw.
    pub(super) fn finish(&mut self) {
        self.close();
        if !self.calls.is_sorted_by_key(|call| call.order) {
            self.calls.sort_unstable_by_key(|call| call.order);
            self.sorted.clear();
            for call in &mut self.calls {
                if let Item::Quads(run) = &mut call.item {
                    let start = self.sorted.len() as u32;
                    self.sorted.extend_from_slice(&self.quads[run.start as usize..run.end as usize]);
                    *run = start..self.sorted.len() as u32;
                }
            }
            std::mem::swap(&mut self.quads, &mut self.sorted);
        }
        self.calls.dedup_by(|next, call| match (&mut call.item, &next.item) {
            (Item::Quads(run), Item::Quads(more)) if call.view == next.view => {
                run.end = more.end;
                true
            }
            _ => false,
        });
    }

    #[inline(never)]
    fn add_call(&mut self, z: i32, item: Item) {
        self.close();
        self.calls.push(Call { order: (self.layer.0, z, self.calls.len() as u32), view: self.layer.1, item });
    }

    fn close(&mut self) {
        if let (Some(_), Some(Call { item: Item::Quads(run), .. })) = (self.open.take(), self.calls.last_mut()) {
            run.end = self.quads.len() as u32;
        }
    }
}
