//! Each call's view, scissors and parameters, in one buffer that the calls read at their own offsets.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use truetick_core::host::render::{Call, DrawList, EXTRAS, Item, Output, Pass, moment_at};
use truetick_core::{BlendMode, Error, limits};

use super::Device;
use super::buffers::{self, Uploads};
use super::layouts::Layouts;
use super::source::EncodedSource;

/// What every GPU accepts for an offset.
const ALIGNMENT: usize = 256;
/// How much each binding shows from its offset on: a call's uniforms, its turned scissors and its parameters.
const WINDOWS: [usize; 3] = [
    size_of::<CallUniforms>(),
    limits::TURNED_SCISSORS.most as usize * size_of::<ScissorUniforms>(),
    limits::PARAMS_BYTES.most as usize,
];
/// After the last offset there must be room for the largest window.
const TAIL: usize = WINDOWS[2];
/// The largest 16-bit float.
const HDR_BRIGHTEST: f32 = 65_504.0;

/// `Call` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct CallUniforms {
    /// The view.
    focus: Vec2,
    pixel: Vec2,
    axes: [f32; 4],
    /// The pixel of the pass's picture that lies in its texture's corner.
    corner: Vec2,
    clip_per_pixel: Vec2,
    /// How much of their tick retained sprites have still to go.
    back: f32,
    moment: u32,
    /// These multiply the finished colour, and its alpha.
    opacity: f32,
    cover: f32,
    canvas_origin: Vec2,
    canvas_per_pixel: Vec2,
    /// Of a group's picture, or else zero.
    uv_per_unit: Vec2,
    turned_scissors: u32,
    /// The highest level that the pass's picture holds.
    brightest: f32,
    /// The sources that instances choose among.
    first_picture: u32,
    picture_count: u32,
    unused: [u32; 2],
    extras: [EncodedSource; EXTRAS],
}

/// `Scissor` in `shaders/common.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ScissorUniforms {
    axes: [f32; 4],
    origin: Vec2,
    unused: Vec2,
}

pub(super) struct Uniforms {
    pub(super) binding: wgpu::BindGroup,
    /// For each of the list's calls, in the order of `WINDOWS`.
    pub(super) offsets: Vec<[u32; 3]>,
    buffer: wgpu::Buffer,
    contents: Vec<u8>,
    /// For each of the list's materials.
    params: Vec<u32>,
    has_hdr: bool,
}

impl Uniforms {
    pub(super) fn new(device: &Device, layouts: &Layouts) -> Self {
        let buffer = buffers::create(device, wgpu::BufferUsages::UNIFORM, 2 * TAIL as u64);
        let binding = layouts.bind_uniforms(device, &buffer, WINDOWS);
        Self { binding, offsets: Vec::new(), buffer, contents: Vec::new(), params: Vec::new(), has_hdr: device.has_hdr }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.buffer.size()
    }

    /// `sources` are the stream's.
    pub(super) fn upload(
        &mut self,
        list: &DrawList,
        sources: &[EncodedSource],
        layouts: &Layouts,
        uploads: &mut Uploads<'_>,
    ) -> Result<(), Error> {
        self.contents.clear();
        self.params.clear();
        self.offsets.clear();
        for shading in &list.materials.all {
            let offset = self.next_offset();
            self.params.push(offset);
            self.contents.extend_from_slice(list.materials.params(shading));
        }
        for pass in &list.passes {
            for call in &list.calls[pass.calls.clone()] {
                self.add_call(list, pass, call, sources)?;
            }
        }
        if buffers::reserve(uploads.device, &mut self.buffer, self.contents.len() + ALIGNMENT + TAIL)? {
            self.binding = layouts.bind_uniforms(uploads.device, &self.buffer, WINDOWS);
        }
        uploads.copy(&self.buffer, 0, &self.contents);
        Ok(())
    }

    fn add_call(&mut self, list: &DrawList, pass: &Pass, call: &Call, sources: &[EncodedSource]) -> Result<(), Error> {
        let state = &list.states[call.state as usize];
        let corner = pass.drawn.corner.as_vec2();
        let scissors = self.next_offset();
        let (mut turned_scissors, mut next) = (0, state.scissor.turned);
        while let Some(scissor) = next.map(|index| list.turned_scissors[index as usize]) {
            let (axes, origin) = (scissor.axes.to_cols_array(), scissor.origin - corner);
            self.contents.extend_from_slice(bytemuck::bytes_of(&ScissorUniforms { axes, origin, unused: Vec2::ZERO }));
            turned_scissors += 1;
            next = scissor.outer;
        }
        limits::TURNED_SCISSORS.check(turned_scissors.into()).map_err(Error::graphics)?;

        let (mut fraction, mut uv_per_unit, mut shown) = (1.0, Vec2::ZERO, 0..0);
        match call.item {
            Item::Quads(_) => {}
            Item::Instances { ref pictures, .. } => shown = pictures.clone(),
            Item::Retained(index) => fraction = list.retained[index as usize].fraction,
            Item::Group(index) => {
                if let Output::Group(picture) = &list.passes[index as usize].output {
                    uv_per_unit = picture.canvas.recip();
                }
            }
        }
        let extras = state.material.map_or([None; EXTRAS], |index| list.materials.all[index as usize].extras);
        // Light that covers nothing is added by the normal blend, so the two share their pipelines.
        let cover = if state.blend == BlendMode::Add { 0.0 } else { state.opacity };
        let uniforms = CallUniforms {
            focus: state.view.focus,
            pixel: state.view.pixel,
            axes: state.view.axes.to_cols_array(),
            corner,
            clip_per_pixel: vec2(2.0, -2.0) / pass.texture_size().as_vec2(),
            back: 1.0 - fraction,
            moment: moment_at(fraction),
            opacity: state.opacity,
            cover,
            canvas_origin: pass.canvas_origin + corner * pass.canvas_per_pixel,
            canvas_per_pixel: pass.canvas_per_pixel,
            uv_per_unit,
            turned_scissors,
            brightest: if pass.output.is_hdr() && self.has_hdr { HDR_BRIGHTEST } else { 1.0 },
            first_picture: shown.start,
            picture_count: shown.len() as u32,
            unused: [0; 2],
            extras: extras.map(|extra| extra.map_or(EncodedSource::zeroed(), |index| sources[index as usize])),
        };
        let offset = self.next_offset();
        self.contents.extend_from_slice(bytemuck::bytes_of(&uniforms));
        self.offsets.push([offset, scissors, state.material.map_or(0, |index| self.params[index as usize])]);
        Ok(())
    }

    fn next_offset(&mut self) -> u32 {
        self.contents.resize(self.contents.len().next_multiple_of(ALIGNMENT), 0);
        self.contents.len() as u32
    }
}
