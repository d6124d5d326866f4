//! Builds pipelines before a frame needs them, so that no frame waits for one.

use glam::UVec2;
use truetick_core::host::render::{EXTRAS, ShaderSource};

use super::layouts::{EXTRA_PICTURES, PICTURE, TABLES, UNIFORMS};
use super::pipelines::{RETAINED_ARRAYS, Wanted};
use super::resources::Resources;
use super::{Device, begin_pass, buffers};

/// Builds the pipelines of `shader`, or the engine's own. It draws nothing with each, since some drivers compile a
/// pipeline only at its first draw.
pub(super) fn warm_up(
    device: &Device,
    resources: &mut Resources,
    shader: Option<&ShaderSource>,
    format: wgpu::TextureFormat,
) {
    let Resources { layouts, pipelines, pictures, stream, uniforms, .. } = resources;
    if Wanted::all(shader, format).all(|wanted| pipelines.has(wanted)) {
        return;
    }
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let scratch = device.texture(UVec2::ONE.extend(1), format, usage, wgpu::TextureViewDimension::D2);
    // An instance that is all zeros covers no pixel.
    let zeros = buffers::create(device, wgpu::BufferUsages::VERTEX, 256);
    let atlas = pictures.textures.get(pictures.atlas());
    let mut encoder = device.device.create_command_encoder(&Default::default());
    let mut pass = begin_pass(&mut encoder, &scratch, Some([0.0; 4]));
    pass.set_bind_group(UNIFORMS, &uniforms.binding, &[0; 3]);
    pass.set_bind_group(TABLES, &stream.tables.binding, &[]);
    pass.set_bind_group(PICTURE, &atlas.binding, &[]);
    pass.set_bind_group(EXTRA_PICTURES, &layouts.bind_extras(device, [&atlas.view; EXTRAS]), &[]);
    (0..RETAINED_ARRAYS.len() as u32).for_each(|slot| pass.set_vertex_buffer(slot, zeros.slice(..)));
    for wanted in Wanted::all(shader, format) {
        pass.set_pipeline(pipelines.get(device, wanted));
        pass.draw(0..4, 0..1);
    }
    drop(pass);
    device.queue.submit([encoder.finish()]);
    device.wait();
}
