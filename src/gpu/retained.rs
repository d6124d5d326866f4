//! The GPU's copies of sprites that stay there.

mod segment;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use truetick_core::host::render::{ImageUpload, MIPMAPS_BELOW, RetainedDraw, SpriteArrays};
use truetick_core::{Error, limits};

use self::segment::Segment;
use super::buffers::Uploads;
use super::layouts::Layouts;
use super::pictures::Pictures;
use super::source::Placed;
use super::tables::Tables;
use super::{Device, KEPT_FOR_FRAMES};

#[derive(Default)]
pub(super) struct Residents {
    all: FxHashMap<Key, Resident>,
    /// For each of this frame's `DrawList::retained`.
    keys: Vec<Key>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    identity: u64,
    /// Clones share their identity, so those that differ in one frame are told apart by their order in it.
    clone: u32,
}

pub(super) struct Resident {
    /// More than one only past the limit on a buffer.
    pub(super) segments: Vec<Segment>,
    pub(super) tables: Tables,
    pub(super) sources: Placed,
    /// One source for each part of an image that they need. While those stay in place, all do.
    samples: Vec<usize>,
    /// What `samples` were chosen for.
    sampled: Option<Sampled>,
    /// What `sources` were placed for.
    placed: Option<Sampled>,
    /// The longest side of any source.
    longest_side: f32,
    switches_version: u64,
    /// The first of this frame's `DrawList::retained` that it is, and the least scale of them all.
    shown: Option<(usize, f32)>,
    idle_frames: u64,
}

#[derive(Clone, Copy, PartialEq)]
struct Sampled {
    sources_version: u64,
    is_shrunk: bool,
}

impl Residents {
    pub(super) fn bytes(&self) -> u64 {
        let bytes =
            |resident: &Resident| resident.tables.bytes() + resident.segments.iter().map(Segment::bytes).sum::<u64>();
        self.all.values().map(bytes).sum()
    }

    /// Of an index into `DrawList::retained`.
    pub(super) fn get(&self, index: u32) -> &Resident {
        &self.all[&self.keys[index as usize]]
    }

    /// Uploads the sprites that have changed, and requests their pictures.
    pub(super) fn update(
        &mut self,
        retained: &[RetainedDraw],
        layouts: &Layouts,
        pictures: &mut Pictures,
        uploads: &mut Uploads<'_>,
    ) -> Result<(), Error> {
        self.all.retain(|_, resident| {
            resident.shown = None;
            resident.idle_frames += 1;
            resident.idle_frames <= KEPT_FOR_FRAMES
        });
        self.keys.clear();
        (0..retained.len()).for_each(|index| self.assign(uploads.device, layouts, retained, index));
        for resident in self.all.values_mut() {
            let Some((index, view_scale)) = resident.shown else { continue };
            let instances = retained[index].sprites.instances();
            limits::DRAWN.check(instances.sources.entries.len() as u64).map_err(Error::graphics)?;
            resident.upload_sprites(&instances, uploads)?;
            resident.request_pictures(uploads.device, &instances, view_scale, pictures)?;
        }
        Ok(())
    }

    /// Once the pictures have been admitted.
    pub(super) fn upload_sources(
        &mut self,
        retained: &[RetainedDraw],
        pictures: &Pictures,
        uploads: &mut Uploads<'_>,
    ) -> Result<(), Error> {
        for resident in self.all.values_mut() {
            if let Some((index, _)) = resident.shown {
                resident.upload_sources(&retained[index].sprites.instances(), pictures, uploads)?;
            }
        }
        Ok(())
    }

    fn assign(&mut self, device: &Device, layouts: &Layouts, retained: &[RetainedDraw], index: usize) {
        let RetainedDraw { sprites, least_scale, .. } = &retained[index];
        let mut key = Key { identity: sprites.instances().identity, clone: 0 };
        loop {
            let resident = self.all.entry(key).or_insert_with(|| Resident::new(device, layouts));
            let (first, view_scale) = resident.shown.get_or_insert((index, *least_scale));
            if Arc::ptr_eq(&retained[*first].sprites, sprites) {
                *view_scale = view_scale.min(*least_scale);
                resident.idle_frames = 0;
                return self.keys.push(key);
            }
            key.clone += 1;
        }
    }
}

