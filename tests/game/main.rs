//! The example game, played without a window.

mod bot;
mod difficulty;
#[allow(dead_code)]
#[path = "../../examples/lantern/main.rs"]
mod lantern;
mod recordings;
mod rules;
mod saves;
