//! One frame: upload what the draw list needs, record its passes, and submit them.

use truetick_core::host::platform::Instant;
use truetick_core::host::render::{DrawList, live_shaders};
use truetick_core::{Error, FrameStats};
use wgpu::util::StagingBelt;

use super::Device;
use super::buffers::{STAGING_BYTES, Uploads};
use super::calls::Tally;
use super::device::PICTURE_FORMAT;
use super::passes::Passes;
use super::resources::Resources;
use super::warm_up::warm_up;

pub(super) struct Renderer {
    belt: StagingBelt,
    resources: Resources,
    /// Those of the canvas and of groups, whose pipelines are built ahead.
    formats: [wgpu::TextureFormat; 2],
    /// For `live_shaders`.
    shaders_seen: u64,
}

impl Renderer {
    /// An error if the device cannot build the pipelines. Without a `window_format` it draws pictures.
    pub(super) fn new(
        device: &Device,
        window_format: Option<wgpu::TextureFormat>,
        pixel_art: bool,
    ) -> Result<Self, Error> {
        let mut resources = Resources::new(device, pixel_art);
        let formats = [window_format.unwrap_or(PICTURE_FORMAT), PICTURE_FORMAT];
        formats.iter().for_each(|&format| warm_up(device, &mut resources, None, format));
        device.check()?;
        let belt = StagingBelt::new(device.device.clone(), STAGING_BYTES as u64);
        Ok(Self { belt, resources, formats, shaders_seen: 0 })
    }

    /// The revisions of the targets that have been drawn to.
    pub(super) fn filled_targets(&self) -> impl Iterator<Item = u64> {
        self.resources.pictures.targets.filled()
    }

    pub(super) fn wipe_targets(&mut self) {
        self.resources.pictures.targets.wipe();
    }

    pub(super) fn draw(
        &mut self,
        device: &Device,
        list: &DrawList,
        canvas: &wgpu::TextureView,
        started: Instant,
    ) -> Result<FrameStats, Error> {
        let Self { belt, resources, formats, shaders_seen } = self;
        for shader in live_shaders(shaders_seen) {
            formats.iter().for_each(|&format| warm_up(device, resources, Some(&shader), format));
        }
        let mut encoder = device.device.create_command_encoder(&Default::default());
        // What was uploaded before an error is still submitted, as the caches count on it.
        let prepared = resources.prepare(list, &mut Uploads { device, encoder: &mut encoder, belt, bytes: 0 });
        let mut tally = Tally::default();
        if prepared.is_ok() {
            tally = Passes { device, list, resources, encoder: &mut encoder, tally }.record(canvas);
        }
        let cpu_time = started.elapsed();
        belt.finish();
        device.queue.submit([encoder.finish()]);
        belt.recall();
        let mut stats = FrameStats::default();
        stats.draw_calls = tally.draw_calls;
        stats.quads = tally.quads;
        stats.uploaded_bytes = prepared?;
        stats.gpu_bytes = resources.bytes();
        stats.cpu_time = cpu_time;
        Ok(stats)
    }
}