impl Resident {
    fn new(device: &Device, layouts: &Layouts) -> Self {
        Self {
            segments: Vec::new(),
            tables: Tables::new(device, layouts),
            sources: Placed::default(),
            samples: Vec::new(),
            sampled: None,
            placed: None,
            longest_side: 0.0,
            switches_version: 0,
            shown: None,
            idle_frames: 0,
        }
    }

    /// Whether some sprite is turned, or not at its own size.
    pub(super) fn has_transformed(&self) -> bool {
        self.segments.iter().any(|segment| segment.extremes.is_transformed)
    }

    fn upload_sprites(&mut self, instances: &SpriteArrays<'_>, uploads: &mut Uploads<'_>) -> Result<(), Error> {
        let most = Segment::most_sprites();
        self.segments.truncate(instances.slots().div_ceil(most));
        for (index, first) in (0..instances.slots()).step_by(most).enumerate() {
            let count = (instances.slots() - first).min(most);
            if self.segments.get(index).is_none_or(|segment| !segment.suits(count)) {
                self.segments.truncate(index);
                self.segments.push(Segment::new(uploads.device, count));
            }
            self.segments[index].update(instances, first..first + count, uploads);
        }
        if self.switches_version != instances.switches.version {
            self.tables.write_details(uploads, instances.switches.entries)?;
            self.switches_version = instances.switches.version;
        }
        Ok(())
    }

    fn request_pictures(
        &mut self,
        device: &Device,
        instances: &SpriteArrays<'_>,
        view_scale: f32,
        pictures: &mut Pictures,
    ) -> Result<(), Error> {
        let (sources, sources_version) = (instances.sources.entries, instances.sources.version);
        if self.sampled.is_none_or(|sampled| sampled.sources_version != sources_version) {
            self.longest_side = sources.iter().map(|source| source.layout.size.max_element()).max().unwrap_or(1) as f32;
        }
        // Which sprite shows which source is not looked up, so this can ask for mipmaps that are never read.
        let is_shrunk = self.segments.iter().any(|Segment { extremes, .. }| {
            view_scale * extremes.least_scale * (extremes.least_side / self.longest_side).min(1.0) < MIPMAPS_BELOW
        });
        let wanted = Some(Sampled { sources_version, is_shrunk });
        if std::mem::replace(&mut self.sampled, wanted) != wanted {
            let mut parts = FxHashSet::default();
            self.samples.clear();
            self.samples.extend((0..sources.len()).filter(|&index| {
                let source = &sources[index];
                parts.insert((source.region.image().revision(), pictures.part(source, is_shrunk)))
            }));
        }
        self.samples.iter().try_for_each(|&index| pictures.request(device, &sources[index], is_shrunk))
    }

    fn upload_sources(
        &mut self,
        instances: &SpriteArrays<'_>,
        pictures: &Pictures,
        uploads: &mut Uploads<'_>,
    ) -> Result<(), Error> {
        let (sources, is_shrunk) = (instances.sources.entries, self.sampled.is_some_and(|sampled| sampled.is_shrunk));
        let is_in_place = |&index: &usize| self.sources.places[index] == pictures.place(&sources[index], is_shrunk);
        if self.placed == self.sampled && self.samples.iter().all(is_in_place) {
            return Ok(());
        }
        self.placed = None;
        self.sources.clear();
        for source in sources.iter() {
            self.sources.push(&source.layout, pictures.place(source, is_shrunk));
        }
        self.tables.write_sources(uploads, &self.sources.encoded)?;
        self.placed = self.sampled;
        Ok(())
    }
}
