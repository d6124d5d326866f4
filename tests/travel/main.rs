//! Time travel on one machine: seeking, rewinding, `--check` and several players.

mod check;
#[path = "../support/desktop.rs"]
mod desktop;
mod game;
mod players;
mod property;
mod seeking;
mod sumo;
#[path = "../support/mod.rs"]
mod support;
mod window;
