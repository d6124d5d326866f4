//! One frame: upload what the draw list needs, record its passes, and submit them.

use truetick_core::host::platform::Instant;
use truetick_core::host::render::DrawList;
use truetick_core::{Error, FrameStats};
use wgpu::util::StagingBelt;

use super::Device;
use super::buffers::{STAGING_BYTES, Uploads};
use super::calls::Tally;
use super::device::PICTURE_FORMAT;
use super::passes::Passes;
use super::resources::Resources;

pub(super) struct Renderer {
    belt: StagingBelt,
    resources: Resources,
    /// The format whose usual pipelines are built once the first picture is up.
    cold_format: Option<wgpu::TextureFormat>,
    has_drawn: bool,
}

impl Renderer {
    /// An error if the device cannot build the pipelines. Without a `window_format` it draws pictures.
    pub(super) fn new(
        device: &Device,
        window_format: Option<wgpu::TextureFormat>,
        pixel_art: bool,
    ) -> Result<Self, Error> {
        let mut resources = Resources::new(device, pixel_art);
        let format = window_format.unwrap_or(PICTURE_FORMAT);
        // A software rasteriser has many pipelines and is slow to build them. Its window does not wait for them all.
        let cold_format = window_format.filter(|_| device.is_software);
        if cold_format.is_none() {
            resources.warm_up(device, format);
        }
        if format != PICTURE_FORMAT && !device.is_software {
            resources.warm_up(device, PICTURE_FORMAT);
        }
        device.check()?;
        let belt = StagingBelt::new(device.device.clone(), STAGING_BYTES as u64);
        Ok(Self { belt, resources, cold_format, has_drawn: false })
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
        let Self { belt, resources, .. } = self;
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
        if std::mem::replace(&mut self.has_drawn, true)
            && let Some(format) = self.cold_format.take()
        {
            resources.warm_up(device, format);
        }
        let mut stats = FrameStats::default();
        stats.draw_calls = tally.draw_calls;
        stats.quads = tally.quads;
        stats.uploaded_bytes = prepared?;
        stats.gpu_bytes = resources.bytes();
        stats.cpu_time = cpu_time;
        Ok(stats)
    }
}
