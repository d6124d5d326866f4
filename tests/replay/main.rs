//! Recording a run and playing it again.

mod command;
mod crashes;
mod damage;
mod differences;
mod format;
mod frozen;
mod game;
mod playing;
