//! A canvas with no window, and reading it back.

use glam::UVec2;
use truetick_core::{Error, Image};

use super::Device;
use super::device::PICTURE_FORMAT;

pub(super) struct Offscreen {
    pub(super) view: wgpu::TextureView,
    size: UVec2,
}

impl Offscreen {
    /// The picture in `slot`, made anew if it is not of that `size`.
    pub(super) fn sized<'a>(slot: &'a mut Option<Self>, device: &Device, size: UVec2) -> Result<&'a Self, Error> {
        device.check_size("a picture", size)?;
        slot.take_if(|old| old.size != size);
        Ok(slot.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            let view = device.texture(size.extend(1), PICTURE_FORMAT, usage, wgpu::TextureViewDimension::D2);
            Self { view, size }
        }))
    }

    /// What was last drawn, with straight alpha.
    pub(super) fn read(&self, device: &Device) -> Result<Image, Error> {
        let row = self.size.x * 4;
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(padded) * u64::from(self.size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded), rows_per_image: None };
        let (mut encoder, texture) = (device.device.create_command_encoder(&Default::default()), self.view.texture());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        device.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.wait();
        let mapped = buffer
            .get_mapped_range(..)
            .map_err(|cause| Error::graphics(format!("cannot read a picture back: {cause}")))?;

        let mut rgba = Vec::with_capacity(row as usize * self.size.y as usize);
        mapped.chunks(padded as usize).for_each(|line| rgba.extend_from_slice(&line[..row as usize]));
        for [channels @ .., alpha] in
            rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| (1..255).contains(&pixel[3]))
        {
            let alpha = u32::from(*alpha);
            *channels = channels.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
        Image::from_rgba(self.size.x, self.size.y, rgba)
    }
}
