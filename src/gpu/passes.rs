//! Records a frame's passes in their order.

use std::ops::Range;

use truetick_core::Color;
use truetick_core::host::render::{DrawList, Item, Output};

use super::calls::{Attachment, Calls, Tally};
use super::resources::Resources;
use super::{Device, begin_pass};

pub(super) struct Passes<'a> {
    pub(super) device: &'a Device,
    pub(super) list: &'a DrawList,
    pub(super) resources: &'a mut Resources,
    pub(super) encoder: &'a mut wgpu::CommandEncoder,
    pub(super) tally: Tally,
}

impl Passes<'_> {
    pub(super) fn record(mut self, canvas: &wgpu::TextureView) -> Tally {
        for &index in &self.list.schedule.order {
            let Resources { pictures, pipelines, .. } = self.resources;
            pictures.targets.refresh_chains(self.device, &pictures.textures, pipelines, self.encoder);
            match &self.list.passes[index as usize].output {
                Output::Canvas => _ = self.run(index, &Attachment { view: canvas.clone(), target: None }),
                Output::Group(_) => self.run_group(index),
                Output::Target(target) => {
                    let texture = pictures.targets.texture(target);
                    let view = pictures.textures.attachment(texture);
                    let was_in_itself = self.run(index, &Attachment { view, target: Some(texture) });
                    self.resources.pictures.targets.note_drawn(target, was_in_itself);
                }
            }
        }
        self.tally
    }

    fn run_group(&mut self, index: u32) {
        let Resources { pool, pictures, group_textures, .. } = self.resources;
        let (texture, view) = pool.take(self.device, &mut pictures.textures, &self.list.passes[index as usize]);
        group_textures[index as usize] = Some(texture);
        self.run(index, &Attachment { view, target: None });
    }

    /// A pass pauses at each group that it shows, for that to be drawn. Tells whether it skipped its own target.
    fn run(&mut self, index: u32, attachment: &Attachment) -> bool {
        let pass = &self.list.passes[index as usize];
        let (mut clear, mut rest, mut was_in_itself) = (pass.clear, pass.calls.clone(), false);
        loop {
            if let Some(group) = rest.clone().next().and_then(|call| self.undrawn_group(call)) {
                self.run_group(group);
            }
            let pause = rest.clone().find(|&call| self.undrawn_group(call).is_some()).unwrap_or(rest.end);
            was_in_itself |= self.draw(rest.start..pause, attachment, clear.take());
            rest.start = pause;
            if rest.is_empty() {
                return was_in_itself;
            }
        }
    }

    fn undrawn_group(&self, call: usize) -> Option<u32> {
        let Item::Group(group) = self.list.calls[call].item else { return None };
        self.resources.group_textures[group as usize].is_none().then_some(group)
    }

    fn draw(&mut self, calls: Range<usize>, attachment: &Attachment, clear: Option<Color>) -> bool {
        let pass = begin_pass(self.encoder, &attachment.view, clear.map(Color::premultiplied));
        let mut recorder = Calls::new(self.device, self.list, pass, attachment, &mut self.tally);
        calls.for_each(|call| recorder.draw(self.resources, call));
        recorder.finish()
    }
}
