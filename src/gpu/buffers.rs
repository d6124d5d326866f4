//! Buffers that grow, and writing to them through staging memory that is used again each frame.

use bytemuck::Pod;
use wgpu::util::StagingBelt;

use super::pipelines::FIRST_SOURCES_BYTES;
use super::{Device, failure};
use crate::error::Error;

/// The size of a staging buffer. Longer writes are cut up, so that any free buffer suits any write.
pub(super) const STAGING_BYTES: usize = 1 << 20;

/// One frame's writes.
pub(super) struct Uploads<'a> {
    pub(super) device: &'a Device,
    pub(super) encoder: &'a mut wgpu::CommandEncoder,
    pub(super) belt: &'a mut StagingBelt,
    pub(super) bytes: u64,
}

impl Uploads<'_> {
    /// `offset` is in bytes.
    pub(super) fn copy<T: Pod>(&mut self, target: &wgpu::Buffer, offset: usize, values: &[T]) {
        for (index, piece) in bytemuck::cast_slice::<T, u8>(values).chunks(STAGING_BYTES).enumerate() {
            if let Some(mut staged) = self.stage(target, offset + index * STAGING_BYTES, piece.len()) {
                staged.copy_from_slice(piece);
            }
        }
    }

    /// Writes values of `N` bytes straight into staging memory, as they are worked out.
    #[inline]
    pub(super) fn pack<const N: usize>(
        &mut self,
        target: &wgpu::Buffer,
        mut offset: usize,
        mut values: impl ExactSizeIterator<Item = [u8; N]>,
    ) {
        while values.len() > 0 {
            let count = values.len().min(STAGING_BYTES / N);
            let Some(mut staged) = self.stage(target, offset, count * N) else { return };
            staged.slice(..).into_chunks::<N>().0.write_iter(values.by_ref().take(count));
            offset += count * N;
        }
    }

    /// `None` if the device is lost.
    fn stage(&mut self, target: &wgpu::Buffer, offset: usize, bytes: usize) -> Option<wgpu::BufferViewMut> {
        let staged = self.belt.allocate(wgpu::BufferSize::new(bytes as u64)?, wgpu::BufferSize::new(64)?);
        self.encoder.copy_buffer_to_buffer(staged.buffer(), staged.offset(), target, offset as u64, bytes as u64);
        self.bytes += bytes as u64;
        staged.get_mapped_range_mut().map_err(|cause| self.device.fail(cause)).ok()
    }
}

pub(super) fn create(device: &Device, usage: wgpu::BufferUsages, bytes: u64) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.device.create_buffer(&wgpu::BufferDescriptor { label: None, size: bytes, usage, mapped_at_creation: false })
}

/// A small buffer for one of a shader's tables.
pub(super) fn table(device: &Device) -> wgpu::Buffer {
    create(device, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::UNIFORM, FIRST_SOURCES_BYTES)
}

/// Replaces `buffer` with a larger, empty one if it cannot hold `bytes`, and tells whether it did.
pub(super) fn reserve(device: &Device, buffer: &mut wgpu::Buffer, bytes: usize) -> Result<bool, Error> {
    let (bytes, most) = (bytes as u64, device.largest_buffer);
    if bytes <= buffer.size() {
        return Ok(false);
    }
    if bytes > most {
        return Err(failure(format!("one frame needs a buffer of {bytes} bytes, and the GPU allows {most}")));
    }
    *buffer = create(device, buffer.usage(), bytes.max(buffer.size() * 3 / 2).next_multiple_of(256).min(most));
    Ok(true)
}
