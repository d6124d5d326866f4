//! The pipelines. Those for normal and additive drawing are built with the device; the others at their first use.

use rustc_hash::FxHashMap;
use truetick_core::BlendMode;
use truetick_core::host::render::{Features, Geometry, Shading, vertex_wgsl};
use wgpu::{BlendFactor, RenderPipeline, VertexAttribute, vertex_attr_array};

use super::Device;
use super::layouts::{EXTRA_PICTURES, Layouts, PICTURE, UNIFORMS};

/// The attributes in each of a program's vertex buffers.
const QUAD_ARRAYS: [&[VertexAttribute]; 1] = [&vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint32x2]];
pub(super) const RETAINED_ARRAYS: [&[VertexAttribute]; 6] = [
    &vertex_attr_array![0 => Float32x2],
    &vertex_attr_array![1 => Float32x2],
    &vertex_attr_array![2 => Float32x2, 3 => Uint32x4],
    &vertex_attr_array![4 => Float32x4, 5 => Uint32],
    &vertex_attr_array![6 => Uint32],
    &vertex_attr_array![7 => Uint32],
];
const MIPMAP_ARRAYS: [&[VertexAttribute]; 1] = [&vertex_attr_array![0 => Uint32x4, 1 => Uint32x4, 2 => Uint32x4]];

/// What a software rasteriser has pipelines for, leanest first. A GPU skips what a call does not use, so it has one.
const SOFTWARE_TIERS: [Features; 3] = [
    Features::NONE,
    Features { details: true, ..Features::NONE },
    Features { details: true, mipmaps: true, ..Features::NONE },
];
const TEXTURED: &str = include_str!("../../shaders/textured.wgsl");
/// For sharp texels that each cover whole pixels, so that nothing is blended between them.
const ALIGNED: &str = include_str!("../../shaders/aligned.wgsl");
/// With more pipelines than this, those of games' shaders are dropped, and built again as they are needed.
const MOST_PIPELINES: usize = 1024;

/// The bytes that one instance has in an array.
pub(super) fn stride(attributes: &[VertexAttribute]) -> u64 {
    attributes.iter().map(|attribute| attribute.format.size()).sum()
}

/// What a call needs of its pipeline.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) geometry: Geometry,
    pub(super) shader: Option<&'a Shading>,
    pub(super) features: Features,
    /// Each texel is sharp, and covers whole pixels.
    pub(super) is_aligned: bool,
    pub(super) blend: BlendMode,
    pub(super) format: wgpu::TextureFormat,
}

/// What sets one pipeline apart from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    geometry: Geometry,
    shader: Option<u64>,
    features: Features,
    is_aligned: bool,
    blend: BlendMode,
    format: wgpu::TextureFormat,
}

pub(super) struct Pipelines {
    layouts: Layouts,
    built: FxHashMap<Key, RenderPipeline>,
    for_mipmaps: FxHashMap<wgpu::TextureFormat, RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(layouts: &Layouts) -> Self {
        Self { layouts: layouts.clone(), built: FxHashMap::default(), for_mipmaps: FxHashMap::default() }
    }

