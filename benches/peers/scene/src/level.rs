//! A game's whole screen: a scrolling map, actors sorted by y, particles, labels and a vignette.

use crate::{Body, TICK, bodies};

pub const LAYERS: usize = 4;
pub const COLUMNS: i32 = 400;
pub const ROWS: i32 = 200;
/// The side of a tile, in pixels.
pub const TILE: u32 = 16;

pub const ACTORS: usize = 5_000;
pub const ACTOR_SCALE: f32 = 2.0;
pub const PARTICLES: usize = 20_000;
/// The first actors have one each.
pub const LABELS: usize = 200;
pub const LABEL_SIZE: f32 = 14.0;

/// RGBA of one row of tiles, one for each layer. Each is smaller than the one below.
pub fn tileset() -> Vec<u8> {
    const COLORS: [[u8; 4]; LAYERS] = [[30, 70, 50, 255], [110, 90, 50, 255], [40, 90, 150, 255], [170, 60, 70, 255]];
    let texel = |x: u32, y: u32| {
        let layer = x / TILE;
        let inside = 2 * layer..TILE - 2 * layer;
        if inside.contains(&(x % TILE)) && inside.contains(&y) { COLORS[layer as usize] } else { [0; 4] }
    };
    (0..TILE).flat_map(|y| (0..TILE * LAYERS as u32).flat_map(move |x| texel(x, y))).collect()
}

/// The lowest layer is full, the next has a tile in every second cell, and so on.
pub fn has_tile(layer: usize, column: i32, row: i32) -> bool {
    (column * column / 7 + row * row / 5 + column * row / 11) % (layer as i32 + 1) == 0
}

/// The point of the map at the window's top left corner, at a moment of the newest of `ticks`.
pub fn scroll(ticks: u64, into_tick: u32) -> [f32; 2] {
    let moment = (ticks % 1000) as f32 + into_tick as f32 / TICK as f32;
    [4.0 * moment, 2.0 * moment]
}

pub fn label(index: usize) -> String {
    format!("Actor {index}")
}

pub struct Particle {
    pub body: Body,
    /// The ticks that it has left: 50 on average, so 2% are replaced in each tick.
    pub life: u32,
}

/// In the order in which they are spawned, without end.
pub fn particles() -> Box<dyn Iterator<Item = Particle>> {
    Box::new(bodies(usize::MAX).skip(ACTORS).zip((1..100).cycle()).map(|(body, life)| Particle { body, life }))
}
