//! Sounds and their output.
//!
//! Logic only sends commands. They go to the speakers, or into a history that can be mixed by game time, and nothing
//! comes back.

mod command;
mod decode;
mod fade;
mod history;
mod play;
mod sound;
mod speakers;
mod voices;

pub(crate) use command::{Command, Control, Level};
pub(crate) use history::History;
pub use history::PlayedSound;
pub use play::{Play, SoundId};
pub use sound::Sound;
pub(crate) use speakers::Speakers;
