//! The four bind groups of `shaders/common.wgsl` and `shaders/shaded.wgsl`.

use truetick_core::host::render::EXTRAS;
use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, ShaderStages, TextureView};

use super::Device;

pub(super) const UNIFORMS: u32 = 0;
pub(super) const TABLES: u32 = 1;
pub(super) const PICTURE: u32 = 2;
/// Only a game's shader has this one.
pub(super) const EXTRA_PICTURES: u32 = 3;

#[derive(Clone)]
pub(super) struct Layouts {
    /// By the numbers above.
    groups: [BindGroupLayout; 4],
    sampler: wgpu::Sampler,
}

impl Layouts {
    pub(super) fn new(device: &Device) -> Self {
        let layout = |visibility: ShaderStages, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let table = texture(wgpu::TextureSampleType::Uint, wgpu::TextureViewDimension::D2);
        let picture = texture(wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2Array);
        let linear = wgpu::FilterMode::Linear;
        let bilinear = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        Self {
            groups: [
                layout(ShaderStages::VERTEX_FRAGMENT, &[uniform, uniform, sampler, uniform]),
                layout(ShaderStages::VERTEX, &[table; 2]),
                layout(ShaderStages::FRAGMENT, &[picture]),
                layout(ShaderStages::FRAGMENT, &[picture; EXTRAS]),
            ],
            sampler: device.device.create_sampler(&bilinear),
        }
    }

    /// For a pipeline that has these `groups`, numbered from 0.
    pub(super) fn of_pipeline(&self, device: &Device, groups: std::ops::RangeInclusive<u32>) -> wgpu::PipelineLayout {
        let layouts: Vec<_> = groups.map(|group| Some(&self.groups[group as usize])).collect();
        let descriptor =
            wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &layouts, immediate_size: 0 };
        device.device.create_pipeline_layout(&descriptor)
    }

    /// `sizes` are those of a call's uniforms, its turned scissors and its shader's parameters.
    pub(super) fn bind_uniforms(&self, device: &Device, buffer: &wgpu::Buffer, sizes: [usize; 3]) -> BindGroup {
        let [call, scissors, params] = sizes.map(|size| {
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size as u64) })
        });
        self.bind(device, UNIFORMS, [call, scissors, BindingResource::Sampler(&self.sampler), params])
    }

    pub(super) fn bind_tables(&self, device: &Device, sources: &TextureView, details: &TextureView) -> BindGroup {
        self.bind(device, TABLES, [sources, details].map(BindingResource::TextureView))
    }

    pub(super) fn bind_picture(&self, device: &Device, picture: &TextureView) -> BindGroup {
        self.bind(device, PICTURE, [BindingResource::TextureView(picture)])
    }

    pub(super) fn bind_extras(&self, device: &Device, pictures: [&TextureView; EXTRAS]) -> BindGroup {
        self.bind(device, EXTRA_PICTURES, pictures.map(BindingResource::TextureView))
    }

    fn bind<const N: usize>(&self, device: &Device, group: u32, resources: [BindingResource<'_>; N]) -> BindGroup {
        let entries: [_; N] = std::array::from_fn(|index| wgpu::BindGroupEntry {
            binding: index as u32,
            resource: resources[index].clone(),
        });
        let layout = &self.groups[group as usize];
        device.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}
