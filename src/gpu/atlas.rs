//! Every image lives in one array texture, so that no change of image ends a draw call.

use std::collections::{HashMap, HashSet};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{IVec2, UVec2, UVec3, ivec2, uvec2, uvec3};

use super::{Device, failure};
use crate::draw::Source;
use crate::error::Error;
use crate::picture::{Image, WeakImage};

/// Layers grow to this side before there are more of them. A larger image makes them larger.
const USUAL_SIDE: u32 = 2048;
/// Up to this size a full atlas grows. From there it first drops what the current frame does not draw.
const COMFORTABLE_BYTES: u64 = 256 << 20;

/// The size of a source as the shaders read it.
pub(super) const SOURCE_BYTES: usize = 32;

pub(super) struct Atlas {
    pub(super) view: wgpu::TextureView,
    /// Width, height and layers.
    size: UVec3,
    layers: Vec<AtlasAllocator>,
    /// By revision.
    places: HashMap<u64, Place>,
    /// Goes up whenever images that are alive lose their places.
    pub(super) epoch: u64,
    premultiplied: Vec<[u8; 4]>,
}

struct Place {
    image: WeakImage,
    layer: usize,
    corner: IVec2,
    id: AllocId,
}

impl Atlas {
    pub(super) fn new(device: &Device) -> Self {
        Self::empty(device, uvec3(1024, 1024, 1), 0)
    }

    pub(super) fn layer_size(&self) -> UVec2 {
        self.size.truncate()
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes(self.size)
    }

    /// Finds room for the `new` images, and returns the bytes uploaded. If it has to start again, it takes in `all`
    /// of the frame's images.
    pub(super) fn admit<'a>(
        &mut self,
        device: &Device,
        new: impl Iterator<Item = &'a Image>,
        all: impl Iterator<Item = &'a Image>,
    ) -> Result<u64, Error> {
        let mut uploaded = 0;
        for image in new {
            if self.places.contains_key(&image.revision()) {
                continue;
            }
            if !(self.place(image) || (self.sweep() && self.place(image))) {
                return Ok(uploaded + self.rebuild(device, all)?);
            }
            uploaded += self.upload(device, image);
        }
        Ok(uploaded)
    }

    /// A source as `shaders/common.wgsl` reads it.
    pub(super) fn encode(&self, source: &Source) -> [u8; SOURCE_BYTES] {
        let Some(place) = self.places.get(&source.region.image().revision()) else { return [0; SOURCE_BYTES] };
        let halves = |pair: IVec2| {
            let pair = pair.clamp(IVec2::splat(i16::MIN.into()), IVec2::splat(i16::MAX.into()));
            u32::from(pair.x as u16) | u32::from(pair.y as u16) << 16
        };
        let layout = &source.layout;
        let (origin, right, _) = layout.axes();
        bytemuck::cast([
            halves(layout.offset),
            halves(layout.trimmed.as_ivec2()),
            halves(place.corner + origin),
            (right.x + 1) as u32 | ((right.y + 1) as u32) << 2 | (place.layer as u32) << 4,
            halves(layout.size.as_ivec2()),
            layout.pivot.x.to_bits(),
            layout.pivot.y.to_bits(),
            0,
        ])
    }

    fn empty(device: &Device, size: UVec3, epoch: u64) -> Self {
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let texture = device.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: dimension,
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
        Self { view, size, layers: Vec::new(), places: HashMap::new(), epoch, premultiplied: Vec::new() }
    }

    fn place(&mut self, image: &Image) -> bool {
        let place = allocate(&mut self.layers, self.size, image);
        place.map(|place| self.places.insert(image.revision(), place)).is_some()
    }

    /// Frees the places of images that nothing holds, and tells whether there were any.
    fn sweep(&mut self) -> bool {
        let dead = self.places.extract_if(|_, place| !place.image.is_alive());
        dead.map(|(_, place)| self.layers[place.layer].deallocate(place.id)).count() > 0
    }

    fn rebuild<'a>(&mut self, device: &Device, all: impl Iterator<Item = &'a Image>) -> Result<u64, Error> {
        let mut seen = HashSet::new();
        let mut images: Vec<_> = all.filter(|image| seen.insert(image.revision())).collect();
        images.sort_by_key(|image| std::cmp::Reverse(image.height()));
        let most = device.longest_side;
        if let Some(image) = images.iter().find(|image| image.width().max(image.height()) > most) {
            let (width, height) = (image.width(), image.height());
            return Err(failure(format!(
                "an image of {width}×{height} is larger than the GPU allows, which is {most}×{most}"
            )));
        }
        let largest =
            images.iter().fold(UVec2::ZERO, |largest, image| largest.max(uvec2(image.width(), image.height())));
        let usual = UVec2::splat(USUAL_SIDE.min(most));
        let side = largest.map(|side| side.next_multiple_of(256).min(most)).max(usual);
        // It keeps room for what earlier frames drew, so that two scenes in turn do not evict each other for ever.
        let wanted = if self.bytes() < COMFORTABLE_BYTES { self.bytes() * 2 } else { self.bytes() };
        let mut size = side.extend(device.most_layers);
        let mut layers = Vec::new();
        let places = images.iter().map(|image| Some((image.revision(), allocate(&mut layers, size, image)?)));
        let places = places.collect::<Option<_>>().ok_or_else(|| {
            failure(format!(
                "one frame's images need more than the {} layers of {}×{} that the GPU allows",
                size.z, size.x, size.y
            ))
        })?;
        size.z = (wanted / bytes(side.extend(1))).max(layers.len() as u64 * 5 / 4).min(size.z.into()) as u32;
        *self = Self { layers, places, ..Self::empty(device, size, self.epoch + 1) };
        Ok(images.iter().map(|image| self.upload(device, image)).sum())
    }

    fn upload(&mut self, device: &Device, image: &Image) -> u64 {
        const BAND_PIXELS: u32 = 1 << 18;
        let Some(place) = self.places.get(&image.revision()) else { return 0 };
        let (width, band_rows) = (image.width(), BAND_PIXELS / image.width());
        for (index, band) in image.rgba().as_chunks::<4>().0.chunks((width * band_rows) as usize).enumerate() {
            self.premultiplied.clear();
            self.premultiplied.extend(band.iter().map(|&pixel| premultiply(pixel)));
            let origin = wgpu::Origin3d {
                x: place.corner.x as u32,
                y: place.corner.y as u32 + index as u32 * band_rows,
                z: place.layer as u32,
            };
            device.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() },
                self.premultiplied.as_flattened(),
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None },
                wgpu::Extent3d { width, height: band.len() as u32 / width, depth_or_array_layers: 1 },
            );
        }
        image.rgba().len() as u64
    }
}

fn allocate(layers: &mut Vec<AtlasAllocator>, size: UVec3, image: &Image) -> Option<Place> {
    if image.width() > size.x || image.height() > size.y {
        return None;
    }
    (0..size.z as usize).find_map(|layer| {
        if layer == layers.len() {
            layers.push(AtlasAllocator::new(size2(size.x as i32, size.y as i32)));
        }
        let found = layers[layer].allocate(size2(image.width() as i32, image.height() as i32))?;
        let corner = ivec2(found.rectangle.min.x, found.rectangle.min.y);
        Some(Place { image: image.downgrade(), layer, corner, id: found.id })
    })
}

fn bytes(size: UVec3) -> u64 {
    u64::from(size.x) * u64::from(size.y) * u64::from(size.z) * 4
}

fn premultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}
