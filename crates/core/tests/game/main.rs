//! The loop, its input and its settings, with no window and no GPU.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod actions;
mod camera;
mod config;
mod devices;
mod gamepads;
mod input;
mod lifetime;
mod press_times;
mod rect;
mod rng;
mod ticks;
mod touches;
