//! The work that every program does: the same start, the same logic and the same simulated clock.
//!
//! Time is counted in units of 1/720 s, of which both a tick and a drawn frame are a whole number.

pub mod level;
mod run;

pub use run::{Run, Step, has_window};

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
/// The ground, in sRGB.
pub const GROUND: [u8; 3] = [24, 28, 40];

/// One row of [`CELLS`] pictures. Its pixels are opaque or clear, so the colour space of blending does not show.
pub const SHEET: &[u8] = include_bytes!("../../assets/sheet.png");
pub const CELLS: u32 = 8;
/// The side of a sprite, and of a cell of the sheet, in pixels.
pub const SIDE: f32 = 4.0;
/// The greatest position of a sprite's top left corner.
pub const LIMIT: [f32; 2] = [WIDTH as f32 - SIDE, HEIGHT as f32 - SIDE];

pub const UNITS_A_SECOND: u32 = 720;
pub const TICK: u32 = UNITS_A_SECOND / 60;
pub const FRAME: u32 = UNITS_A_SECOND / 144;
/// How long each cell is shown.
pub const CELL_TIME: u32 = UNITS_A_SECOND / 10;
pub const LAP: u32 = CELL_TIME * CELLS;

/// One sprite. Positions are of its top left corner, with y down.
#[derive(Clone, Copy)]
pub struct Body {
    /// The position before the newest tick.
    pub before: [f32; 2],
    pub position: [f32; 2],
    /// In pixels a tick.
    pub velocity: [f32; 2],
    /// The time into the animation, below [`LAP`].
    pub phase: u32,
}

impl Body {
    #[inline]
    pub fn tick(&mut self) {
        self.before = self.position;
        bounce(&mut self.position[0], &mut self.velocity[0], LIMIT[0]);
        bounce(&mut self.position[1], &mut self.velocity[1], LIMIT[1]);
        self.phase = advance(self.phase);
    }

    /// The position shown `into_tick` units of the way from before the newest tick to after it.
    #[inline]
    pub fn position_at(&self, into_tick: u32) -> [f32; 2] {
        let alpha = into_tick as f32 / TICK as f32;
        [0, 1].map(|axis| self.before[axis] + (self.position[axis] - self.before[axis]) * alpha)
    }

    /// The cell of the sheet shown at the same moment.
    #[inline]
    pub fn cell_at(&self, into_tick: u32) -> u32 {
        (self.phase + LAP - TICK + into_tick) / CELL_TIME % CELLS
    }
}

/// One tick of movement along one axis. A sprite turns round after it has crossed an edge.
#[inline]
pub fn bounce(position: &mut f32, velocity: &mut f32, limit: f32) {
    *position += *velocity;
    let outside = (*position < 0.0) | (*position > limit);
    *velocity = if outside { -*velocity } else { *velocity };
}

/// One tick of animation.
#[inline]
pub fn advance(phase: u32) -> u32 {
    let next = phase + TICK;
    if next >= LAP { next - LAP } else { next }
}

/// How the sprite with this index is turned and scaled about its top left corner, in the programs that do so.
#[inline]
pub fn pose(index: usize) -> Pose {
    Pose { radians: (index % 63) as f32 * 0.1, scale: 1.0 + (index % 5) as f32 * 0.125 }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub radians: f32,
    pub scale: f32,
}

/// The start state, in drawing order.
pub fn bodies(count: usize) -> impl ExactSizeIterator<Item = Body> {
    let mut state = 1_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    (0..count).map(move |_| {
        let position = LIMIT.map(|limit| random() * limit);
        let velocity = [random() * 8.0 - 4.0, random() * 8.0 - 4.0];
        // With phases in fours, no cell changes at exactly half a tick, which is where pictures are compared.
        let phase = (random() * (LAP / 4) as f32) as u32 * 4 % LAP;
        Body { before: position, position, velocity, phase }
    })
}
