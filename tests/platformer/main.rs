//! The platformer example: how it feels, and that it can be played through.

mod editor;
mod feel;
#[allow(dead_code)]
#[path = "../../examples/platformer/main.rs"]
mod platformer;
mod play_through;
#[path = "../../examples/playtest/rules.rs"]
mod rules;
