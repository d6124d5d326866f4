//! Rollback play, on the loopback interface only.

mod agreeing;
#[path = "../support/desktop.rs"]
mod desktop;
mod game;
mod leaving;
mod long_matches;
mod machines;
mod menus;
mod privacy;
mod relay;
mod strangers;
#[path = "../support/mod.rs"]
mod support;
mod window;
