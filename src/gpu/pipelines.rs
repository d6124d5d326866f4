//! The two pipelines, and the bindings that they share.

use wgpu::{BindingType, ShaderStages};

use super::Device;

const QUADS: &str = concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/quads.wgsl"));
const BATCH: &str = concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/batch.wgsl"));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shader {
    Quads,
    Batch,
}

pub(super) struct Pipelines {
    frame_layout: wgpu::BindGroupLayout,
    arrays_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pixel_art: bool,
    built: Vec<(Shader, wgpu::TextureFormat, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub(super) fn new(device: &Device, pixel_art: bool) -> Self {
        let layout = |types: [(ShaderStages, BindingType); 3]| {
            let entries = [0, 1, 2].map(|binding| {
                let (visibility, ty) = types[binding as usize];
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            });
            device.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
        let atlas = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let linear = wgpu::FilterMode::Linear;
        Self {
            frame_layout: layout([
                (ShaderStages::VERTEX_FRAGMENT, buffer(wgpu::BufferBindingType::Uniform, true)),
                (ShaderStages::FRAGMENT, atlas),
                (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            ]),
            arrays_layout: layout(
                [(ShaderStages::VERTEX, buffer(wgpu::BufferBindingType::Storage { read_only: true }, false)); 3],
            ),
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
    pub(super) fn get(
        &mut self,
        device: &Device,
        shader: Shader,
        format: wgpu::TextureFormat,
    ) -> &wgpu::RenderPipeline {
        let found = self.built.iter().position(|built| (built.0, built.1) == (shader, format));
        if found.is_none() {
            self.built.push((shader, format, self.build(device, shader, format)));
        }
        &self.built[found.unwrap_or(self.built.len() - 1)].2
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

    /// Group 1: `words`, `sources` and `extras`.
    pub(super) fn bind_arrays(&self, device: &Device, arrays: [&wgpu::Buffer; 3]) -> wgpu::BindGroup {
        bind(device, &self.arrays_layout, arrays.map(wgpu::Buffer::as_entire_binding))
    }

    fn build(&self, device: &Device, shader: Shader, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let (label, source) = if shader == Shader::Quads { (Some("quads"), QUADS) } else { (Some("batch"), BATCH) };
        let module = device.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layout = device.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&self.frame_layout), Some(&self.arrays_layout)],
            immediate_size: 0,
        });
        let constants = [("PIXEL_ART", f64::from(self.pixel_art))];
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        device.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            }),
            primitive: wgpu::PrimitiveState::default(),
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
