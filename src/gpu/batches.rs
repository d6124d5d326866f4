//! The GPU's copy of a `SpriteBatch`, brought up to date by uploading only what changed.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;

use super::Device;
use super::atlas::{Atlas, SOURCE_BYTES};
use super::buffers::{self, Uploads};
use super::pipelines::{BATCH_ARRAYS, Pipelines, stride};
use crate::draw::{CHUNK, Form, Look, Source, Store, Versions};
use crate::error::Error;
use crate::version::reloads;

// A segment's buffer holds the arrays of `BATCH_ARRAYS`, one after another.
const POSITIONS_BEFORE: usize = 0;
const POSITIONS: usize = 1;
const LOOKS: usize = 2;
const FORMS: usize = 3;
const FRAMES_BEFORE: usize = 4;
const FRAMES: usize = 5;

/// The bytes that one sprite has in the arrays before `array`.
fn bytes_before(array: usize) -> usize {
    BATCH_ARRAYS[..array].iter().map(|attributes| stride(attributes) as usize).sum()
}

pub(super) struct Resident {
    /// More than one only for a batch that passes the limit on a buffer.
    pub(super) segments: Vec<Segment>,
    pub(super) tables: Option<wgpu::BindGroup>,
    sources: wgpu::Buffer,
    switches: wgpu::Buffer,
    /// The atlas's epoch and the sources' version, and how many sources were uploaded for them.
    sources_seen: ((u64, u64), usize),
    switches_seen: u64,
    /// The sources in their newest versions, for a batch that has not been changed since a reload.
    reloaded: Option<Vec<Source>>,
    /// The count of reloads, the sources' version and their number, when `reloaded` was made.
    reloads_seen: (u64, u64, usize),
    /// The frame that last drew it.
    pub(super) drawn: u64,
}

pub(super) struct Segment {
    buffer: wgpu::Buffer,
    capacity: usize,
    pub(super) sprites: Range<usize>,
    /// The versions of the positions, looks, forms and frames that it holds.
    seen: [u64; 4],
    /// The two arrays of positions have changed places.
    is_swapped: bool,
    /// No sprite that it has held was turned, scaled or stretched.
    pub(super) is_plain: bool,
}

impl Resident {
    pub(super) fn new(device: &Device) -> Self {
        let (sources, switches) = (buffers::table(device), buffers::table(device));
        Self {
            segments: Vec::new(),
            tables: None,
            sources,
            switches,
            sources_seen: ((0, 0), 0),
            switches_seen: 0,
            reloaded: None,
            reloads_seen: (0, 0, 0),
            drawn: 0,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.sources.size()
            + self.switches.size()
            + self.segments.iter().map(|segment| segment.buffer.size()).sum::<u64>()
    }

    pub(super) fn follow_reloads(&mut self, store: &Store) {
        let own = store.animator.sources();
        let now = (reloads(), store.animator.sources_version(), own.len());
        if now.0 == 0 || std::mem::replace(&mut self.reloads_seen, now) == now {
            return;
        }
        let newest = |source: &Source| source.newest().unwrap_or_else(|| source.clone());
        let reloaded = own.iter().find_map(Source::newest).map(|_| own.iter().map(newest).collect());
        if std::mem::replace(&mut self.reloaded, reloaded).is_some() || self.reloaded.is_some() {
            self.sources_seen.1 = 0;
        }
    }

    pub(super) fn all_sources<'a>(&'a self, store: &'a Store) -> &'a [Source] {
        self.reloaded.as_deref().unwrap_or(store.animator.sources())
    }

    /// The sources that it has not uploaded for the atlas as it is now.
    pub(super) fn new_sources<'a>(&'a self, store: &'a Store, atlas_epoch: u64) -> &'a [Source] {
        let (versions, count) = self.sources_seen;
        let is_current = versions == (atlas_epoch, store.animator.sources_version());
        &self.all_sources(store)[if is_current { count } else { 0 }..]
    }

    pub(super) fn update(
        &mut self,
        store: &Store,
        atlas: &Atlas,
        pipelines: &Pipelines,
        uploads: &mut Uploads<'_>,
    ) -> Result<(), Error> {
        let (device, animator) = (uploads.device, &store.animator);
        let moved_sources = buffers::reserve(device, &mut self.sources, animator.sources().len() * SOURCE_BYTES)?;
        let all = self.all_sources(store);
        let new = if moved_sources { all } else { self.new_sources(store, atlas.epoch) };
        uploads.pack(
            &self.sources,
            (all.len() - new.len()) * SOURCE_BYTES,
            new.iter().map(|source| atlas.encode(source)),
        );
        self.sources_seen = ((atlas.epoch, animator.sources_version()), all.len());

        let moved_switches = buffers::reserve(device, &mut self.switches, animator.switches.len() * 4)?;
        if std::mem::replace(&mut self.switches_seen, animator.switches_version) != animator.switches_version {
            uploads.copy(&self.switches, 0, &animator.switches);
        }

        let most = device.largest_buffer as usize / bytes_before(BATCH_ARRAYS.len()) / CHUNK * CHUNK;
        self.segments.truncate(store.places().div_ceil(most));
        for (index, first) in (0..store.places()).step_by(most).enumerate() {
            let count = (store.places() - first).min(most);
            if self.segments.get(index).is_none_or(|segment| segment.capacity < count) {
                self.segments.truncate(index);
                self.segments.push(Segment::new(device, (count + count / 2).next_multiple_of(64).min(most)));
            }
            let segment = &mut self.segments[index];
            segment.sprites = first..first + count;
            segment.update(store, uploads);
        }
        if self.tables.is_none() || moved_sources || moved_switches {
            self.tables = Some(pipelines.bind_tables(device, [&self.sources, &self.switches]));
        }
        Ok(())
    }
}

impl Segment {
    fn new(device: &Device, capacity: usize) -> Self {
        let buffer =
            buffers::create(device, wgpu::BufferUsages::VERTEX, (capacity * bytes_before(BATCH_ARRAYS.len())) as u64);
        Self { buffer, capacity, sprites: 0..0, seen: [0; 4], is_swapped: false, is_plain: true }
    }

