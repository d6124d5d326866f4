//! One frame: upload what the draw list needs, then make its calls in one pass.

use std::collections::HashMap;
use std::time::Instant;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use wgpu::util::StagingBelt;

use super::atlas::Atlas;
use super::batches::Resident;
use super::buffers::{self, STAGING_BYTES, Uploads};
use super::pipelines::{Pipelines, Shader};
use super::{Device, failure};
use crate::draw::{Call, DrawList, FrameStats, Item};
use crate::error::Error;

/// A batch's buffers are freed once it has not been drawn for this many frames.
const KEPT_FOR_FRAMES: u64 = 8;
/// The distance between two calls' parameters that every GPU accepts.
const STRIDE: usize = 256;
const INDEX_BYTES_PER_QUAD: usize = 6 * 4;

/// As `shaders/common.wgsl` has it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parameters {
    focus: Vec2,
    pixel: Vec2,
    axis: Vec2,
    clip_per_pixel: Vec2,
    uv_per_texel: Vec2,
    fraction: f32,
    capacity: u32,
}

/// A call, as wgpu needs it.
struct Draw {
    shader: Shader,
    group: wgpu::BindGroup,
    quads: std::ops::Range<u32>,
    parameters: Parameters,
}

pub(super) struct Renderer {
    belt: StagingBelt,
    resources: Resources,
}

struct Resources {
    pipelines: Pipelines,
    atlas: Atlas,
    batches: HashMap<u64, Resident>,
    /// The quads, sources and details of what is drawn one by one.
    stream: [wgpu::Buffer; 3],
    stream_group: Option<wgpu::BindGroup>,
    /// Two triangles for each quad. One flat draw is faster than instances of four vertices.
    indices: wgpu::Buffer,
    parameters: wgpu::Buffer,
    frame_group: Option<wgpu::BindGroup>,
    draws: Vec<Draw>,
    frames: u64,
}

impl Renderer {
    pub(super) fn new(device: &Device, pixel_art: bool) -> Self {
        let resources = Resources {
            pipelines: Pipelines::new(device, pixel_art),
            atlas: Atlas::new(device),
            batches: HashMap::new(),
            stream: std::array::from_fn(|_| buffers::storage(device)),
            stream_group: None,
            indices: buffers::create(device, wgpu::BufferUsages::INDEX, 4),
            parameters: buffers::create(device, wgpu::BufferUsages::UNIFORM, STRIDE as u64),
            frame_group: None,
            draws: Vec::new(),
            frames: 0,
        };
        Self { belt: StagingBelt::new(device.device.clone(), STAGING_BYTES as u64), resources }
    }

    pub(super) fn draw(
        &mut self,
        device: &Device,
        list: &DrawList,
        target: &wgpu::TextureView,
        started: Instant,
    ) -> Result<FrameStats, Error> {
        let mut encoder = device.device.create_command_encoder(&Default::default());
        let mut uploads = Uploads { device, encoder: &mut encoder, belt: &mut self.belt, bytes: 0 };
        let size = vec2(target.texture().width() as f32, target.texture().height() as f32);
        // What was uploaded before an error is still submitted, as the caches count on it.
        let prepared = self.resources.prepare(list, size, &mut uploads);
        if prepared.is_ok() {
            self.resources.record(device, list, target, &mut encoder);
        }
        let cpu_time = started.elapsed();
        self.belt.finish();
        device.queue.submit([encoder.finish()]);
        self.belt.recall();
        Ok(FrameStats {
            draw_calls: self.resources.draws.len() as u32,
            quads: (list.quads.len() + list.batches.iter().map(|(store, _)| store.alive()).sum::<usize>()) as u64,
            uploaded_bytes: prepared?,
            gpu_bytes: self.resources.bytes(),
            cpu_time,
        })
    }
}

impl Resources {
    /// Returns the bytes of sprites and images that it uploaded.
    fn prepare(&mut self, list: &DrawList, size: Vec2, uploads: &mut Uploads<'_>) -> Result<u64, Error> {
        let device = uploads.device;
        let in_batches = list.batches.iter().map(|(store, _)| store.animator.sources().len());
        if in_batches.fold(list.sources.len().max(list.details.len()), usize::max) >= DrawList::MOST_INDEXED {
            return Err(failure(format!("one frame has over {} shapes or different pictures", DrawList::MOST_INDEXED)));
        }
        self.frames += 1;
        for (store, _) in &list.batches {
            let resident = self.batches.entry(store.identity()).or_insert_with(|| Resident::new(device));
            resident.drawn = self.frames;
            resident.follow_reloads(store);
        }
        self.batches.retain(|_, resident| resident.drawn + KEPT_FOR_FRAMES > self.frames);

        let image_bytes = self.admit_images(device, list)?;
        for (store, _) in &list.batches {
            if let Some(resident) = self.batches.get_mut(&store.identity()) {
                resident.update(store, &self.atlas, &self.pipelines, uploads)?;
            }
        }
        self.upload_stream(list, uploads)?;
        let uploaded = image_bytes + uploads.bytes;

        self.draws.clear();
        list.calls.iter().for_each(|call| self.add_draws(list, call, size));
        self.upload_draws(uploads)?;
        Ok(uploaded)
    }

