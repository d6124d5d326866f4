//! Recording a run and playing it again.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod crash_files;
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
