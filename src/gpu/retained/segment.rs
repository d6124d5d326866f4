//! The arrays of retained sprites in one buffer, brought up to date by uploading only what changed.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;
use truetick_core::host::render::{CHUNK, InterpolatedAttributes, SpriteArrays, StaticAttributes, UploadedVersions};

use crate::gpu::Device;
use crate::gpu::buffers::{self, Uploads, is_too_roomy};
use crate::gpu::pipelines::{RETAINED_ARRAYS, stride};

/// Some GPUs allow no larger buffer.
const MOST_BYTES: usize = 128 << 20;

// The buffer holds the arrays of `RETAINED_ARRAYS`, one after another.
const POSITIONS_BEFORE: usize = 0;
const POSITIONS: usize = 1;
const LOOKS: usize = 2;
const FORMS: usize = 3;
const FRAMES_BEFORE: usize = 4;
const FRAMES: usize = 5;

/// The bytes that one sprite has in the arrays before `array`.
fn bytes_before(array: usize) -> usize {
    RETAINED_ARRAYS[..array].iter().map(|attributes| stride(attributes) as usize).sum()
}

fn sprite_bytes() -> usize {
    bytes_before(RETAINED_ARRAYS.len())
}

pub(in crate::gpu) struct Segment {
    pub(in crate::gpu) sprites: Range<usize>,
    pub(super) extremes: Extremes,
    arrays: Arrays,
    seen_positions: UploadedVersions,
    seen_looks: UploadedVersions,
    seen_forms: UploadedVersions,
    seen_frames: UploadedVersions,
}

struct Arrays {
    buffer: wgpu::Buffer,
    capacity: usize,
    /// The two arrays of positions have changed places.
    is_swapped: bool,
}

/// Of all the sprites that a segment has held.
#[derive(Clone, Copy)]
pub(super) struct Extremes {
    /// One was turned, scaled or stretched.
    pub(super) is_transformed: bool,
    /// At most 1.
    pub(super) least_scale: f32,
    /// The shortest side that one was stretched to.
    pub(super) least_side: f32,
}

impl Segment {
    /// How many sprites one can hold.
    pub(super) fn most_sprites() -> usize {
        MOST_BYTES / sprite_bytes() / CHUNK * CHUNK
    }

    pub(super) fn new(device: &Device, sprites: usize) -> Self {
        let capacity = (sprites + sprites / 2).next_multiple_of(64).min(Self::most_sprites());
        let buffer = buffers::create(device, wgpu::BufferUsages::VERTEX, (capacity * sprite_bytes()) as u64);
        Self {
            sprites: 0..0,
            extremes: Extremes { is_transformed: false, least_scale: 1.0, least_side: f32::INFINITY },
            arrays: Arrays { buffer, capacity, is_swapped: false },
            seen_positions: UploadedVersions::default(),
            seen_looks: UploadedVersions::default(),
            seen_forms: UploadedVersions::default(),
            seen_frames: UploadedVersions::default(),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.arrays.buffer.size()
    }

    pub(super) fn suits(&self, sprites: usize) -> bool {
        sprites <= self.arrays.capacity && !is_too_roomy(self.bytes(), (sprites * sprite_bytes()) as u64)
    }

    /// The vertex buffers of its draw calls.
    pub(in crate::gpu) fn buffers(&self) -> impl Iterator<Item = wgpu::BufferSlice<'_>> {
        (0..RETAINED_ARRAYS.len()).map(|array| self.arrays.buffer.slice(self.arrays.start_of(array) as u64..))
    }

    pub(super) fn update(&mut self, instances: &SpriteArrays<'_>, sprites: Range<usize>, uploads: &mut Uploads<'_>) {
        let SpriteArrays { positions, looks, forms, frames, .. } = instances;
        // The GPU has the last tick's positions already: they only change their role.
        let seen = self.seen_positions.newest();
        let is_carried = positions.carried == Some(seen) && seen != positions.versions.newest();
        self.arrays.is_swapped ^= is_carried;
        self.sprites = sprites.clone();
        let (arrays, extremes) = (&self.arrays, &mut self.extremes);
        let offset = |array: usize, run: &Range<usize>| {
            arrays.start_of(array) + stride(RETAINED_ARRAYS[array]) as usize * (run.start - sprites.start)
        };
        self.seen_positions.catch_up(positions.versions, sprites.clone(), |run| {
            let mut copy_before = |run: Range<usize>| {
                uploads.copy(&arrays.buffer, offset(POSITIONS_BEFORE, &run), &positions.before[run])
            };
            if is_carried {
                positions.jumped_parts(run.clone()).for_each(copy_before);
            } else {
                copy_before(run.clone());
            }
            uploads.copy(&arrays.buffer, offset(POSITIONS, &run), &positions.now[run]);
        });
        self.seen_looks.catch_up(looks.versions, sprites.clone(), |run| {
            let both = looks.before[run.clone()].iter().zip(&looks.now[run.clone()]);
            let is_upright = |look: &InterpolatedAttributes| look.scale == Vec2::ONE && look.rotation == 0.0;
            let is_plain = || both.clone().all(|(before, now)| is_upright(before) && is_upright(now));
            extremes.is_transformed = extremes.is_transformed || !is_plain();
            let packed = both.map(|(before, now)| {
                extremes.note_scales(before.scale, now.scale);
                pack(before, now)
            });
            uploads.pack(&arrays.buffer, offset(LOOKS, &run), packed);
        });
        self.seen_forms.catch_up(instances.form_versions, sprites.clone(), |run| {
            for form in &forms[run.clone()] {
                extremes.note_form(form);
            }
            uploads.copy(&arrays.buffer, offset(FORMS, &run), &forms[run]);
        });
        self.seen_frames.catch_up(frames.versions, sprites.clone(), |run| {
            uploads.copy(&arrays.buffer, offset(FRAMES_BEFORE, &run), &frames.before[run.clone()]);
            uploads.copy(&arrays.buffer, offset(FRAMES, &run), &frames.now[run]);
        });
    }
}

impl Arrays {
    fn start_of(&self, array: usize) -> usize {
        let place = match array {
            POSITIONS_BEFORE if self.is_swapped => POSITIONS,
            POSITIONS if self.is_swapped => POSITIONS_BEFORE,
            _ => array,
        };
        bytes_before(place) * self.capacity
    }
}

impl Extremes {
    #[inline]
    fn note_scales(&mut self, before: Vec2, now: Vec2) {
        // Most sprites are not scaled, and one comparison of bits is the quickest way to tell.
        let differing_bits = |scale: Vec2| bytemuck::cast::<_, u64>(scale) ^ bytemuck::cast::<_, u64>(Vec2::ONE);
        if differing_bits(before) | differing_bits(now) != 0 {
            self.least_scale = self.least_scale.min(before.abs().min(now.abs()).min_element());
        }
    }

    #[inline]
    fn note_form(&mut self, form: &StaticAttributes) {
        if let Some(size) = form.stretched_size() {
            self.is_transformed = true;
            self.least_side = self.least_side.min(size.min_element());
        }
    }
}

/// The new scale and its growth, as the top halves of two floats; the new rotation and its change, in 65,536ths of
/// a turn, where wrapping gives the shortest arc; and both tints.
#[inline]
fn pack(before: &InterpolatedAttributes, now: &InterpolatedAttributes) -> [u8; 24] {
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
