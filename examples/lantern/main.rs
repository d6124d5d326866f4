//! Lantern: keep a light alive for five minutes, until dawn. `docs/lantern.md` has the rules and a tour of the code.
//!
//!     cargo run --example lantern

mod backdrops;
pub mod bearer;
pub mod controls;
mod effects;
mod fight;
pub mod game;
mod gifts;
mod hud;
mod light;
mod media;
mod menus;
pub mod night;
mod scene;
mod score;
pub mod settings;
pub mod shadow;
mod waves;

use truetick::prelude::*;

/// The canvas.
const SCREEN: Vec2 = vec2(416.0, 234.0);

pub fn config() -> Config {
    let (width, height) = (SCREEN.x as u32, SCREEN.y as u32);
    Config::new("Lantern")
        .size(width, height)
        .window_size(width * 3, height * 3)
        .pixel_art(true)
        .asset_dir("assets/lantern")
        .option("practice", 0, "Start at once, this many seconds into the night, with some gifts")
}

fn main() -> Result<(), Error> {
    run::<game::Game>(config().with_args())
}
