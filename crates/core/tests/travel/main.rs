//! Time travel on one machine: seeking, rewinding, `--check` and several players.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod check;
mod forking;
mod game;
mod memory;
mod players;
mod property;
mod seeking;
mod wander;
