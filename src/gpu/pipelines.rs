//! The pipelines. Every device has the same ones, and each call takes the leanest that can draw it.

use rustc_hash::FxHashMap;
use truetick_core::BlendMode;
use truetick_core::host::render::{Geometry, ShaderSource, Tier, vertex_wgsl};
use wgpu::{BlendFactor, RenderPipeline, ShaderModule, VertexAttribute, vertex_attr_array};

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

/// The blend modes whose pipelines are built ahead. `Add` is the normal blend of a colour that has no opacity.
const BLENDS: [BlendMode; 4] = [BlendMode::Normal, BlendMode::Multiply, BlendMode::Screen, BlendMode::Erase];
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
    pub(super) tier: Tier,
    pub(super) shader: Option<&'a ShaderSource>,
    pub(super) blend: BlendMode,
    pub(super) format: wgpu::TextureFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Program {
    geometry: Geometry,
    tier: Tier,
    shader: Option<u64>,
}

/// What sets one pipeline apart from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    program: Program,
    blend: BlendMode,
    format: wgpu::TextureFormat,
}

impl<'a> Wanted<'a> {
    /// All that a game can come to need for that format: with `shader` in the normal blend, or else in any.
    pub(super) fn all(shader: Option<&'a ShaderSource>, format: wgpu::TextureFormat) -> impl Iterator<Item = Self> {
        let tiers = [Tier::Aligned, Tier::Sprites, Tier::Shapes, Tier::Everything];
        let programs = tiers.into_iter().flat_map(|tier| [(Geometry::Quads, tier), (Geometry::Retained, tier)]);
        let blends = if shader.is_some() { &BLENDS[..1] } else { &BLENDS };
        let places_instances = shader.is_some_and(ShaderSource::places_instances);
        programs.flat_map(move |(geometry, tier)| {
            let geometry = if places_instances { Geometry::Instances } else { geometry };
            blends.iter().map(move |&blend| Self { geometry, tier, shader, blend, format })
        })
    }

    /// Each tier takes time to compile, so what is seldom drawn has few.
    fn key(self) -> Key {
        let Self { geometry, tier, shader, blend, format } = self;
        let blend = if blend == BlendMode::Add { BlendMode::Normal } else { blend };
        let is_usual = shader.is_none() && blend == BlendMode::Normal;
        let tier = match (geometry, tier) {
            (Geometry::Retained, Tier::Shapes) => Tier::Everything,
            _ if is_usual => tier,
            (Geometry::Quads, Tier::Aligned | Tier::Sprites) => Tier::Sprites,
            _ => Tier::Everything,
        };
        Key { program: Program { geometry, tier, shader: shader.map(ShaderSource::id) }, blend, format }
    }
}

pub(super) struct Pipelines {
    layouts: Layouts,
    modules: FxHashMap<Program, ShaderModule>,
    built: FxHashMap<Key, RenderPipeline>,
    for_mipmaps: FxHashMap<wgpu::TextureFormat, RenderPipeline>,
}

impl Pipelines {
    pub(super) fn new(layouts: &Layouts) -> Self {
        let (modules, built, for_mipmaps) = Default::default();
        Self { layouts: layouts.clone(), modules, built, for_mipmaps }
    }

    pub(super) fn has(&self, wanted: Wanted<'_>) -> bool {
        self.built.contains_key(&wanted.key())
    }

    pub(super) fn get(&mut self, device: &Device, wanted: Wanted<'_>) -> &RenderPipeline {
        let key = wanted.key();
        if !self.built.contains_key(&key) {
            if self.built.len() >= MOST_PIPELINES {
                self.built.retain(|key, _| key.program.shader.is_none());
                self.modules.retain(|program, _| program.shader.is_none());
            }
            let shaded = wanted.shader.and_then(|shader| self.try_shader(device, key, shader));
            let pipeline = shaded.unwrap_or_else(|| self.build(device, key, None));
            self.built.insert(key, pipeline);
        }
        &self.built[&key]
    }