    /// All that a game with no shader, no turned scissor and no blend mode but `Normal` and `Add` can come to need.
    pub(super) fn usual(format: wgpu::TextureFormat) -> Vec<Wanted<'static>> {
        let blend = BlendMode::Normal;
        let wanted = |geometry, features| Wanted { geometry, shader: None, features, is_aligned: false, blend, format };
        let both = |features| [Geometry::Quads, Geometry::Retained].map(|geometry| wanted(geometry, features));
        let aligned = both(Features::NONE).map(|wanted| Wanted { is_aligned: true, ..wanted });
        SOFTWARE_TIERS.into_iter().flat_map(both).chain(aligned).collect()
    }

    pub(super) fn get(&mut self, device: &Device, wanted: Wanted<'_>) -> &RenderPipeline {
        let Wanted { geometry, shader, features, is_aligned, blend, format } = wanted;
        let tier = SOFTWARE_TIERS.into_iter().find(|tier| device.is_software && tier.covers(features));
        let key = Key {
            geometry,
            shader: shader.map(Shading::shader_id),
            features: tier.unwrap_or(Features::ALL),
            is_aligned: is_aligned && shader.is_none() && tier == Some(Features::NONE),
            blend: if blend == BlendMode::Add { BlendMode::Normal } else { blend },
            format,
        };
        if !self.built.contains_key(&key) {
            if self.built.len() >= MOST_PIPELINES {
                self.built.retain(|key, _| key.shader.is_none());
            }
            let shaded = shader.and_then(|shader| self.try_shader(device, key, shader));
            let pipeline = shaded.unwrap_or_else(|| self.build_plain(device, key));
            self.built.insert(key, pipeline);
        }
        &self.built[&key]
    }

    pub(super) fn for_mipmaps(&mut self, device: &Device, format: wgpu::TextureFormat) -> &RenderPipeline {
        self.for_mipmaps.entry(format).or_insert_with(|| {
            let layout = self.layouts.of_pipeline(device, PICTURE..=PICTURE);
            let source = include_str!("../../shaders/mipmaps.wgsl");
            build(device, source, &layout, &MIPMAP_ARRAYS, format.into())
        })
    }

    /// A shader that was valid can still be too much for a driver. That must not count as the device's failure.
    fn try_shader(&self, device: &Device, key: Key, shader: &Shading) -> Option<RenderPipeline> {
        let wgsl = shader.wgsl(key.geometry, key.features);
        let built = device.catch(|| self.build_program(device, key, &wgsl, EXTRA_PICTURES));
        let report = |cause| format!("{} cannot compile it, so it is left out: {cause}", device.description);
        built.map_err(|cause| shader.warn_once(report(cause))).ok()
    }

    fn build_plain(&self, device: &Device, key: Key) -> RenderPipeline {
        let fragments = if key.is_aligned { ALIGNED } else { TEXTURED };
        self.build_program(device, key, &(vertex_wgsl(key.geometry, key.features) + fragments), PICTURE)
    }

    fn build_program(&self, device: &Device, key: Key, wgsl: &str, last_group: u32) -> RenderPipeline {
        let layout = self.layouts.of_pipeline(device, UNIFORMS..=last_group);
        let arrays = match key.geometry {
            Geometry::Quads => &QUAD_ARRAYS[..],
            Geometry::Retained => &RETAINED_ARRAYS[..],
        };
        let target = wgpu::ColorTargetState { blend: Some(blend_state(key.blend)), ..key.format.into() };
        build(device, wgsl, &layout, arrays, target)
    }
}

fn blend_state(mode: BlendMode) -> wgpu::BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum =
        |src_factor, dst_factor| wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    let (color, alpha) = match mode {
        BlendMode::Multiply => (sum(Dst, OneMinusSrcAlpha), sum(Zero, One)),
        BlendMode::Screen => (sum(One, OneMinusSrc), sum(One, OneMinusSrcAlpha)),
        BlendMode::Erase => (sum(Zero, OneMinusSrcAlpha), sum(Zero, OneMinusSrcAlpha)),
        // `Add` is the normal blend of a colour that has no opacity.
        _ => (sum(One, OneMinusSrcAlpha), sum(One, OneMinusSrcAlpha)),
    };
    wgpu::BlendState { color, alpha }
}

fn build(
    device: &Device,
    source: &str,
    layout: &wgpu::PipelineLayout,
    arrays: &[&[VertexAttribute]],
    target: wgpu::ColorTargetState,
) -> RenderPipeline {
    let step_mode = wgpu::VertexStepMode::Instance;
    let array =
        |&attributes| Some(wgpu::VertexBufferLayout { array_stride: stride(attributes), step_mode, attributes });
    let buffers: Vec<_> = arrays.iter().map(array).collect();
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    })
}
