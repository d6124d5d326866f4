//! Fox Trot: run and jump through three levels of Tiled's. `docs/platformer.md` has a tour of the code.
//!
//!     cargo run --example platformer

mod beetle;
pub mod controls;
mod effects;
pub mod fox;
pub mod game;
mod hud;
pub mod level;
mod lift;
mod media;
mod menu;
pub mod saves;
mod scene;

use truetick::prelude::*;

/// The canvas.
const SCREEN: Vec2 = vec2(384.0, 216.0);

pub fn config() -> Config {
    let (width, height) = (SCREEN.x as u32, SCREEN.y as u32);
    Config::new("Fox Trot").size(width, height).window_size(width * 3, height * 3).pixel_art(true)
}

fn main() -> Result<(), Error> {
    run::<game::Game>(config().function_keys(true).with_args())
}
