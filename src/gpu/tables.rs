//! The two tables that a vertex shader reads. They are textures of 16 bytes a texel, since WebGL2 has no storage buffers.

use bytemuck::Pod;
use glam::{UVec2, uvec2};
use truetick_core::Error;
use truetick_core::host::render::{Area, TABLE_WIDTH};

use super::Device;
use super::buffers::{Uploads, is_too_roomy};
use super::layouts::Layouts;
use super::source::EncodedSource;
use super::textures::extent;

const TEXEL_BYTES: usize = 16;

pub(super) struct Tables {
    pub(super) binding: wgpu::BindGroup,
    sources: Table,
    details: Table,
    layouts: Layouts,
}

struct Table {
    view: wgpu::TextureView,
    size: UVec2,
}

impl Tables {
    pub(super) fn new(device: &Device, layouts: &Layouts) -> Self {
        let [sources, details] = [0, 0].map(|bytes| Table::new(device, Table::size_for(bytes)));
        let binding = layouts.bind_tables(device, &sources.view, &details.view);
        Self { binding, sources, details, layouts: layouts.clone() }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.sources.bytes() + self.details.bytes()
    }

    pub(super) fn write_sources(&mut self, uploads: &mut Uploads<'_>, sources: &[EncodedSource]) -> Result<(), Error> {
        if self.sources.write(uploads, bytemuck::cast_slice(sources))? {
            self.bind(uploads.device);
        }
        Ok(())
    }

    pub(super) fn write_details(&mut self, uploads: &mut Uploads<'_>, details: &[impl Pod]) -> Result<(), Error> {
        if self.details.write(uploads, bytemuck::cast_slice(details))? {
            self.bind(uploads.device);
        }
        Ok(())
    }

    fn bind(&mut self, device: &Device) {
        self.binding = self.layouts.bind_tables(device, &self.sources.view, &self.details.view);
    }
}

impl Table {
    fn new(device: &Device, size: UVec2) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let format = wgpu::TextureFormat::Rgba32Uint;
        Self { view: device.texture(size.extend(1), format, usage, wgpu::TextureViewDimension::D2), size }
    }

    /// Only a table of one row is narrower than `TABLE_WIDTH`.
    fn size_for(bytes: usize) -> UVec2 {
        let texels = bytes.div_ceil(TEXEL_BYTES).max(64).next_power_of_two() as u32;
        uvec2(texels.min(TABLE_WIDTH), texels.div_ceil(TABLE_WIDTH))
    }

    fn bytes(&self) -> u64 {
        Area::whole(self.size).pixels() * TEXEL_BYTES as u64
    }

    /// Replaces its contents, and tells whether that took a new texture.
    fn write(&mut self, uploads: &mut Uploads<'_>, bytes: &[u8]) -> Result<bool, Error> {
        let is_replaced = bytes.len() as u64 > self.bytes() || is_too_roomy(self.bytes(), bytes.len() as u64);
        if is_replaced {
            let size = Self::size_for(bytes.len());
            if size.y > uploads.device.longest_side {
                return Err(Error::graphics(format!(
                    "one frame needs a table of {} bytes, more than the GPU allows",
                    bytes.len()
                )));
            }
            *self = Self::new(uploads.device, size);
        }
        for (y, row) in (0..).zip(bytes.chunks(TABLE_WIDTH as usize * TEXEL_BYTES)) {
            let start = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y, z: 0 },
                ..self.view.texture().as_image_copy()
            };
            let texels = row.len().div_ceil(TEXEL_BYTES);
            uploads.copy_row(start, extent(uvec2(texels as u32, 1)), row, texels * TEXEL_BYTES);
        }
        Ok(is_replaced)
    }
}
