//! Whole games in saves: each goes on from a save as it would have without one.

mod action;
mod damage;
mod forms;
#[allow(dead_code)]
#[path = "../../examples/lantern/main.rs"]
mod lantern;
#[allow(dead_code)]
#[path = "../../examples/platformer/main.rs"]
mod platformer;
mod property;
mod zoo;
