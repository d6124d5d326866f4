//! The textures of targets, and their mipmaps, which the GPU makes since only it has the pixels.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use rustc_hash::FxHashMap;
use truetick_core::Image;
use truetick_core::host::render::{Area, ImageUpload, LAST_LEVEL, LivenessToken};

use super::Part;
use crate::gpu::pipelines::Pipelines;
use crate::gpu::textures::{Filled, TextureId, Textures};
use crate::gpu::{Device, KEPT_FOR_FRAMES, begin_pass, buffers};

#[derive(Default)]
pub(in crate::gpu) struct Targets {
    /// By revision.
    all: FxHashMap<u64, Stored>,
    /// The revisions of those whose chains may be stale.
    to_refresh: Vec<u64>,
}

struct Stored {
    life: LivenessToken,
    texture: TextureId,
    is_filled: bool,
    /// The next sweep drops it, so that it comes back clear.
    is_wiped: bool,
    has_warned: bool,
    chains: FxHashMap<Area, Chain>,
}

struct Chain {
    texture: TextureId,
    levels: wgpu::Buffer,
    is_stale: bool,
    idle_frames: u64,
}

/// An instance of `shaders/mipmaps.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Level {
    /// In the chain.
    corner: UVec2,
    size: UVec2,
    /// In the target.
    frame_corner: UVec2,
    frame_size: UVec2,
    chain_size: UVec2,
    /// The pixels under one texel, each way.
    block: UVec2,
}

impl Targets {
    /// Notes that this frame draws `part` of `target`, or draws to it.
    pub(super) fn request(&mut self, device: &Device, textures: &mut Textures, target: &Image, part: Part) {
        let filled = Filled::ByDrawing(device.picture_format(target.is_hdr()));
        let stored = self.all.entry(target.revision()).or_insert_with(|| Stored {
            life: target.liveness(),
            texture: textures.add(device, target.area().size, 1, filled),
            is_filled: false,
            is_wiped: false,
            has_warned: false,
            chains: FxHashMap::default(),
        });
        if part.has_mipmaps {
            self.to_refresh.push(target.revision());
            stored.chains.entry(part.area).or_insert_with(|| Chain::new(device, textures, part, filled)).idle_frames =
                0;
        }
    }

    /// Of a target that was requested.
    pub(in crate::gpu) fn texture(&self, target: &Image) -> TextureId {
        self.all[&target.revision()].texture
    }

    pub(super) fn chain(&self, target: &Image, area: Area) -> TextureId {
        self.all[&target.revision()].chains[&area].texture
    }

    pub(in crate::gpu) fn filled(&self) -> impl Iterator<Item = u64> {
        self.all.iter().filter(|(_, stored)| stored.is_filled).map(|(&revision, _)| revision)
    }

    pub(in crate::gpu) fn wipe(&mut self) {
        self.all.values_mut().for_each(|stored| (stored.is_filled, stored.is_wiped) = (false, true));
    }

    /// After a pass that drew to `target`, and skipped it if `was_in_itself`.
    pub(in crate::gpu) fn note_drawn(&mut self, target: &Image, was_in_itself: bool) {
        let Some(stored) = self.all.get_mut(&target.revision()) else { return };
        stored.is_filled = true;
        self.to_refresh.push(target.revision());
        stored.chains.values_mut().for_each(|chain| chain.is_stale = true);
        if was_in_itself && !std::mem::replace(&mut stored.has_warned, true) {
            let (width, height) = (target.width(), target.height());
            log::warn!("a target of {width}×{height} is drawn into itself, which is skipped; use two, in turn");
        }
    }

    /// Makes the mipmaps that this frame reads, where their targets have changed.
    pub(in crate::gpu) fn refresh_chains(
        &mut self,
        device: &Device,
        textures: &Textures,
        pipelines: &mut Pipelines,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        for revision in self.to_refresh.drain(..) {
            let Some(stored) = self.all.get_mut(&revision) else { continue };
            for chain in stored.chains.values_mut().filter(|chain| chain.is_stale && chain.idle_frames == 0) {
                chain.is_stale = false;
                let attachment = textures.attachment(chain.texture);
                let mut pass = begin_pass(encoder, &attachment, Some([0.0; 4]));
                pass.set_pipeline(pipelines.for_mipmaps(device, attachment.texture().format()));
                pass.set_bind_group(0, &textures.get(stored.texture).binding, &[]);
                pass.set_vertex_buffer(0, chain.levels.slice(..));
                pass.draw(0..4, 0..LAST_LEVEL + 1);
            }
        }
    }

    /// Before a frame's requests.
    pub(super) fn sweep(&mut self, textures: &mut Textures) {
        self.all.retain(|_, stored| {
            let is_gone = stored.life.is_over() || stored.is_wiped;
            stored.chains.values_mut().for_each(|chain| chain.idle_frames += 1);
            let unused = stored.chains.extract_if(|_, chain| is_gone || chain.idle_frames > KEPT_FOR_FRAMES);
            unused.for_each(|(_, chain)| textures.remove(chain.texture));
            if is_gone {
                textures.remove(stored.texture);
            }
            !is_gone
        });
    }
}

impl Chain {
    fn new(device: &Device, textures: &mut Textures, part: Part, filled: Filled) -> Self {
        let (frame, chain_size) = (part.area, part.texels());
        let level = |level: u32| {
            let Area { corner, size } = part.level_area(level);
            let block = UVec2::splat(1 << level);
            Level { corner, size, frame_corner: frame.corner, frame_size: frame.size, chain_size, block }
        };
        let levels: Vec<Level> = (0..=LAST_LEVEL).map(level).collect();
        let bytes: &[u8] = bytemuck::cast_slice(&levels);
        let levels = buffers::create(device, wgpu::BufferUsages::VERTEX, bytes.len() as u64);
        device.queue.write_buffer(&levels, 0, bytes);
        let texture = textures.add(device, chain_size, 1, filled);
        Self { texture, levels, is_stale: true, idle_frames: 0 }
    }
}
