//! The two pipelines, and the bindings that they share.

use wgpu::{BindingType, ShaderStages, VertexAttribute, vertex_attr_array};

use super::Device;
use super::atlas::SOURCE_BYTES;

const QUADS: &str = concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/quads.wgsl"));
const BATCH: &str = concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/batch.wgsl"));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shader {
    Quads,
    Batch,
    /// A batch of pixel art whose texels each cover whole pixels, so that nothing is blended between them.
    AlignedBatch,
}

/// What sets one pipeline apart from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Variant {
    shader: Shader,
    /// Whether the shader's second table can be needed.
    has_extras: bool,
    /// Whether every source is among the first that a uniform array holds, on a device that reads those faster.
    has_few_sources: bool,
    format: wgpu::TextureFormat,
}

impl Variant {
    pub(super) fn new(
        device: &Device,
        shader: Shader,
        sources: usize,
        extras: usize,
        format: wgpu::TextureFormat,
    ) -> Self {
        let has_few_sources = device.is_software && (sources * SOURCE_BYTES) as u64 <= FIRST_SOURCES_BYTES;
        Self { shader, has_extras: extras > 0, has_few_sources, format }
    }
}

/// The size of `first_sources`, and so the least size of a buffer of sources.
pub(super) const FIRST_SOURCES_BYTES: u64 = 16_384;

/// The attributes in each of a shader's vertex buffers.
const QUAD_ARRAYS: [&[VertexAttribute]; 1] = [&vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint32x2]];
pub(super) const BATCH_ARRAYS: [&[VertexAttribute]; 6] = [
    &vertex_attr_array![0 => Float32x2],
    &vertex_attr_array![1 => Float32x2],
    &vertex_attr_array![2 => Float32x2, 3 => Uint32x4],
    &vertex_attr_array![4 => Float32x4, 5 => Uint32],
    &vertex_attr_array![6 => Uint32],
    &vertex_attr_array![7 => Uint32],
];

/// The bytes that one sprite has in an array.
pub(super) fn stride(attributes: &[VertexAttribute]) -> u64 {
    attributes.iter().map(|attribute| attribute.format.size()).sum()
}

pub(super) struct Pipelines {
    frame_layout: wgpu::BindGroupLayout,
    tables_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pub(super) pixel_art: bool,
    built: Vec<(Variant, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub(super) fn new(device: &Device, pixel_art: bool) -> Self {
        let layout = |types: &[(ShaderStages, BindingType)]| {
            let entry =
                |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let table = (ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Storage { read_only: true }, false));
        let atlas = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let linear = wgpu::FilterMode::Linear;
        Self {
            frame_layout: layout(&[
                (ShaderStages::VERTEX_FRAGMENT, buffer(wgpu::BufferBindingType::Uniform, true)),
                (ShaderStages::FRAGMENT, atlas),
                (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ]),
            tables_layout: layout(&[
                table,
                table,
                (ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Uniform, false)),
            ]),
            sampler: device.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            pixel_art,
            built: Vec::new(),
        }
    }

    /// Built at its first use, so that a game pays only for what it draws.
    pub(super) fn get(&mut self, device: &Device, variant: Variant) -> &wgpu::RenderPipeline {
        let found = self.built.iter().position(|built| built.0 == variant);
        if found.is_none() {
            self.built.push((variant, self.build(device, variant)));
        }
        &self.built[found.unwrap_or(self.built.len() - 1)].1
    }

    /// Group 0: `size` bytes of parameters for each call, and the atlas.
    pub(super) fn bind_frame(
        &self,
        device: &Device,
        parameters: &wgpu::Buffer,
        size: u64,
        atlas: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let parameters = wgpu::BufferBinding { buffer: parameters, offset: 0, size: wgpu::BufferSize::new(size) };
        let resources = [
            wgpu::BindingResource::Buffer(parameters),
            wgpu::BindingResource::TextureView(atlas),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        bind(device, &self.frame_layout, resources)
    }

    /// Group 1: the sources, and the shader's second table.
    pub(super) fn bind_tables(&self, device: &Device, [sources, extras]: [&wgpu::Buffer; 2]) -> wgpu::BindGroup {
        let first =
            wgpu::BufferBinding { buffer: sources, offset: 0, size: wgpu::BufferSize::new(FIRST_SOURCES_BYTES) };
        bind(
            device,
            &self.tables_layout,
            [sources.as_entire_binding(), extras.as_entire_binding(), wgpu::BindingResource::Buffer(first)],
        )
    }

    fn build(&self, device: &Device, variant: Variant) -> wgpu::RenderPipeline {
        let Variant { shader, has_extras, has_few_sources, format } = variant;
        let (label, source, arrays) = match shader {
            Shader::Quads => (Some("quads"), QUADS, &QUAD_ARRAYS[..]),
            Shader::Batch | Shader::AlignedBatch => (Some("batch"), BATCH, &BATCH_ARRAYS[..]),
        };
        let entry_points = if shader == Shader::AlignedBatch {
            ["aligned_vertex", "aligned_fragment"]
        } else {
            ["vertex", "fragment"]
        };
        let step_mode = wgpu::VertexStepMode::Instance;
        let array =
            |&attributes| Some(wgpu::VertexBufferLayout { array_stride: stride(attributes), step_mode, attributes });
        let buffers: Vec<_> = arrays.iter().map(array).collect();
        let module = device.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layout = device.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&self.frame_layout), Some(&self.tables_layout)],
            immediate_size: 0,
        });
        let constants = [
            ("PIXEL_ART", f64::from(self.pixel_art)),
            ("HAS_EXTRAS", f64::from(has_extras)),
            ("HAS_FEW_SOURCES", f64::from(has_few_sources)),
        ];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        device.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: Some(entry_points[0]),
                compilation_options: options.clone(),
                buffers: &buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: Some(entry_points[1]),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn bind(device: &Device, layout: &wgpu::BindGroupLayout, resources: [wgpu::BindingResource<'_>; 3]) -> wgpu::BindGroup {
    let entries =
        [0, 1, 2].map(|binding| wgpu::BindGroupEntry { binding, resource: resources[binding as usize].clone() });
    device.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
