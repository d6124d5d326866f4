//! All that the GPU holds for drawing, and bringing it up to date for a frame.

use truetick_core::host::render::{DrawList, Output};
use truetick_core::{Error, limits};

use super::Device;
use super::buffers::Uploads;
use super::layouts::Layouts;
use super::pictures::Pictures;
use super::pipelines::Pipelines;
use super::pool::Pool;
use super::retained::Residents;
use super::stream::Stream;
use super::textures::TextureId;
use super::uniforms::Uniforms;

pub(super) struct Resources {
    pub(super) layouts: Layouts,
    pub(super) pipelines: Pipelines,
    pub(super) pictures: Pictures,
    pub(super) pool: Pool,
    pub(super) stream: Stream,
    pub(super) residents: Residents,
    pub(super) uniforms: Uniforms,
    /// For each of this frame's passes that is a group's, its texture, from when it is drawn until it is shown.
    pub(super) group_textures: Vec<Option<TextureId>>,
}

impl Resources {
    pub(super) fn new(device: &Device, pixel_art: bool) -> Self {
        let layouts = Layouts::new(device);
        Self {
            pipelines: Pipelines::new(&layouts),
            pictures: Pictures::new(device, &layouts, pixel_art),
            pool: Pool::default(),
            stream: Stream::new(device, &layouts),
            residents: Residents::default(),
            uniforms: Uniforms::new(device, &layouts),
            group_textures: Vec::new(),
            layouts,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.pictures.textures.bytes() + self.stream.bytes() + self.residents.bytes() + self.uniforms.bytes()
    }

    /// Returns the bytes of sprites and images that it uploaded.
    pub(super) fn prepare(&mut self, list: &DrawList, uploads: &mut Uploads<'_>) -> Result<u64, Error> {
        let device = uploads.device;
        let sources = list.sources.all.len() + list.passes.len() - 1;
        limits::DRAWN.check(sources.max(list.details.len()) as u64).map_err(Error::graphics)?;
        self.pictures.begin_frame();
        self.pool.begin_frame(&mut self.pictures.textures);
        self.group_textures.clear();
        self.group_textures.resize(list.passes.len(), None);
        for pass in &list.passes {
            match &pass.output {
                Output::Canvas => {}
                Output::Group(_) => device.check_size("a group", pass.size)?,
                Output::Target(target) => {
                    device.check_size("a target", pass.size)?;
                    self.pictures.request_target(device, target);
                }
            }
        }
        for (source, is_shrunk) in list.sources.iter() {
            self.pictures.request(device, source, is_shrunk)?;
        }
        self.residents.update(&list.retained, &self.layouts, &mut self.pictures, uploads)?;

        let image_bytes = self.pictures.admit(device);
        self.residents.upload_sources(&list.retained, &self.pictures, uploads)?;
        self.stream.upload(list, &self.pictures, uploads)?;
        let uploaded = image_bytes + uploads.bytes;

        self.uniforms.upload(list, &self.stream.sources.encoded, &self.layouts, uploads)?;
        Ok(uploaded)
    }
}
