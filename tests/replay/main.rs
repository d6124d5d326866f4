//! Recording a run and playing it again.

#[path = "../support/caps.rs"]
mod caps;
#[path = "../support/desktop.rs"]
mod desktop;
#[path = "../support/fuzzing.rs"]
mod fuzzing;
#[path = "../support/mod.rs"]
mod support;

mod command;
mod crashes;
mod damage;
mod differences;
mod format;
mod frozen;
mod game;
mod keeper;
mod limits;
mod playing;
mod privacy;
mod version_2;
mod window;
