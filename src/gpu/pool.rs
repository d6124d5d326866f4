//! The textures that groups are drawn to. They are used again, within a frame and from one to the next.

use glam::UVec2;
use truetick_core::host::render::Pass;

use super::textures::{Filled, TextureId, Textures};
use super::{Device, KEPT_FOR_FRAMES};

#[derive(Default)]
pub(super) struct Pool(Vec<Pooled>);

struct Pooled {
    texture: TextureId,
    attachment: wgpu::TextureView,
    size: UVec2,
    is_taken: bool,
    idle_frames: u64,
}

impl Pool {
    pub(super) fn begin_frame(&mut self, textures: &mut Textures) {
        for pooled in &mut self.0 {
            pooled.is_taken = false;
            pooled.idle_frames += 1;
        }
        let unused = self.0.extract_if(.., |pooled| pooled.idle_frames > KEPT_FOR_FRAMES);
        unused.for_each(|pooled| textures.remove(pooled.texture));
    }

    /// A texture, and the view to draw to it.
    pub(super) fn take(
        &mut self,
        device: &Device,
        textures: &mut Textures,
        pass: &Pass,
    ) -> (TextureId, wgpu::TextureView) {
        let (size, format) = (pass.texture_size(), device.picture_format(pass.output.is_hdr()));
        let fits = |pooled: &Pooled| pooled.size == size && pooled.attachment.texture().format() == format;
        let index = self.0.iter().position(|pooled| !pooled.is_taken && fits(pooled)).unwrap_or_else(|| {
            let texture = textures.add(device, size, 1, Filled::ByDrawing(format));
            let attachment = textures.attachment(texture);
            self.0.push(Pooled { texture, attachment, size, is_taken: false, idle_frames: 0 });
            self.0.len() - 1
        });
        let pooled = &mut self.0[index];
        (pooled.is_taken, pooled.idle_frames) = (true, 0);
        (pooled.texture, pooled.attachment.clone())
    }

    pub(super) fn give_back(&mut self, texture: TextureId) {
        self.0.iter_mut().filter(|pooled| pooled.texture == texture).for_each(|pooled| pooled.is_taken = false);
    }
}