    fn admit_images(&mut self, device: &Device, list: &DrawList) -> Result<u64, Error> {
        let (epoch, stores) = (self.atlas.epoch, list.batches.iter().map(|(store, _)| store));
        let new = stores.clone().flat_map(|store| self.batches[&store.identity()].new_sources(store, epoch));
        let new = list.sources.iter().chain(new).map(|source| source.region.image());
        let all =
            list.sources.iter().chain(stores.flat_map(|store| self.batches[&store.identity()].all_sources(store)));
        let bytes = self.atlas.admit(device, new, all.map(|source| source.region.image()))?;
        self.frame_group.take_if(|_| self.atlas.epoch != epoch);
        Ok(bytes)
    }

    fn upload_stream(&mut self, list: &DrawList, uploads: &mut Uploads<'_>) -> Result<(), Error> {
        let sizes = [size_of_val(&*list.quads), list.sources.len() * 32, size_of_val(&*list.details)];
        for (buffer, bytes) in self.stream.iter_mut().zip(sizes) {
            if buffers::reserve(uploads.device, buffer, bytes)? {
                self.stream_group = None;
            }
        }
        let [quads, sources, details] = &self.stream;
        uploads.copy(quads, 0, &list.quads);
        uploads.pack(sources, 0, list.sources.iter().map(|source| self.atlas.encode(source)));
        uploads.copy(details, 0, &list.details);
        self.stream_group.get_or_insert_with(|| self.pipelines.bind_arrays(uploads.device, self.stream.each_ref()));
        Ok(())
    }

    fn add_draws(&mut self, list: &DrawList, call: &Call, size: Vec2) {
        let view = list.views[call.view];
        let parameters = Parameters {
            focus: view.focus,
            pixel: view.pixel,
            axis: view.axis,
            clip_per_pixel: vec2(2.0, -2.0) / size,
            uv_per_texel: self.atlas.layer_size().as_vec2().recip(),
            fraction: 1.0,
            capacity: 0,
        };
        match call.item {
            Item::Quads(ref quads) => {
                let draw = |group| Draw { shader: Shader::Quads, group, quads: quads.clone(), parameters };
                self.draws.extend(self.stream_group.clone().map(draw));
            }
            Item::Batch(index) => {
                let (store, fraction) = &list.batches[index];
                for segment in &self.batches[&store.identity()].segments {
                    let parameters =
                        Parameters { fraction: *fraction, capacity: segment.capacity as u32, ..parameters };
                    let draw = |group| Draw {
                        shader: Shader::Batch,
                        group,
                        quads: 0..segment.sprites.len() as u32,
                        parameters,
                    };
                    self.draws.extend(segment.group.clone().map(draw));
                }
            }
        }
    }

    fn upload_draws(&mut self, uploads: &mut Uploads<'_>) -> Result<(), Error> {
        let most_quads = self.draws.iter().map(|draw| draw.quads.end as usize).max().unwrap_or(0);
        if buffers::reserve(uploads.device, &mut self.indices, most_quads * INDEX_BYTES_PER_QUAD)? {
            let quads = 0..(self.indices.size() / INDEX_BYTES_PER_QUAD as u64) as u32;
            let indices = |quad: u32| bytemuck::cast([0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner));
            uploads.pack::<INDEX_BYTES_PER_QUAD>(&self.indices, 0, quads.map(indices));
        }
        if buffers::reserve(uploads.device, &mut self.parameters, self.draws.len() * STRIDE)? {
            self.frame_group = None;
        }
        let padded = self.draws.iter().map(|draw| {
            let mut bytes = [0; STRIDE];
            bytes[..size_of::<Parameters>()].copy_from_slice(bytemuck::bytes_of(&draw.parameters));
            bytes
        });
        uploads.pack(&self.parameters, 0, padded);
        Ok(())
    }

    fn record(
        &mut self,
        device: &Device,
        list: &DrawList,
        target: &wgpu::TextureView,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let [r, g, b, a] = <[u8; 4]>::from(list.clear).map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        let frame_group = self.frame_group.get_or_insert_with(|| {
            self.pipelines.bind_frame(device, &self.parameters, size_of::<Parameters>() as u64, &self.atlas.view)
        });
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for (index, draw) in self.draws.iter().enumerate() {
            pass.set_pipeline(self.pipelines.get(device, draw.shader, target.texture().format().remove_srgb_suffix()));
            pass.set_bind_group(0, &*frame_group, &[(index * STRIDE) as u32]);
            pass.set_bind_group(1, &draw.group, &[]);
            pass.draw_indexed(draw.quads.start * 6..draw.quads.end * 6, 0, 0..1);
        }
    }

    fn bytes(&self) -> u64 {
        let buffers = self.stream.iter().chain([&self.indices, &self.parameters]).map(wgpu::Buffer::size);
        self.atlas.bytes() + buffers.chain(self.batches.values().map(Resident::bytes)).sum::<u64>()
    }
}
