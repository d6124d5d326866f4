//! Notes where each thing is drawn, and then makes the calls: by pass, layer and z, and then as they came.
//!
//! A *section* is what is drawn in a row to one place. A *run* is the part of a section that has one z. Sprites that are
//! sorted by y are a run each, so a run is small.

use std::ops::Range;

use super::call::{Call, Item};
use super::pass::Pass;
use super::sort::{Key, sort_by_z};
use crate::draw::quad::Quad;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Place {
    pub(super) pass: u32,
    pub(super) layer: i64,
    pub(super) state: u32,
}

struct Section {
    place: Place,
    /// Its one thing, unless it has quads.
    item: Option<Item>,
    first_run: u32,
}

/// It ends where the next one starts.
struct Run {
    z: i32,
    section: u32,
    first_quad: u32,
}

/// Its lists are kept from frame to frame, so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Order {
    place: Place,
    /// The z of the last run, while its section takes more quads.
    open: Option<i32>,
    sections: Vec<Section>,
    runs: Vec<Run>,
    sorted_sections: Vec<u32>,
    keys: Vec<Key>,
    spare_keys: Vec<Key>,
    spare_quads: Vec<Quad>,
}

impl Order {
    pub(super) fn clear(&mut self) {
        self.sections.clear();
        self.runs.clear();
        self.open = None;
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    pub(super) fn select(&mut self, place: Place) {
        self.end_section();
        self.place = place;
    }

    /// Returns how many there are.
    pub(super) fn end_section(&mut self) -> u32 {
        self.open = None;
        self.sections.len() as u32
    }

    /// `quad` is its index.
    #[inline]
    pub(super) fn add_quad(&mut self, z: i32, quad: usize) {
        if self.open != Some(z) {
            if self.open.is_none() {
                self.add_section(None);
            }
            self.add_run(z, quad);
            self.open = Some(z);
        }
    }

    /// There are that many `quads` so far.
    pub(super) fn add_item(&mut self, z: i32, item: Item, quads: usize) {
        self.add_section(Some(item));
        self.add_run(z, quads);
        self.end_section();
    }

    /// Gives the sections from `first` on that `state`, if they have the quads from `first_quad` on and nothing else, all in
    /// the current place. Tells whether it did.
    pub(super) fn restate(&mut self, first: u32, first_quad: usize, state: u32) -> bool {
        let Some(sections @ [_, ..]) = self.sections.get_mut(first as usize..) else { return false };
        let is_plain = |section: &Section| section.item.is_none() && section.place == self.place;
        let can_restate = self.runs[sections[0].first_run as usize].first_quad as usize == first_quad
            && sections.iter().all(is_plain);
        if can_restate {
            sections.iter_mut().for_each(|section| section.place.state = state);
        }
        can_restate
    }

    /// Fills `calls`, and puts `quads` in their order. It leaves out what lies under its pass's `clear`.
    pub(super) fn finish(&mut self, passes: &[Pass], quads: &mut Vec<Quad>, calls: &mut Vec<Call>) {
        self.add_section(None);
        self.add_run(0, quads.len());
        self.sort(passes);
        let Self { sections, runs, keys, spare_quads, .. } = self;
        let quads_of = |key: &Key| runs[key.run as usize].first_quad..runs[key.run as usize + 1].first_quad;
        let is_in_order = keys.is_sorted_by_key(|key| key.run);
        spare_quads.clear();
        for keys in keys.chunk_by(|one, next| runs[one.run as usize].section == runs[next.run as usize].section) {
            let Section { place, item, .. } = &sections[runs[keys[0].run as usize].section as usize];
            let item = item.clone().unwrap_or_else(|| {
                Item::Quads(if is_in_order {
                    quads_of(&keys[0]).start..quads_of(&keys[keys.len() - 1]).end
                } else {
                    gather(keys.iter().map(quads_of), quads, spare_quads)
                })
            });
            let call = Call { pass: place.pass, state: place.state, item };
            if !calls.last_mut().is_some_and(|last| last.try_join(&call)) {
                calls.push(call);
            }
        }
        if !is_in_order {
            std::mem::swap(quads, spare_quads);
        }
    }

    #[inline(never)]
    fn add_section(&mut self, item: Option<Item>) {
        self.sections.push(Section { place: self.place, item, first_run: self.runs.len() as u32 });
    }

    #[inline]
    fn add_run(&mut self, z: i32, first_quad: usize) {
        self.runs.push(Run { z, section: self.sections.len() as u32 - 1, first_quad: first_quad as u32 });
    }

    /// Lists the runs in `keys`. The last section and its run only mark the end.
    fn sort(&mut self, passes: &[Pass]) {
        let Self { sections, runs, sorted_sections, keys, spare_keys, .. } = self;
        let layer_of = |section: u32| (sections[section as usize].place.pass, sections[section as usize].place.layer);
        let is_shown = |&section: &u32| section >= passes[layer_of(section).0 as usize].cleared_at;
        sorted_sections.clear();
        sorted_sections.extend((0..sections.len() as u32 - 1).filter(is_shown));
        sorted_sections.sort_unstable_by_key(|&section| (layer_of(section), section));
        keys.clear();
        for layer in sorted_sections.chunk_by(|&one, &next| layer_of(one) == layer_of(next)) {
            let first = keys.len();
            for &section in layer {
                let [start, end] = [section, section + 1].map(|section| sections[section as usize].first_run);
                keys.extend(
                    (start..).zip(&runs[start as usize..end as usize]).map(|(run, &Run { z, .. })| Key { z, run }),
                );
            }
            sort_by_z(&mut keys[first..], spare_keys);
        }
    }
}

/// Appends those `runs` of `quads` to `sorted`, and returns where they lie there.
fn gather(runs: impl Iterator<Item = Range<u32>>, quads: &[Quad], sorted: &mut Vec<Quad>) -> Range<u32> {
    let start = sorted.len() as u32;
    for run in runs {
        match &quads[run.start as usize..run.end as usize] {
            [quad] => sorted.push(*quad),
            several => sorted.extend_from_slice(several),
        }
    }
    start..sorted.len() as u32
}
