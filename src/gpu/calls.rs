//! Records the draw calls of one pass.

use std::ops::Range;

use glam::{Mat2, uvec2};
use truetick_core::host::render::{Area, DrawList, DrawState, Geometry, Item, Tier, moment_at};

use super::Device;
use super::layouts::{EXTRA_PICTURES, PICTURE, TABLES, UNIFORMS};
use super::pictures::Pictures;
use super::pipelines::Wanted;
use super::resources::Resources;
use super::textures::TextureId;

/// What a pass draws to.
pub(super) struct Attachment {
    pub(super) view: wgpu::TextureView,
    /// Its texture, if it is a target, which a call could also try to read.
    pub(super) target: Option<TextureId>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) draw_calls: u32,
    pub(super) quads: u64,
}

pub(super) struct Calls<'a> {
    was_in_itself: bool,
    device: &'a Device,
    list: &'a DrawList,
    pass: wgpu::RenderPass<'a>,
    target: Option<TextureId>,
    format: wgpu::TextureFormat,
    tally: &'a mut Tally,
    /// All of the texture.
    whole: Area,
    // What the pass has been told already.
    scissor: Area,
    picture: Option<TextureId>,
    material: Option<u32>,
}

impl<'a> Calls<'a> {
    pub(super) fn new(
        device: &'a Device,
        list: &'a DrawList,
        pass: wgpu::RenderPass<'a>,
        attachment: &Attachment,
        tally: &'a mut Tally,
    ) -> Self {
        let texture = attachment.view.texture();
        let whole = Area::whole(uvec2(texture.width(), texture.height()));
        let (target, format) = (attachment.target, texture.format().remove_srgb_suffix());
        Self {
            was_in_itself: false,
            device,
            list,
            pass,
            target,
            format,
            tally,
            whole,
            scissor: whole,
            picture: None,
            material: None,
        }
    }

    /// Ends the pass, and tells whether something was skipped since it shows the target that is being drawn to.
    pub(super) fn finish(mut self) -> bool {
        // On WebGL2, wgpu presents only what lies inside the last scissor.
        self.set_scissor(self.whole);
        self.was_in_itself
    }

    fn set_scissor(&mut self, area: Area) {
        if std::mem::replace(&mut self.scissor, area) != area {
            self.pass.set_scissor_rect(area.corner.x, area.corner.y, area.size.x, area.size.y);
        }
    }

    /// `index` is into `DrawList::calls`.
    pub(super) fn draw(&mut self, resources: &mut Resources, index: usize) {
        let call = &self.list.calls[index];
        let state = &self.list.states[call.state as usize];
        let drawn = self.list.passes[call.pass as usize].drawn;
        let area = state.scissor.area.intersection(drawn);
        if !area.is_empty() && self.bind_material(resources, state) {
            self.set_scissor(Area { corner: area.corner - drawn.corner, ..area });
            self.pass.set_bind_group(UNIFORMS, &resources.uniforms.binding, &resources.uniforms.offsets[index]);
            match call.item {
                Item::Quads(ref quads) => self.draw_quads(resources, state, quads.clone()),
                Item::Retained(index) => self.draw_retained(resources, state, index),
                Item::Instances { count, ref pictures } => {
                    self.draw_instances(resources, state, count, pictures.clone())
                }
                Item::Group(pass) => self.draw_group(resources, state, pass),
            }
        }
        if let Item::Group(pass) = call.item
            && let Some(texture) = resources.group_textures[pass as usize]
        {
            resources.pool.give_back(texture);
        }
    }

    fn draw_quads(&mut self, resources: &mut Resources, state: &DrawState, quads: Range<u32>) {
        let DrawList { quads: all, details, .. } = self.list;
        let sources = &resources.stream.sources;
        let tier = match sources.tier(!self.list.has_transformed && state.view.is_whole()) {
            tier if details.is_empty() => tier,
            tier => tier.max(Tier::Shapes),
        };
        self.bind_stream(resources, self.wanted(Geometry::Quads, state, tier));
        self.tally.quads += quads.len() as u64;
        let source_of = |quad: u32| all[quad as usize].source(details);
        self.was_in_itself |= resources.stream.sources.split(quads, source_of, self.target, |texture, run| {
            self.draw_run(&resources.pictures, texture, run);
        });
    }

    fn draw_group(&mut self, resources: &mut Resources, state: &DrawState, pass: u32) {
        // With a texel to each pixel, either filter copies.
        let tier = if state.view.axes == Mat2::IDENTITY { Tier::Aligned } else { Tier::Sprites };
        self.bind_stream(resources, self.wanted(Geometry::Quads, state, tier));
        self.tally.quads += 1;
        let quad = resources.stream.quad_of_pass[pass as usize];
        self.draw_run(&resources.pictures, resources.group_textures[pass as usize], quad..quad + 1);
    }

