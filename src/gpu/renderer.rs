//! One frame: upload what the draw list needs, record its passes, and submit them.

use wgpu::util::StagingBelt;

use super::Device;
use super::buffers::{STAGING_BYTES, Uploads};
use super::calls::Tally;
use super::device::PICTURE_FORMAT;
use super::passes::Passes;
use super::resources::Resources;
use crate::draw::{DrawList, FrameStats};
use crate::error::Error;
use crate::platform::Instant;

pub(super) struct Renderer {
    belt: StagingBelt,
    resources: Resources,
}

impl Renderer {
    /// An error if the device cannot build the pipelines.
    pub(super) fn new(device: &Device, canvas_format: wgpu::TextureFormat, pixel_art: bool) -> Result<Self, Error> {
        let mut resources = Resources::new(device, pixel_art);
        resources.warm_up(device, canvas_format);
        // A software rasteriser has many pipelines, and takes too long over them to build those of groups in advance.
        if canvas_format != PICTURE_FORMAT && !device.is_software {
            resources.warm_up(device, PICTURE_FORMAT);
        }
        device.check()?;
        Ok(Self { belt: StagingBelt::new(device.device.clone(), STAGING_BYTES as u64), resources })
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
        let Self { belt, resources } = self;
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
        let Tally { draw_calls, quads } = tally;
        Ok(FrameStats { draw_calls, quads, uploaded_bytes: prepared?, gpu_bytes: resources.bytes(), cpu_time })
    }
}