    /// The vertex buffers of its draw call.
    pub(super) fn arrays(&self) -> impl Iterator<Item = wgpu::BufferSlice<'_>> {
        (0..BATCH_ARRAYS.len()).map(|array| self.buffer.slice(self.start_of(array) as u64..))
    }

    fn start_of(&self, array: usize) -> usize {
        bytes_before(if self.is_swapped && array <= POSITIONS { array ^ 1 } else { array }) * self.capacity
    }

    fn update(&mut self, store: &Store, uploads: &mut Uploads<'_>) {
        let (positions, looks, frames) = (&store.positions, &store.looks, &store.animator.frames);
        let versions = [&positions.versions, &looks.versions, &store.form_versions, &frames.versions];
        let seen = std::mem::replace(&mut self.seen, versions.map(Versions::newest));
        // The GPU has the last tick's positions already: they only change their role.
        let is_carried = positions.carried == Some(seen[0]) && seen[0] != self.seen[0];
        self.is_swapped ^= is_carried;
        let mut is_plain = self.is_plain;
        let changed = |array: usize| versions[array].changed(seen[array], self.sprites.clone());
        let offset = |array: usize, run: &Range<usize>| {
            self.start_of(array) + stride(BATCH_ARRAYS[array]) as usize * (run.start - self.sprites.start)
        };
        for run in changed(0) {
            if !is_carried {
                uploads.copy(&self.buffer, offset(POSITIONS_BEFORE, &run), &positions.before[run.clone()]);
            }
            uploads.copy(&self.buffer, offset(POSITIONS, &run), &positions.now[run]);
        }
        for run in changed(1) {
            let both = looks.before[run.clone()].iter().zip(&looks.now[run.clone()]);
            let is_upright = |look: &Look| look.scale == Vec2::ONE && look.rotation == 0.0;
            is_plain = is_plain && both.clone().all(|(before, now)| is_upright(before) && is_upright(now));
            uploads.pack(&self.buffer, offset(LOOKS, &run), both.map(|(before, now)| pack(before, now)));
        }
        for run in changed(2) {
            is_plain = is_plain && !store.forms[run.clone()].iter().any(Form::is_stretched);
            uploads.copy(&self.buffer, offset(FORMS, &run), &store.forms[run]);
        }
        for run in changed(3) {
            uploads.copy(&self.buffer, offset(FRAMES_BEFORE, &run), &frames.before[run.clone()]);
            uploads.copy(&self.buffer, offset(FRAMES, &run), &frames.now[run]);
        }
        self.is_plain = is_plain;
    }
}

/// The new scale and its growth, as the top halves of two floats; the new rotation and its change, in 65,536ths of
/// a turn, where wrapping gives the shortest arc; and both tints.
#[inline]
fn pack(before: &Look, now: &Look) -> [u8; 24] {
    let growth = (now.scale - before.scale)
        .to_array()
        .map(|growth| if growth.is_finite() { (growth.to_bits() + 0x8000) >> 16 } else { 0 });
    // Adding 1.5 × 2^52 leaves the rounded number in the low bits.
    let steps =
        |radians: f32| (f64::from(radians) * f64::from(65_536.0 / TAU) + 6_755_399_441_055_744.0).to_bits() as u16;
    let (angle, turn) = (steps(now.rotation), steps(now.rotation).wrapping_sub(steps(before.rotation)));
    bytemuck::cast([
        now.scale.x.to_bits(),
        now.scale.y.to_bits(),
        growth[0] | growth[1] << 16,
        u32::from(angle) | u32::from(turn) << 16,
        bytemuck::cast(before.tint),
        bytemuck::cast(now.tint),
    ])
}
