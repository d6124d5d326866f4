//! Nested timelines, from files to poses.

mod bad_input;
mod command;
mod drawing;
mod expansion;
mod flatten;
mod folder;
mod fuzz;
mod library;
mod playing;
mod property;
mod sampling;
