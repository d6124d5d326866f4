//! The loop, its input and its settings, with no window and no GPU.

mod actions;
mod config;
mod input;
mod lifetime;
mod rng;
#[path = "../support/mod.rs"]
mod support;
mod ticks;
