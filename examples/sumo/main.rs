//! Sumo: penguins push each other off a melting floe. One game, at one keyboard or over a network.
//!
//!     cargo run --example sumo --features online
//!     cargo run --example sumo --features net -- --host 127.0.0.1:7000
//!     cargo run --example sumo --features net -- --join 127.0.0.1:7000

pub mod bout;
pub mod game;
mod menu;
pub mod penguin;
mod scene;
mod sounds;
mod spray;

use truetick::prelude::*;

const SCREEN: Vec2 = vec2(960.0, 540.0);

pub fn config() -> Config {
    // The rules read only WASD and Space, whoever presses what.
    let second_player =
        [(Key::Up, Key::W), (Key::Left, Key::A), (Key::Down, Key::S), (Key::Right, Key::D), (Key::Enter, Key::Space)];
    Config::new("Sumo").size(SCREEN.x as u32, SCREEN.y as u32).players(2).player_keys(1, &second_player)
}

fn main() -> Result<(), Error> {
    run::<game::Game>(config().with_args())
}
