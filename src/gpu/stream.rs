//! What is drawn one by one, uploaded anew in each frame.

use truetick_core::Error;
use truetick_core::host::render::{DrawList, Layout, Output, Quad};

use super::Device;
use super::buffers::{self, Uploads};
use super::layouts::Layouts;
use super::pictures::Pictures;
use super::source::{EncodedSource, Placed};
use super::tables::Tables;

/// After the list's own quads and sources come one of each for every group, which show its picture.
pub(super) struct Stream {
    pub(super) quads: wgpu::Buffer,
    pub(super) tables: Tables,
    pub(super) sources: Placed,
    /// For each pass that is a group's, its quad.
    pub(super) quad_of_pass: Vec<u32>,
    group_quads: Vec<Quad>,
}

impl Stream {
    pub(super) fn new(device: &Device, layouts: &Layouts) -> Self {
        Self {
            quads: buffers::create(device, wgpu::BufferUsages::VERTEX, 256),
            tables: Tables::new(device, layouts),
            sources: Placed::default(),
            quad_of_pass: Vec::new(),
            group_quads: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.quads.size() + self.tables.bytes()
    }

    pub(super) fn upload(
        &mut self,
        list: &DrawList,
        pictures: &Pictures,
        uploads: &mut Uploads<'_>,
    ) -> Result<(), Error> {
        self.sources.clear();
        for (source, is_shrunk) in list.sources.iter() {
            self.sources.push(&source.layout, pictures.place(source, is_shrunk));
        }
        self.group_quads.clear();
        self.quad_of_pass.clear();
        for pass in &list.passes {
            self.quad_of_pass.push((list.quads.len() + self.group_quads.len()) as u32);
            if let Output::Group(picture) = &pass.output {
                self.group_quads.push(Quad::picture(self.sources.encoded.len() as u32));
                let is_sharp = pictures.is_sharp(picture.filter);
                let offset = picture.layout.offset + pass.drawn.corner.as_ivec2();
                let layout = Layout { offset, trimmed: pass.drawn.size, ..picture.layout };
                self.sources.encoded.push(EncodedSource::filling_a_texture(&layout, is_sharp));
            }
        }
        let own_bytes = size_of_val(&*list.quads);
        buffers::reserve(uploads.device, &mut self.quads, own_bytes + size_of_val(&*self.group_quads))?;
        uploads.copy(&self.quads, 0, &list.quads);
        uploads.copy(&self.quads, own_bytes, &self.group_quads);
        self.tables.write_sources(uploads, &self.sources.encoded)?;
        self.tables.write_details(uploads, &list.details)
    }
}
