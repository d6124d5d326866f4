//! Recording a run and playing it again.

#[path = "../support/desktop.rs"]
mod desktop;
#[path = "../support/mod.rs"]
mod support;

mod command;
mod crashes;
mod damage;
mod differences;
mod format;
mod frozen;
mod game;
mod playing;
mod window;
