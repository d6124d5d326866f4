//! One frame: upload what the draw list needs, then make its calls in one pass.

use std::collections::HashMap;
use std::time::Instant;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use wgpu::util::StagingBelt;

use super::atlas::{Atlas, SOURCE_BYTES};
use super::batches::Resident;
use super::buffers::{self, STAGING_BYTES, Uploads};
use super::pipelines::{Pipelines, Shader, Variant};
use super::{Device, failure};
use crate::draw::{DrawList, FrameStats, Item};
use crate::error::Error;
use crate::limits;

/// A batch's buffers are freed once it has not been drawn for this many frames.
const KEPT_FOR_FRAMES: u64 = 8;
/// The distance between two calls' parameters that every GPU accepts.
const STRIDE: usize = 256;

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
    pixels_per_unit: f32,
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
    stream_tables: Option<wgpu::BindGroup>,
    parameters: wgpu::Buffer,
    frame_group: Option<wgpu::BindGroup>,
    frames: u64,
}

impl Renderer {
    pub(super) fn new(device: &Device, pixel_art: bool) -> Self {
        let resources = Resources {
            pipelines: Pipelines::new(device, pixel_art),
            atlas: Atlas::new(device),
            batches: HashMap::new(),
            stream: [
                buffers::create(device, wgpu::BufferUsages::VERTEX, 256),
                buffers::table(device),
                buffers::table(device),
            ],
            stream_tables: None,
            parameters: buffers::create(device, wgpu::BufferUsages::UNIFORM, STRIDE as u64),
            frame_group: None,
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
        let draw_calls = if prepared.is_ok() { self.resources.record(device, list, target, &mut encoder) } else { 0 };
        let cpu_time = started.elapsed();
        self.belt.finish();
        device.queue.submit([encoder.finish()]);
        self.belt.recall();
        Ok(FrameStats {
            draw_calls,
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
        let indexed = in_batches.fold(list.sources.len().max(list.details.len()), usize::max);
        limits::DRAWN.check(indexed as u64).map_err(failure)?;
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

        self.upload_parameters(list, size, uploads)?;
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
        let sizes = [size_of_val(&*list.quads), list.sources.len() * SOURCE_BYTES, size_of_val(&*list.details)];
        for (buffer, bytes) in self.stream.iter_mut().zip(sizes) {
            if buffers::reserve(uploads.device, buffer, bytes)? {
                self.stream_tables = None;
            }
        }
        let [quads, sources, details] = &self.stream;
        uploads.copy(quads, 0, &list.quads);
        uploads.pack(sources, 0, list.sources.iter().map(|source| self.atlas.encode(source)));
        uploads.copy(details, 0, &list.details);
        self.stream_tables.get_or_insert_with(|| self.pipelines.bind_tables(uploads.device, [sources, details]));
        Ok(())
    }

    fn upload_parameters(&mut self, list: &DrawList, size: Vec2, uploads: &mut Uploads<'_>) -> Result<(), Error> {
        if buffers::reserve(uploads.device, &mut self.parameters, list.calls.len() * STRIDE)? {
            self.frame_group = None;
        }
        let padded = list.calls.iter().map(|call| {
            let view = list.views[call.view];
            let parameters = Parameters {
                focus: view.focus,
                pixel: view.pixel,
                axis: view.axis,
                clip_per_pixel: vec2(2.0, -2.0) / size,
                uv_per_texel: self.atlas.layer_size().as_vec2().recip(),
                fraction: if let Item::Batch(index) = call.item { list.batches[index].1 } else { 1.0 },
                pixels_per_unit: view.axis.length(),
            };
            let mut bytes = [0; STRIDE];
            bytes[..size_of::<Parameters>()].copy_from_slice(bytemuck::bytes_of(&parameters));
            bytes
        });
        uploads.pack(&self.parameters, 0, padded);
        Ok(())
    }

    /// Returns the number of draw calls.
    fn record(
        &mut self,
        device: &Device,
        list: &DrawList,
        target: &wgpu::TextureView,
        encoder: &mut wgpu::CommandEncoder,
    ) -> u32 {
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
        let (format, mut count) = (target.texture().format().remove_srgb_suffix(), 0);
        for (index, call) in list.calls.iter().enumerate() {
            pass.set_bind_group(0, &*frame_group, &[(index * STRIDE) as u32]);
            match call.item {
                Item::Quads(ref quads) => {
                    let variant = Variant::new(device, Shader::Quads, list.sources.len(), list.details.len(), format);
                    pass.set_pipeline(self.pipelines.get(device, variant));
                    pass.set_bind_group(1, self.stream_tables.as_ref(), &[]);
                    pass.set_vertex_buffer(0, self.stream[0].slice(..));
                    pass.draw(0..4, quads.clone());
                    count += 1;
                }
                Item::Batch(batch) => {
                    let store = &list.batches[batch].0;
                    let (resident, animator) = (&self.batches[&store.identity()], &store.animator);
                    let axis = list.views[call.view].axis;
                    let is_whole = self.pipelines.pixel_art && axis.y == 0.0 && axis.x.fract() == 0.0;
                    let is_aligned = is_whole && resident.segments.iter().all(|segment| segment.is_plain);
                    let shader = if is_aligned { Shader::AlignedBatch } else { Shader::Batch };
                    let variant =
                        Variant::new(device, shader, animator.sources().len(), animator.switches.len(), format);
                    pass.set_pipeline(self.pipelines.get(device, variant));
                    pass.set_bind_group(1, resident.tables.as_ref(), &[]);
                    for segment in &resident.segments {
                        (0..).zip(segment.arrays()).for_each(|(slot, array)| pass.set_vertex_buffer(slot, array));
                        pass.draw(0..4, 0..segment.sprites.len() as u32);
                        count += 1;
                    }
                }
            }
        }
        count
    }

    fn bytes(&self) -> u64 {
        let buffers = self.stream.iter().chain([&self.parameters]).map(wgpu::Buffer::size);
        self.atlas.bytes() + buffers.chain(self.batches.values().map(Resident::bytes)).sum::<u64>()
    }
}
