//! The wgpu objects, and one frame.

use std::error::Error;
use std::sync::Arc;

use scene::{CELL_TIME, CELLS, GROUND, HEIGHT, Step, TICK, WIDTH};
use wgpu::util::{BufferInitDescriptor, DeviceExt, StagingBelt};
use winit::window::Window;

use crate::sprites::{RECORD_SIZE, Sprites};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

enum Canvas {
    Window(wgpu::Surface<'static>),
    Texture(wgpu::Texture),
}

pub struct Gpu {
    canvas: Canvas,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    records: wgpu::Buffer,
    /// Six a sprite for the flat draw; none for the instanced one.
    indices: Option<wgpu::Buffer>,
    count: u32,
    /// Maps the same buffers again and again, where `Queue::write_buffer_with` would allocate one each time.
    staging: StagingBelt,
}

impl Gpu {
    pub fn new(window: Option<Arc<Window>>, count: u32, instanced: bool) -> Result<Self, Box<dyn Error>> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = window.map(|window| instance.create_surface(window)).transpose()?;
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface.as_ref(),
            power_preference,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        println!("adapter {:?} {}", adapter.get_info().device_type, adapter.get_info().name);
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let canvas = match surface {
            Some(surface) => {
                let config =
                    surface.get_default_config(&adapter, WIDTH, HEIGHT).ok_or("the GPU cannot draw to the window")?;
                let present_mode = wgpu::PresentMode::AutoNoVsync;
                surface.configure(&device, &wgpu::SurfaceConfiguration { format: FORMAT, present_mode, ..config });
                Canvas::Window(surface)
            }
            None => Canvas::Texture(device.create_texture(&texture(
                WIDTH,
                HEIGHT,
                FORMAT,
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            ))),
        };

        let records = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(count) * RECORD_SIZE as u64,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let indices = (!instanced).then(|| indices(&device, count));

        let pipeline = pipeline(&device, instanced);
        let (sheet, sampler) = (sheet(&device, &queue)?, device.create_sampler(&Default::default()));
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: records.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&sheet) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: if instanced { &entries[1..] } else { &entries },
        });
        let staging = StagingBelt::new(device.clone(), records.size());
        Ok(Self { canvas, device, queue, pipeline, bindings, records, indices, count, staging })
    }

    pub fn frame(&mut self, step: Step, sprites: &mut Sprites) {
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        match &self.canvas {
            Canvas::Window(surface) => {
                let (Success(target) | Suboptimal(target)) = surface.get_current_texture() else {
                    panic!("the window gave no picture to draw on");
                };
                self.draw(&target.texture, step, sprites);
                self.queue.present(target);
            }
            Canvas::Texture(texture) => {
                self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU is lost");
                self.draw(&texture.clone(), step, sprites);
            }
        }
    }

    fn draw(&mut self, target: &wgpu::Texture, step: Step, sprites: &mut Sprites) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        if step.ticks {
            let size = wgpu::BufferSize::new(self.records.size()).expect("there is at least one sprite");
            sprites.tick(self.staging.write_buffer(&mut encoder, &self.records, 0, size).slice(..));
            self.staging.finish_and_recall_on_submit(&encoder);
        }

        let [r, g, b] = GROUND.map(|byte| f64::from(byte) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        if let Some(indices) = &self.indices {
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.count * 6, 0, step.into_tick..step.into_tick + 1);
        } else {
            pass.set_vertex_buffer(0, self.records.slice(..));
            pass.draw(step.into_tick * 4..step.into_tick * 4 + 4, 0..self.count);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}

fn indices(device: &wgpu::Device, count: u32) -> wgpu::Buffer {
    let quads: Vec<_> = (0..count).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
    device.create_buffer_init(&BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&quads),
        usage: wgpu::BufferUsages::INDEX,
    })
}

fn pipeline(device: &wgpu::Device, instanced: bool) -> wgpu::RenderPipeline {
    let constants = [("WIDTH", WIDTH), ("HEIGHT", HEIGHT), ("TICK", TICK), ("CELL_TIME", CELL_TIME), ("CELLS", CELLS)]
        .map(|(name, value)| format!("const {name} = {value}u;\n"));
    let source = wgpu::ShaderSource::Wgsl((constants.concat() + include_str!("sprite.wgsl")).into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let target =
        wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..FORMAT.into() };
    let records = [Some(wgpu::VertexBufferLayout {
        array_stride: RECORD_SIZE as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Uint32x4],
    })];
    let (entry_point, buffers, topology) = if instanced {
        (Some("instanced"), &records[..], wgpu::PrimitiveTopology::TriangleStrip)
    } else {
        (Some("indexed"), &[][..], wgpu::PrimitiveTopology::TriangleList)
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point, compilation_options: Default::default(), buffers },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// The sheet's clear pixels are black, so it is premultiplied as it stands.
fn sheet(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<wgpu::TextureView, image::ImageError> {
    let pixels = image::load_from_memory(scene::SHEET)?.into_rgba8();
    let descriptor =
        texture(pixels.width(), pixels.height(), wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    Ok(device
        .create_texture_with_data(queue, &descriptor, Default::default(), &pixels)
        .create_view(&Default::default()))
}

fn texture(
    width: u32,
    height: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
