//! The logic, as arrays that vectorise, and the packing of what the shader reads.

use bytemuck::{Pod, Zeroable};
use scene::{LIMIT, SIDE};

pub const RECORD_SIZE: usize = size_of::<Record>();
const _: () = assert!(RECORD_SIZE == 48);

/// Sprites are moved and then packed a block at a time, so that packing reads from the first-level cache.
const BLOCK: usize = 64;

/// `Sprite` in `sprite.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    before: [f32; 2],
    after: [f32; 2],
    size: [f32; 2],
    /// The cosine and sine of the rotation.
    turn: [f32; 2],
    /// The size of a cell, as a share of the sheet.
    cell: [f32; 2],
    tint: u32,
    phase: u32,
}

pub struct Sprites {
    positions: Vec<[f32; 2]>,
    velocities: Vec<[f32; 2]>,
    phases: Vec<u32>,
}

impl Sprites {
    pub fn new(count: usize) -> Self {
        let (positions, velocities, phases) =
            scene::bodies(count).map(|body| (body.position, body.velocity, body.phase)).collect();
        Self { positions, velocities, phases }
    }

    /// Runs one tick, and fills `staging` with a record for each sprite.
    pub fn tick(&mut self, staging: wgpu::WriteOnly<'_, [u8]>) {
        let (mut rest, _) = staging.into_chunks::<RECORD_SIZE>();
        let mut before = [[0.0; 2]; BLOCK];
        let movement = self.positions.chunks_mut(BLOCK).zip(self.velocities.chunks_mut(BLOCK));
        for ((positions, velocities), phases) in movement.zip(self.phases.chunks_mut(BLOCK)) {
            before[..positions.len()].copy_from_slice(positions);
            let axes = positions.as_flattened_mut().iter_mut().zip(velocities.as_flattened_mut());
            for ((position, velocity), &limit) in axes.zip([LIMIT; BLOCK].as_flattened()) {
                scene::bounce(position, velocity, limit);
            }
            phases.iter_mut().for_each(|phase| *phase = scene::advance(*phase));

            let block;
            (block, rest) = rest.split_at(positions.len());
            block.write_iter(before.iter().zip(&*positions).zip(&*phases).map(|((&before, &after), &phase)| {
                let cell = [1.0 / scene::CELLS as f32, 1.0];
                bytemuck::cast(Record { before, after, size: [SIDE; 2], turn: [1.0, 0.0], cell, tint: u32::MAX, phase })
            }));
        }
    }
}