    fn draw_retained(&mut self, resources: &mut Resources, state: &DrawState, index: u32) {
        let (shown, resident) = (&self.list.retained[index as usize], resources.residents.get(index));
        let (instances, moment) = (shown.sprites.instances(), moment_at(shown.fraction));
        let tier = resident.sources.tier(!resident.has_transformed() && state.view.is_whole());
        let wanted = self.wanted(Geometry::Retained, state, tier);
        self.pass.set_pipeline(resources.pipelines.get(self.device, wanted));
        self.pass.set_bind_group(TABLES, &resident.tables.binding, &[]);
        self.tally.quads += instances.alive as u64;
        for segment in &resident.segments {
            (0..).zip(segment.buffers()).for_each(|(slot, buffer)| self.pass.set_vertex_buffer(slot, buffer));
            let sprites = 0..segment.sprites.len() as u32;
            let source_of = |sprite: u32| instances.shown_source(segment.sprites.start + sprite as usize, moment);
            self.was_in_itself |= resident.sources.split(sprites, source_of, self.target, |texture, run| {
                self.draw_run(&resources.pictures, texture, run);
            });
        }
    }

    /// `shaders/instances.wgsl` tells from the vertices which picture a call is for.
    fn draw_instances(&mut self, resources: &mut Resources, state: &DrawState, count: u32, pictures: Range<u32>) {
        self.bind_stream(resources, self.wanted(Geometry::Instances, state, Tier::Everything));
        self.tally.quads += u64::from(count);
        let places = &resources.stream.sources.places[pictures.start as usize..pictures.end as usize];
        if places.iter().any(|place| Some(place.original) == self.target) {
            self.was_in_itself = true;
        } else if places.iter().all(|place| place.texture == places[0].texture) {
            self.draw_run(&resources.pictures, places.first().map(|place| place.texture), 0..count);
        } else {
            for (first, place) in (4..).step_by(4).zip(places) {
                self.draw_vertices(&resources.pictures, Some(place.texture), first..first + 4, 0..count);
            }
        }
    }

    fn draw_run(&mut self, pictures: &Pictures, texture: Option<TextureId>, instances: Range<u32>) {
        self.draw_vertices(pictures, texture, 0..4, instances);
    }

    fn draw_vertices(
        &mut self,
        pictures: &Pictures,
        texture: Option<TextureId>,
        vertices: Range<u32>,
        instances: Range<u32>,
    ) {
        let texture = texture.unwrap_or(pictures.atlas());
        if self.picture.replace(texture) != Some(texture) {
            self.pass.set_bind_group(PICTURE, &pictures.textures.get(texture).binding, &[]);
        }
        self.pass.draw(vertices, instances);
        self.tally.draw_calls += 1;
    }

    fn bind_stream(&mut self, resources: &mut Resources, wanted: Wanted<'_>) {
        self.pass.set_pipeline(resources.pipelines.get(self.device, wanted));
        self.pass.set_bind_group(TABLES, &resources.stream.tables.binding, &[]);
        self.pass.set_vertex_buffer(0, resources.stream.quads.slice(..));
    }

    /// False if it reads the target that is being drawn to.
    fn bind_material(&mut self, resources: &Resources, state: &DrawState) -> bool {
        let Some(material) = state.material.filter(|&material| Some(material) != self.material) else { return true };
        let Resources { layouts, pictures, stream, .. } = resources;
        let extras = self.list.materials.all[material as usize].extras;
        let places = extras.map(|extra| extra.map(|source| stream.sources.places[source as usize]));
        if places.iter().flatten().any(|place| Some(place.original) == self.target) {
            self.was_in_itself = true;
            return false;
        }
        let views = places.map(|place| &pictures.textures.get(place.map_or(pictures.atlas(), |it| it.texture)).view);
        self.pass.set_bind_group(EXTRA_PICTURES, &layouts.bind_extras(self.device, views), &[]);
        self.material = Some(material);
        true
    }

    fn wanted(&self, geometry: Geometry, state: &DrawState, tier: Tier) -> Wanted<'a> {
        Wanted {
            geometry,
            shader: state.material.map(|material| &self.list.materials.all[material as usize].shader),
            tier: if state.scissor.turned.is_some() { Tier::Everything } else { tier },
            blend: state.blend,
            format: self.format,
        }
    }
}