    pub(super) fn for_mipmaps(&mut self, device: &Device, format: wgpu::TextureFormat) -> &RenderPipeline {
        self.for_mipmaps.entry(format).or_insert_with(|| {
            let layout = self.layouts.of_pipeline(device, PICTURE..=PICTURE);
            let module = compile(device, include_str!("../../shaders/mipmaps.wgsl"));
            build(device, &module, &layout, &MIPMAP_ARRAYS, format.into())
        })
    }

    /// A shader that was valid can still be too much for a driver. That must not count as the device's failure.
    fn try_shader(&mut self, device: &Device, key: Key, shader: &ShaderSource) -> Option<RenderPipeline> {
        let built = device.catch(|| self.build(device, key, Some(shader)));
        let report = |cause| format!("{} cannot compile it, so it is left out: {cause}", device.description);
        built.map_err(|cause| shader.warn_once(report(cause))).ok()
    }

    fn build(&mut self, device: &Device, key: Key, shader: Option<&ShaderSource>) -> RenderPipeline {
        let program @ Program { geometry, tier, .. } = Program { shader: shader.map(ShaderSource::id), ..key.program };
        let wgsl = || shader.map_or_else(|| own_wgsl(geometry, tier), |shader| shader.wgsl(geometry, tier));
        let module = self.modules.entry(program).or_insert_with(|| compile(device, &wgsl()));
        let last_group = if shader.is_some() { EXTRA_PICTURES } else { PICTURE };
        let layout = self.layouts.of_pipeline(device, UNIFORMS..=last_group);
        let arrays = match geometry {
            Geometry::Quads => &QUAD_ARRAYS[..],
            Geometry::Retained => &RETAINED_ARRAYS[..],
            Geometry::Instances => &[],
        };
        let target = wgpu::ColorTargetState { blend: Some(blend_state(key.blend)), ..key.format.into() };
        build(device, module, &layout, arrays, target)
    }
}

fn own_wgsl(geometry: Geometry, tier: Tier) -> String {
    // With no shader to place them, instances are nowhere.
    if geometry == Geometry::Instances {
        return include_str!("../../shaders/nothing.wgsl").into();
    }
    vertex_wgsl(geometry, tier)
        + match (geometry, tier) {
            (_, Tier::Aligned) => include_str!("../../shaders/aligned.wgsl"),
            (Geometry::Retained, _) | (_, Tier::Sprites) => include_str!("../../shaders/sprites.wgsl"),
            _ => include_str!("../../shaders/shapes.wgsl"),
        }
}

fn compile(device: &Device, wgsl: &str) -> ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    device.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn blend_state(mode: BlendMode) -> wgpu::BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum =
        |src_factor, dst_factor| wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    let greater = wgpu::BlendComponent { operation: wgpu::BlendOperation::Max, ..sum(One, One) };
    let (color, alpha) = match mode {
        BlendMode::Lighten => (greater, greater),
        BlendMode::Multiply => (sum(Dst, OneMinusSrcAlpha), sum(Zero, One)),
        BlendMode::Screen => (sum(One, OneMinusSrc), sum(One, OneMinusSrcAlpha)),
        BlendMode::Erase => (sum(Zero, OneMinusSrcAlpha), sum(Zero, OneMinusSrcAlpha)),
        _ => (sum(One, OneMinusSrcAlpha), sum(One, OneMinusSrcAlpha)),
    };
    wgpu::BlendState { color, alpha }
}

fn build(
    device: &Device,
    module: &ShaderModule,
    layout: &wgpu::PipelineLayout,
    arrays: &[&[VertexAttribute]],
    target: wgpu::ColorTargetState,
) -> RenderPipeline {
    let step_mode = wgpu::VertexStepMode::Instance;
    let array =
        |&attributes| Some(wgpu::VertexBufferLayout { array_stride: stride(attributes), step_mode, attributes });
    let buffers: Vec<_> = arrays.iter().map(array).collect();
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
