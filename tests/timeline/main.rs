//! Nested timelines, from files to poses.

#[path = "../support/caps.rs"]
mod caps;
#[path = "../support/fuzzing.rs"]
mod fuzzing;

mod bad_input;
mod bounds;
mod command;
mod drawing;
mod expansion;
mod flatten;
mod folder;
mod fuzz;
mod library;
mod limits;
mod playing;
mod property;
mod sampling;
mod slips;
