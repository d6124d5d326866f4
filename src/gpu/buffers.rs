//! Buffers that grow and shrink, and writing to them through staging memory that is used again each frame.

use bytemuck::Pod;
use truetick_core::Error;
use wgpu::util::StagingBelt;

use super::Device;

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

    /// Writes one row of a texture, which has `row_bytes`. `bytes` may stop short of its end.
    pub(super) fn copy_row(
        &mut self,
        start: wgpu::TexelCopyTextureInfo<'_>,
        extent: wgpu::Extent3d,
        bytes: &[u8],
        row_bytes: usize,
    ) {
        let staged = self.stage_with(row_bytes, |encoder, buffer, offset| {
            let layout = wgpu::TexelCopyBufferLayout { offset, ..Default::default() };
            encoder.copy_buffer_to_texture(wgpu::TexelCopyBufferInfo { buffer, layout }, start, extent);
        });
        if let Some(mut staged) = staged {
            staged.slice(..bytes.len()).copy_from_slice(bytes);
        }
    }

    fn stage(&mut self, target: &wgpu::Buffer, offset: usize, bytes: usize) -> Option<wgpu::BufferViewMut> {
        self.stage_with(bytes, |encoder, staging, start| {
            encoder.copy_buffer_to_buffer(staging, start, target, offset as u64, bytes as u64);
        })
    }

    /// Staging memory that `copy` takes from its buffer and offset. `None` if the device is lost.
    fn stage_with(
        &mut self,
        bytes: usize,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer, u64),
    ) -> Option<wgpu::BufferViewMut> {
        let staged = self.belt.allocate(wgpu::BufferSize::new(bytes as u64)?, wgpu::BufferSize::new(64)?);
        copy(self.encoder, staged.buffer(), staged.offset());
        self.bytes += bytes as u64;
        staged.get_mapped_range_mut().map_err(|cause| self.device.fail(cause)).ok()
    }
}

pub(super) fn create(device: &Device, usage: wgpu::BufferUsages, bytes: u64) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.device.create_buffer(&wgpu::BufferDescriptor { label: None, size: bytes, usage, mapped_at_creation: false })
}

/// Whether memory of `capacity` bytes is worth giving back, when only `needed` are.
pub(super) fn is_too_roomy(capacity: u64, needed: u64) -> bool {
    capacity > 8 * needed + (1 << 20)
}

/// Replaces `buffer` with an empty one if it is too small for `bytes` or far too large, and tells whether it did.
pub(super) fn reserve(device: &Device, buffer: &mut wgpu::Buffer, bytes: usize) -> Result<bool, Error> {
    let (bytes, most) = (bytes as u64, device.largest_buffer);
    if bytes <= buffer.size() && !is_too_roomy(buffer.size(), bytes) {
        return Ok(false);
    }
    if bytes > most {
        return Err(Error::graphics(format!("one frame needs a buffer of {bytes} bytes, and the GPU allows {most}")));
    }
    *buffer = create(device, buffer.usage(), (bytes + bytes / 4 + 1).next_multiple_of(256).min(most));
    Ok(true)
}
