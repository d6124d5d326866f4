//! Time travel on one machine: seeking, rewinding, `--check` and several players.

#[path = "../support/caps.rs"]
mod caps;
mod check;
#[path = "../support/desktop.rs"]
mod desktop;
mod forking;
mod game;
mod memory;
mod players;
mod property;
mod seeking;
mod sumo;
#[path = "../support/mod.rs"]
mod support;
mod window;
