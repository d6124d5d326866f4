//! Time travel on one machine: seeking, rewinding, `--check` and several players.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod check;
mod dev;
mod forking;
mod game;
mod memory;
mod outside;
mod players;
mod property;
mod seeking;
mod state;
mod wander;
