//! Collision, and the platformer that shows it.

mod bot;
mod feel;
mod layers;
mod level;
mod one_way;
#[allow(dead_code)]
#[path = "../../examples/platformer/main.rs"]
mod platformer;
mod platforms;
mod play_through;
mod property;
mod queries;
mod sliding;
mod slopes;
