//! Every texture that a draw call can read. Each is an array, as the atlas is, so that one program reads them all.

use glam::UVec2;
use rustc_hash::FxHashMap;
use truetick_core::host::render::Area;

use super::Device;
use super::device::PICTURE_FORMAT;
use super::layouts::Layouts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TextureId(u64);

pub(super) struct Texture {
    /// All its layers.
    pub(super) view: wgpu::TextureView,
    pub(super) binding: wgpu::BindGroup,
    bytes: u64,
}

/// Where a texture's pixels come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filled {
    ByUpload,
    ByDrawing(wgpu::TextureFormat),
}

/// The top left texel of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub(super) texture: TextureId,
    pub(super) layer: u32,
    pub(super) corner: UVec2,
}

impl Spot {
    /// The start of a texture.
    pub(super) fn of(texture: TextureId) -> Self {
        Self { texture, layer: 0, corner: UVec2::ZERO }
    }
}

pub(super) struct Textures {
    all: FxHashMap<TextureId, Texture>,
    layouts: Layouts,
    made: u64,
    bytes: u64,
}

impl Textures {
    pub(super) fn new(layouts: &Layouts) -> Self {
        Self { all: FxHashMap::default(), layouts: layouts.clone(), made: 0, bytes: 0 }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// It starts clear.
    pub(super) fn add(&mut self, device: &Device, size: UVec2, layers: u32, filled: Filled) -> TextureId {
        use wgpu::TextureUsages as Usages;
        let (format, usage) = match filled {
            Filled::ByUpload => (PICTURE_FORMAT, Usages::COPY_DST | Usages::COPY_SRC),
            Filled::ByDrawing(format) => (format, Usages::RENDER_ATTACHMENT),
        };
        let dimension = wgpu::TextureViewDimension::D2Array;
        let view = device.texture(size.extend(layers), format, usage | Usages::TEXTURE_BINDING, dimension);
        let bytes = Area::whole(size).pixels() * u64::from(layers * format.block_copy_size(None).unwrap_or(4));
        self.made += 1;
        self.bytes += bytes;
        let id = TextureId(self.made);
        self.all.insert(id, Texture { binding: self.layouts.bind_picture(device, &view), view, bytes });
        id
    }

    pub(super) fn remove(&mut self, id: TextureId) {
        self.bytes -= self.all.remove(&id).map_or(0, |texture| texture.bytes);
    }

    pub(super) fn get(&self, id: TextureId) -> &Texture {
        &self.all[&id]
    }

    /// To draw to one that is `Filled::ByDrawing`.
    pub(super) fn attachment(&self, id: TextureId) -> wgpu::TextureView {
        self.get(id).view.texture().create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            usage: Some(wgpu::TextureUsages::RENDER_ATTACHMENT),
            ..Default::default()
        })
    }

    /// Writes rows of premultiplied pixels into `area`, which is counted from `spot`. Returns their bytes.
    pub(super) fn write(&self, device: &Device, spot: Spot, area: Area, pixels: &[[u8; 4]]) -> u64 {
        let start = self.copy_info(Spot { corner: spot.corner + area.corner, ..spot });
        let rows = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(area.size.x * 4), ..Default::default() };
        device.queue.write_texture(start, pixels.as_flattened(), rows, extent(area.size));
        area.pixels() * 4
    }

    /// Copies between textures at once: after all that has been written, and before all that will be.
    pub(super) fn copy(&self, device: &Device, moves: impl IntoIterator<Item = Move>) {
        let mut encoder = device.device.create_command_encoder(&Default::default());
        for Move { from, to, size } in moves {
            encoder.copy_texture_to_texture(self.copy_info(from), self.copy_info(to), extent(size));
        }
        device.queue.submit([encoder.finish()]);
    }

    fn copy_info(&self, spot: Spot) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: spot.corner.x, y: spot.corner.y, z: spot.layer };
        wgpu::TexelCopyTextureInfo { origin, ..self.get(spot.texture).view.texture().as_image_copy() }
    }
}

pub(super) struct Move {
    pub(super) from: Spot,
    pub(super) to: Spot,
    pub(super) size: UVec2,
}

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
