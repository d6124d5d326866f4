//! Rhythm: play a tune on four keys. Each press is judged by its own time, and not by its tick's or its frame's.
//!
//! Enter plays, from the bar that Left and Right choose. D, F, J and K hit the notes, and Space pauses. C calibrates.

pub mod calibration;
pub mod game;
pub mod performance;
mod scene;
pub mod song;
mod synth;

use truetick::prelude::*;

const SCREEN: Vec2 = vec2(960.0, 540.0);

pub fn config() -> Config {
    Config::new("Rhythm").size(SCREEN.x as u32, SCREEN.y as u32).option("auto", false, "Whether the song plays itself")
}

fn main() -> Result<(), Error> {
    run::<game::Game>(config().with_args())
}
